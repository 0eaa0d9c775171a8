"""A game's source, words and layouts, dropped on the drive of real CircuitPython."""

import pytest

import host_tests.needs_emulator  # noqa: F401
from kortkamp.rules import catalog
from kortkamp_tools.bench import heap_tour, reader, trials
from kortkamp_tools.bench.duel import Duel
from kortkamp_tools.bench.emulated import EmulatedStage
from kortkamp_tools.bench.heap_emulated import EmulatedScale
from kortkamp_tools.build import FIRMWARE, drive_files
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import introduced_nvm

RULES = "games/stress/rules.py"


def dropped(name, old="", new="", encoding="utf-8"):
    text = (FIRMWARE / name).read_text(encoding="utf-8")
    assert old in text
    return {f"lib/kortkamp/{name}": text.replace(old, new).replace("\n", "\r\n").encode(encoding)}


USUAL_STACK = {"settings.toml": b""}  # a stage has CircuitPython 9's, which is too small for edits
LONG_COUNT = USUAL_STACK | dropped(RULES, "FIRST_COUNT_MS = 3000", "FIRST_COUNT_MS = 9000", "utf-8-sig")


@pytest.mark.emulator("macropad")
def test_two_boards_play_by_a_dropped_rule():
    litter = {"lib/kortkamp/games/stress/._rules.py": b"\0\5\x16\7"}
    stage = EmulatedStage(["macropad"] * 2, edits={0: LONG_COUNT | litter, 1: LONG_COUNT})
    duel = Duel(stage, 1)
    stage.wait(1000)
    duel.start()
    ready_at = stage.now
    duel.until_a_card_fits()
    assert stage.now - ready_at > 8000
    assert len(duel.play(trials.alone(2))) == 2


@pytest.mark.emulator("macropad")
def test_a_board_with_another_rule_says_so():
    stage = EmulatedStage(["macropad"] * 2, edits={0: LONG_COUNT})
    stage.wait(3000)
    assert all(reader.shows(stage.image(board), "Other version or rules") for board in (0, 1))


@pytest.mark.emulator("macropad")
def test_two_boards_play_on_a_dropped_screen():
    edits = USUAL_STACK | dropped("games/stress/play.py")
    stage = EmulatedStage(["macropad"] * 2, edits={0: edits, 1: edits})
    duel = Duel(stage, 1)
    stage.wait(1000)
    duel.start()
    assert len(duel.play(trials.alone(2))) == 2


@pytest.mark.emulator("macropad")
def test_words_and_layouts_as_people_type_them():
    edits = USUAL_STACK | dropped("games/stress/play.layout", " = ", "\t=")
    for name in ("games/stress/text/en/play.txt", "ui/text/en/common.txt"):
        edits |= dropped(name, " = ", "=", "utf-8-sig")
    edits |= dropped("games/stress/text/en/menu.txt", "title = Stress", "title=Mas")
    stage = EmulatedStage(["macropad"] * 2, edits={0: edits, 1: edits})
    duel = Duel(stage, 1)
    stage.wait(3000)
    assert reader.shows(stage.image(0), "Mas")
    duel.start()
    assert len(duel.play(trials.alone(2))) == 2


@pytest.mark.emulator("macropad")
def test_linked_boards_with_circuitpython_9s_stack_say_what_edited_words_need():
    edits = dropped("ui/text/en/common.txt", " = ", "=")
    stage = EmulatedStage(["macropad"] * 2, edits={0: edits, 1: edits})
    stage.wait(5000)
    assert "Kortkamp stopped: ValueError: edits need CircuitPython 10" in stage.rig.boards[0].console.text


@pytest.mark.emulator("macropad")
def test_a_line_that_a_dropped_translation_lacks_is_english():
    files = {
        "settings.toml": b'KORTKAMP_LANG = "nb"',
        "lib/kortkamp/shell/text/nb/lobby.txt": b"learn=Lek\n",
    }
    stage = EmulatedStage(["macropad"], edits={0: files})
    stage.wait(2500)
    assert reader.shows(stage.image(0), "Lek") and reader.shows(stage.image(0), "Ladder")


@pytest.mark.emulator("macropad")
@pytest.mark.parametrize(
    ("edits", "told"),
    [
        (dropped(RULES, "SLOTS = const(4)", "SLOTS = const(5)"), "SLOTS is built in. Use flash --watch"),
        (dropped(RULES) | dropped("games/stress/play.py"), "over 20 KB of .py files"),
        (dropped(RULES, "GAME = Stress", "GAME = = Stress"), 'games/stress/rules.py", line LAST'),
        (dropped("shell/text/en/lobby.txt", encoding="utf-16"), "save shell/text/en/lobby.txt as UTF-8"),
    ],
    ids=["a shared constant", "too much", "a syntax error", "UTF-16"],
)
def test_what_cannot_work_is_named(edits, told):
    board = Board("macropad", drive_files("macropad") | edits, nvm=introduced_nvm())
    Rig([board]).run_until_printed("Kortkamp stopped")
    last_line = (FIRMWARE / RULES).read_bytes().count(b"\n")
    assert told.replace("LAST", str(last_line)) in board.console.text


@pytest.mark.emulator("pico-lcd")
@pytest.mark.parametrize(("name", "has_seen_all"), [("rules.py", True), ("play.py", False)])
def test_the_largest_files_fit_on_the_fullest_board(name, has_seen_all):
    """A board that has been through every screen has no room left for this play.py, as the manual says."""
    scale = EmulatedScale(["pico-lcd"])
    scale.boards[0].drive.write(dropped("games/gris/" + name))
    scale.switch_on(scale.boards)
    if has_seen_all:
        heap_tour.learn_every_name(scale, "pico-lcd")
    heap_tour.introduction(scale, scale.boards)
    heap_tour.lessons(scale, catalog.GAMES.index("gris"))
    heap_tour.match_alone(scale, catalog.GAMES.index("gris"), True)
    met = {reading.screen for reading in scale.readings(scale.boards[0])}
    assert {"games.gris.lessons", "games.gris.play", "games.gris.result"} <= met
