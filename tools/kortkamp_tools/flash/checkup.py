"""The findings of `kortkamp doctor`. Nothing here writes to a board."""

import contextlib
import importlib.metadata
import platform
from collections.abc import Iterator
from dataclasses import dataclass, field

from kortkamp import VERSION, config
from kortkamp_tools import build
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash import remote, settings, uf2
from kortkamp_tools.flash.board_folder import BoardFolder
from kortkamp_tools.flash.cable import Probe, Wires, check_cables
from kortkamp_tools.flash.console import Console
from kortkamp_tools.flash.drive import READ_ONLY, Drive
from kortkamp_tools.flash.lap import Lap, time_laps
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.laptop_backup import LaptopBackup
from kortkamp_tools.flash.manifest import MANIFEST, Manifest
from kortkamp_tools.flash.models import (
    MODELS,
    TO_BOOTLOADER,
    Model,
    model_of,
    unseen_bootloader,
    version_notes,
)
from kortkamp_tools.flash.nvm_copies import NvmCopies
from kortkamp_tools.flash.plan import CODE, MARKER, plan_install
from kortkamp_tools.flash.session import check_has_port, connect, other_kinds, usable
from kortkamp_tools.flash.survey import Board, Survey
from kortkamp_tools.flash.words import some

OK, NOTE, PROBLEM = "ok", "note", "PROBLEM"
_CURE = "run `kortkamp flash`"

Finding = tuple[str, str]  # one of the three grades, and its text


@dataclass
class Section:
    title: str
    findings: list[Finding] = field(default_factory=list)


def check_laptop(laptop: Laptop) -> Section:
    tools = ", ".join(f"{name} {_version_of(name)}" for name in ("mpremote", "mpy-cross"))
    section = Section("Laptop", [(OK, f"{platform.system()} {platform.release()}")])
    section.findings.append((OK, f"Python {platform.python_version()}, kortkamp {VERSION}, {tools}"))
    try:
        section.findings.append((OK, f"the firmware builds: {len(build.drive_files(MODELS[0].build))} files"))
    except (Failure, OSError) as error:
        section.findings.append((PROBLEM, f"the firmware does not build: {error}"))
    plain = [model for model in MODELS if model == model_of(model.board_id)]
    cached = [model.title for model in plain if uf2.cached_image(laptop, model)]
    section.findings.append((OK, f"CircuitPython images in {laptop.cache()}: {', '.join(cached) or 'none'}"))
    section.findings.append((OK, f"copies of the boards' files are kept in {laptop.copies()}"))
    return section


def _version_of(distribution: str) -> str:
    try:
        return importlib.metadata.version(distribution)
    except importlib.metadata.PackageNotFoundError:
        return "is missing"


def check_boards(laptop: Laptop, survey: Survey, given_drives: bool) -> list[Section]:
    sections = [Section(board.label) for board in survey.boards]
    probed: list[tuple[Section, Probe]] = []
    with contextlib.ExitStack() as held:
        for board, section in zip(survey.boards, sections, strict=True):
            try:
                console, model = _check_board(laptop, board, given_drives, held, section.findings)
            except Failure as failure:
                section.findings.append((PROBLEM, str(failure)))
            except OSError as error:
                section.findings.append((PROBLEM, f"the drive failed ({error.strerror}); replug the board"))
            else:
                if console:
                    probed.append((section, Probe(board.label, console, model)))
                else:
                    section.findings.append((NOTE, "cable: not checked; that needs the board's serial port"))
        results = check_cables([probe for _, probe in probed])
        for (section, probe), wires in zip(probed, results, strict=True):
            section.findings += _cable(wires, probe.model)
        for place, lap in time_laps([probe for _, probe in probed], results).items():
            probed[place][0].findings.append(_speed(lap))

    for bootloader in survey.bootloaders:
        texts = [*bootloader.hazards, f"it waits for CircuitPython; {_CURE}"]
        sections.append(Section(bootloader.label, [(PROBLEM, text) for text in texts]))
    for port in survey.other_firmware:
        text = f"it runs other firmware; open its bootloader ({TO_BOOTLOADER}) and {_CURE}"
        sections.append(Section(f"Board ({port.device})", [(PROBLEM, text)]))
    return sections + [Section(where, [(PROBLEM, why)]) for where, why in survey.refused]


def _check_board(
    laptop: Laptop, board: Board, given_drives: bool, held: contextlib.ExitStack, findings: list[Finding]
) -> tuple[Console | None, Model]:
    if board.identity and board.identity.board_id:
        model_of(board.identity.board_id, board.kind)
    console, identity = None, board.identity
    try:
        check_has_port(board, given_drives)
        console = held.enter_context(connect(laptop, board))
        identity = remote.identify(console) if console else identity
    except Failure as failure:  # the drive still has much to tell
        console = None
        findings.append((PROBLEM, str(failure)))
    if identity:
        findings.append((OK, f"CircuitPython {identity.version}, UID {identity.uid or 'unknown'}"))
    drive, model = usable(board, identity)
    notes = version_notes(identity.version, model) if identity else []
    notes += unseen_bootloader(model)
    findings += [(NOTE, note) for note in notes + other_kinds(drive, model)]
    findings.append(
        (PROBLEM, READ_ONLY) if drive.is_read_only() else (OK, f"{drive.free_bytes() >> 10} KB free")
    )
    findings += check_files(drive, model, console)
    folder = BoardFolder.find(laptop, identity.uid if identity else board.uid, drive)
    findings += _backup(folder, drive)
    if console:
        findings += _saved_data(NvmCopies(console, folder, model.has_unique_uid), folder)
    findings += _settings(drive)
    return console, model.wired(config.parse_config(drive.read(settings.SETTINGS) or b"")[0])


