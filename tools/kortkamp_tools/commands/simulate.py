"""`kortkamp simulate`: scripted players at the keys of simulated boards."""

import argparse
from pathlib import Path

from kortkamp_tools.commands import match_options
from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.record.file import RecordFile
from kortkamp_tools.sim.player import Player
from kortkamp_tools.sim.recorder import Recorder
from kortkamp_tools.sim.world import World

# Far longer than any round takes on a link that works at all.
_ROUND_MS = 20 * 60_000
_LINK_MS = 60_000


def configure(parser: argparse.ArgumentParser) -> None:
    match_options.add_arguments(parser, level="normal")
    parser.add_argument("--rounds", metavar="N", help="starts new matches as needed (default: one match)")
    parser.add_argument("--noise", default="0", metavar="P", help="share of bytes damaged on every wire")
    parser.add_argument("--screenshot", type=Path, metavar="FILE.png", help="all boards, in mid-round")


def _noise(text: str) -> float:
    try:
        if 0 <= float(text) <= 1:
            return float(text)
    except ValueError:
        pass
    raise WrongCall(f"--noise takes a share from 0 to 1, such as 0.01, not {text!r}")


def _play_round(world: World, recorder: Recorder, screenshot: Path | None) -> None:
    rounds = recorder.rounds
    first = world.boards[0]
    started = moved_at = world.now
    lines = events = len(recorder.lines)
    while recorder.rounds == rounds:
        world.run(50)
        if len(recorder.lines) != lines:
            moved_at, lines = world.now, len(recorder.lines)
        if world.now - started > _ROUND_MS or (world.now - moved_at > _LINK_MS and not world.linked()):
            raise Failure(f"round {rounds + 1} did not finish: the link is too noisy to play on")
        calm = not any(board.front.view.stale for board in world.boards)
        if screenshot and ((lines - events >= 6 and calm) or not (lines == events or first.game.playing)):
            from kortkamp_tools.drawing.picture import picture

            picture(world.boards).save(screenshot, "PNG")
            screenshot = None


def run(args: argparse.Namespace) -> int:
    options = match_options.read(args, one_screen=False, default_seed=1)
    rounds = None if args.rounds is None else match_options.number("--rounds", args.rounds, 1, 100_000)
    world = options.world(_noise(args.noise))
    match_options.check_writable(args.screenshot)
    first = world.boards[0]
    file = RecordFile(options.record) if options.record else None
    recorder = Recorder(first, file, world.boards[1:])
    players = [Player(world, board, options.setup.level, len(world.boards)) for board in world.boards]
    try:
        while recorder.rounds < rounds if rounds else not (first.game and first.game.finished):
            _play_round(world, recorder, None if recorder.rounds else args.screenshot)
            result = next(line for line in reversed(recorder.lines) if line["event"] == "round")
            name = "winners" if "winners" in result else "letters"
            print(f"round {recorder.rounds}: {name} {result[name]} {result.get('reason', '')}".rstrip())
            if file and not file.save():
                return Failure.status  # closing it tells why
    finally:
        if file:
            file.close()
    if file and file.trouble:
        return Failure.status
    for player in players:
        player.willing = False

    def agreed() -> bool:
        return len({(b.table.match_id, b.table.events, b.table.digest) for b in world.boards}) == 1

    if not world.run_until(agreed, _LINK_MS):
        raise Failure("the boards do not agree on the match")
    boards = ("one board", "both boards agree", f"all {len(world.boards)} boards agree")[
        min(2, len(world.boards) - 1)
    ]
    rounds_played = f"{recorder.rounds} round{'s' * (recorder.rounds != 1)}"
    print(f"{rounds_played} in {world.now / 1000:.0f} simulated seconds; {boards}")
    return 0
