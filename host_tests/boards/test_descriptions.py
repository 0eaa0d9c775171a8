"""A board is one file: every tool follows its description, or `build` says why it cannot."""

import pytest

from host_tests.extended import Extended
from host_tests.games.gris.scenes import things
from host_tests.referee.record import check_record
from host_tests.ui.made_up import BOARDS as MADE_UP
from host_tests.ui.made_up import made_up
from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.boards.description import GRID_ROLES, PAD_ROLES, Key, Pixels, Target
from kortkamp.rules import catalog
from kortkamp.ui import keys, renderer
from kortkamp_tools import cli
from kortkamp_tools.common import boards
from kortkamp_tools.sim.models import MODELS, model_of


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"screen": (128, 32, 1)}, "its screen is 128x32, and the game draws on 128x64 up to 320x240"),
        ({"screen": (480, 320, 16)}, "its screen is 480x320"),
        ({"screen": (128, 128, 4)}, "4 bits a dot"),
        ({"roles": PAD_ROLES[:-1]}, "no key has the role left"),
        ({"roles": (*PAD_ROLES, "a")}, "two keys have the role a"),
        ({"roles": ("x", *PAD_ROLES)}, "a d-pad has no key x"),
        ({"keys": ()}, "no key has the role b, a, start"),
        ({"roles": GRID_ROLES, "knob": None}, "a grid needs a knob"),
        ({"keys": tuple(map(Key, PAD_ROLES))}, "every key needs a pin"),
        ({"keys": tuple(Key(role, role, printed="LONGER") for role in PAD_ROLES)}, "printed name"),
        ({"roles": GRID_ROLES, "under_keys": range(12)}, "different ones among its 8"),
        ({"pixels": Pixels("P", 60, 500)}, "it has 60 pixels"),
        ({"pixels": Pixels("P", 8, 10)}, "need a cap of 16 mA"),
        ({"link": ("P", "RX")}, "pin P has two jobs"),
        ({"targets": (Target("x", "X", "ESP32", (1, 2), "X", "wait"),)}, "its chip is ESP32"),
        ({"name": "another"}, "its description names it another"),
    ],
)
def test_build_refuses_a_board_that_cannot_work_and_says_why(changes, reason, monkeypatch, tmp_path, capsys):
    monkeypatch.setitem(boards.BOARDS, "pico", made_up(**{"name": "pico"} | changes))
    assert cli.main(["build", "--board", "pico", str(tmp_path / "drive")]) == 1
    assert reason in capsys.readouterr().err and not (tmp_path / "drive").exists()


@pytest.mark.parametrize("name", MADE_UP)
def test_a_made_up_board_plays_a_legal_round_and_can_be_drawn(name, monkeypatch, tmp_path):
    monkeypatch.setitem(MODELS, name, model_of(MADE_UP[name]))
    record, screenshot = tmp_path / "match.jsonl", tmp_path / "boards.png"
    match = ["--board", f"{name},macropad", "--rule", "time-limit=8", "--rounds", "1", "--level", "hard"]
    assert cli.main(["simulate", *match, "--record", str(record), "--screenshot", str(screenshot)]) == 0
    (lines,) = check_record(record.read_text())
    assert any(line["event"] == "play" and line["seat"] == 0 for line in lines) and screenshot.exists()


def test_a_key_lights_the_pixel_that_its_description_puts_under_it(monkeypatch):
    monkeypatch.setitem(MODELS, "colour-grid", model_of(MADE_UP["colour-grid"]))
    (user,) = switch_on("colour-grid")
    green = [at for at, (red, green, blue) in enumerate(user.board.pixels) if green and not red + blue]
    assert green == [11 - keys.BOTTOM_RIGHT]


@pytest.mark.thorough
def test_a_new_file_is_all_that_the_tools_need(tmp_path):
    project = Extended(tmp_path)
    folder = project.firmware / "boards"
    (folder / "cousin.py").write_text((folder / "pico.py").read_text().replace('"pico"', '"cousin"'))
    project.kortkamp("build", "--board", "cousin", "drive")
    assert (tmp_path / "drive/lib/kortkamp/boards/cousin.mpy").exists()
    assert "agree" in project.kortkamp("simulate", "--board", "cousin", "--game", "gris", "--rounds", "1")


def test_a_board_file_with_no_description_is_named(tmp_path):
    project = Extended(tmp_path)
    (project.firmware / "boards/homemade.py").write_text("import board\ndef make(config): pass\n")
    (line,) = project.kortkamp("build", "--board", "homemade", "drive", status=1).splitlines()
    assert "homemade.py has no BOARD" in line and "adding-a-board.md" in line


@pytest.mark.parametrize("game", ["stress", "firelike", "gris"])
def test_the_pico_lcd_has_cards_half_as_large_again_as_the_pybadge(game):
    users = switch_on("pybadge", "pico-lcd", setup=setup_for(game))
    start(*users)
    users[0].wait(1500)
    small, large = (things(user.board, renderer.CARD) for user in users)
    assert len(small) == len(large) >= 6
    for one, other in zip(small, large, strict=True):
        assert other[3] >= int(1.5 * one[3]) and other[4] >= 1.5 * one[4]


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_pico_lcd_and_a_macropad_play_a_legal_round(game, tmp_path):
    record = tmp_path / "match.jsonl"
    match = ["--board", "pico-lcd,macropad", "--game", game, "--level", "hard", "--rounds", "1"]
    assert cli.main(["simulate", *match, "--record", str(record)]) == 0
    (lines,) = check_record(record.read_text())
    assert [line["event"] for line in lines].count("round") == 1


def test_the_pico_lcd_shows_its_lights_as_a_band_and_names_its_own_buttons():
    user, other = switch_on("pico-lcd", "pico")
    assert "Y: play" in user.reads()

    def band():
        return {user.board.image().getpixel((x, 235)) for x in range(15, 240, 30)}

    assert band() == {(0, 0, 0)}
    user.press(keys.GO)
    ((red, green, blue),) = band()
    assert green > 50 and red == blue == 0