def check_files(drive: Drive, model: Model, console: Console | None) -> Iterator[Finding]:
    files = build.drive_files(model.build)
    plan, installed = plan_install(drive, files, board=model.build), Manifest.read(drive)
    wrong = [path for path in plan.write if path != MANIFEST]
    if console and not wrong:
        wrong = remote.differing(console, dict(files))
    if plan.interrupted:
        yield PROBLEM, f"files: an update did not finish; {_CURE}"
    elif not installed.files and CODE in wrong:
        yield PROBLEM, f"files: Kortkamp is not installed; {_CURE}"
    elif wrong and installed.version not in ("", VERSION):
        yield PROBLEM, f"files: the board has Kortkamp {installed.version}, this laptop {VERSION}; {_CURE}"
    elif wrong:
        yield PROBLEM, f"files: missing or changed: {some(wrong)}; {_CURE}"
    else:
        yield OK, f"files: Kortkamp {VERSION}, all {len(files)} as built"
    if rivals := [path for path in plan.remove if path in plan.save]:
        yield PROBLEM, f"files: in the game's way: {some(rivals)}; {_CURE}, which backs them up"
    elif plan.clear and not plan.remove:
        yield PROBLEM, f"files: an empty folder hides the game's files: {some(plan.clear)}; {_CURE}"


def _backup(folder: BoardFolder, drive: Drive) -> Iterator[Finding]:
    kept = LaptopBackup(folder, drive)
    if kept.replaced:
        yield OK, f"backup: `kortkamp flash --restore` puts back {some(list(kept.replaced))}"
    if kept.last:
        yield OK, f"backup on the laptop: {kept.last.file}"
    elif kept.replaced:
        yield NOTE, f"backup: it is only on the drive; {_CURE}, which copies it to the laptop"
    yield from ((NOTE, note) for note in kept.notes(drive.is_file(MARKER)) + kept.stray_notes())


def _saved_data(nvm: NvmCopies, folder: BoardFolder) -> Iterator[Finding]:
    if nvm.has_lost_scores():
        yield PROBLEM, f"saved data: the board has lost scores; {_CURE}, which brings them back"
    if nvm.holds_unspared_data():
        yield NOTE, f"saved data: another program has data in the chip; {_CURE}, which keeps it safe"
    try:
        file = nvm.keep(folder)
        yield OK, f"saved data: copied to {file}" if file else "saved data: none"
    except Failure as failure:
        yield PROBLEM, f"saved data: {failure}"


def _settings(drive: Drive) -> Iterator[Finding]:
    data = drive.read(settings.SETTINGS) or b""
    entries = config.parse_config(data)[0]
    yield OK, "settings: " + (", ".join(f"{name} = {value!r}" for name, value in entries.items()) or "none")
    yield from ((NOTE, note) for note in settings.name_notes(entries.get("name", "")))
    yield from ((PROBLEM, problem) for problem in settings.complaints(data))
    for misnamed in ("settings.toml.txt", "settings.txt", "settings.toml.rtf"):
        if b"kortkamp_" in (drive.read(misnamed) or b"").replace(b"\0", b"").lower():
            yield PROBLEM, f"{misnamed} is ignored; save its entries as plain text in {settings.SETTINGS}"


def _cable(wires: Wires, model: Model) -> Iterator[Finding]:
    rule = "each board's TX must go to the next one's RX, with ground joined"
    if wires.error:
        yield PROBLEM, f"cable: not checked: {wires.error}"
    elif wires.other_protocol:
        yield PROBLEM, f"cable: the board on {model.rx} runs another release; flash them all alike"
    elif not (wires.hears or wires.reaches):
        # A board that plays alone has no cable, so this need not be a fault.
        heard = "only noise comes in" if wires.noise else "no data either way"
        yield NOTE, f"cable: {heard}. If one is plugged in: {rule}, and the other board must be on"
    else:
        if wires.hears:
            yield OK, f"cable in ({model.rx}): hears {wires.hears}"
        else:
            yield (
                PROBLEM,
                f"cable in ({model.rx}): {'only noise' if wires.noise else 'nothing'} arrives; {rule}",
            )
        if wires.reaches:
            yield OK, f"cable out ({model.tx}): reaches {wires.reaches}"
        else:
            yield PROBLEM, f"cable out ({model.tx}): no board was seen to get its data; {rule}"


def _speed(lap: Lap | None) -> Finding:
    if lap is None:
        return NOTE, "link speed: not checked; that needs the game on the ring's other boards"
    timed = f"{lap.late} of {lap.tries} laps round {lap.boards} boards took over {lap.limit_ms:.0f} ms"
    if lap.is_slow:
        cure = "join the boards by plain wire, with no serial adapter or radio between them"
        return PROBLEM, f"the link is too slow for fair races: {timed}; {cure}"
    return OK, f"link speed: fast enough for fair races; {timed}"
