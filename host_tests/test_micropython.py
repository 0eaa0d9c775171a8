"""On MicroPython, seeded matches give the same record as on CPython, and closed screens leave the heap."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from host_tests import matches
from host_tests.referee.record import check_record
from host_tests.thorough import sample
from kortkamp_tools import build
from kortkamp_tools.build.drive import firmware_files
from kortkamp_tools.build.libraries import library_sources

WALK = Path(__file__).with_name("unloading.py")
ROOT = Path(__file__).parent.parent
# The Unix build is 64-bit, so its objects take about twice a board's memory, and it also has to
# compile the sources, which a board gets as .mpy.
HEAP = "210K"


@pytest.fixture
def micropython():
    path = os.environ.get("KORTKAMP_MICROPYTHON") or shutil.which("micropython")
    if not path:
        pytest.skip("no MicroPython: put `micropython` on PATH, or name it in KORTKAMP_MICROPYTHON")
    return path


@pytest.mark.parametrize(
    ("name", "seats", "level", "rules"),
    [
        ("stress", 2, 1, {}),
        ("stress", 2, 0, {"handicap": -7, "time-limit": 45}),
        ("stress", 3, 1, {"hidden": 1}),
        ("stress", 4, 2, {"runs": 1}),
        ("firelike", 2, 0, {}),
        ("firelike", 3, 1, {}),
        ("firelike", 4, 2, {}),
        ("gris", 3, 0, {"collect": 1, "hand": 5, "spoons": 1}),
        ("gris", 4, 1, {}),
        ("gris", 8, 2, {"signs": 1, "both-ways": 1, "double": 1, "shout": 1, "play-on": 1}),
        ("gris-table", 3, 1, {}),
        ("gris-table", 8, 1, {"double": 1, "spoons": 1, "play-on": 1}),
    ],
)
def test_the_record_is_the_same(micropython, tmp_path, capsys, name, seats, level, rules):
    seed = 2**30 - seats
    matches.print_record(name, seats, seed, level, rules)
    expected = capsys.readouterr().out
    [match] = check_record(expected)
    assert any(line["event"] == "round" for line in match)

    # CircuitPython has this module built in, and MicroPython does not.
    (tmp_path / "__future__.py").write_text("annotations = True\n")
    folders = os.pathsep.join(str(folder) for folder in (tmp_path, ROOT / "firmware", ROOT / "tools"))
    arguments = [name, str(seats), str(seed), str(level), *(f"{rule}={rules[rule]}" for rule in rules)]
    result = subprocess.run(
        [micropython, "-X", f"heapsize={HEAP}", matches.__file__, *arguments],
        env={**os.environ, "MICROPYPATH": folders},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 0, result.stdout[-500:] + result.stderr
    assert result.stdout == expected


def test_only_what_is_on_stays_in_memory(micropython, tmp_path):
    files = firmware_files("pico", WALK.read_bytes()) | library_sources()
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    result = subprocess.run(
        [micropython, "-X", "heapsize=600K", WALK],
        env={**os.environ, "MICROPYPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 0, result.stdout[-500:] + result.stderr
    stops = [json.loads(line) for line in result.stdout.splitlines()]

    def leaves(modules, package):
        """Modules with code, within this package. The seat is in use all the time."""
        names = [name.split(".")[2:] for name in modules if name.startswith(f"kortkamp.{package}.")]
        return {".".join(name) for name in names if len(name) > 1} - {"common.seat"}

    menus = [(heap, modules) for name, _, heap, modules in stops if name == "menu"]
    assert [screen for name, screen, _, _ in stops if name == "menu"] == ["Lobby"] * 22
    for _, modules in menus:
        assert leaves(modules, "games") | leaves(modules, "shell") <= {"common.names"}
        assert not {"adafruit_display_text", "kortkamp.shell.holds"} & set(modules)
        assert not {"kortkamp.rules.racing", "kortkamp.rules.signs"} & set(modules)
    for name, screen, _, modules in stops:
        game, _, paused = name.partition(" ")
        if screen == "Play":
            assert {module.split(".")[0] for module in leaves(modules, "games")} == {game, "common"}
            assert not {"kortkamp.shell.lobby", "kortkamp.match.seating"} & set(modules)
        elif paused:
            assert screen == "Paused" and f"{game}.rules" in leaves(modules, "games")
            assert leaves(modules, "games") <= {
                "common.countdown",
                f"{game}.rules",
                f"{game}.races",
                f"{game}.bot",
            }
    # Names are never freed, so only the second time round is free.
    heaps = {name: heap for name, _, heap, _ in stops}
    assert abs(menus[-1][0] - menus[10][0]) < 1000
    assert heaps["gris"] > menus[-1][0] + 20_000


def test_the_bytecode_for_a_board_short_of_heap_takes_the_same_walk(micropython, tmp_path):
    for name, content in build.library_files("pybadge", WALK.read_bytes()).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"M" + content[1:] if name.endswith(".mpy") else content)
    result = subprocess.run(
        [micropython, "-X", "heapsize=600K", WALK],
        env={**os.environ, "MICROPYPATH": str(tmp_path / "lib")},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 0, result.stdout[-500:] + result.stderr
    stops = [json.loads(line) for line in result.stdout.splitlines()]
    loaded = {module for _, _, _, modules in stops for module in modules}
    assert "kortkamp._engine" in loaded
    assert not {"kortkamp.match.node", "kortkamp.ui.keys", "kortkamp.games", "kortkamp.shell"} & loaded
    menus = [heap for name, _, heap, _ in stops if name == "menu"]
    assert abs(menus[-1] - menus[len(menus) // 2 - 1]) < 1000
    assert max(heap for name, _, heap, _ in stops if name == "gris") > menus[-1] + 20_000


CHECK_EVERY_GAME = """
import sys
from kortkamp.rules import catalog
for kind in range(len(catalog.GAMES)):
    game = catalog.load("rules", kind).GAME(3, catalog.default_rules(kind), 1, 0)
    game.deal()
    sound = game.consistent()
    game.finished = 1
    print(sound, game.consistent())
print(*[module.__name__ for module in sys.modules.values()])
"""


@pytest.mark.parametrize("board", sample(["pico", "pybadge"], ["pybadge"]))
def test_a_board_checks_a_game_and_keeps_neither_checks_nor_events(micropython, tmp_path, board):
    for name, content in build.library_files(board).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(b"M" + content[1:] if name.endswith(".mpy") else content)
    result = subprocess.run(
        [micropython, "-c", CHECK_EVERY_GAME],
        env={**os.environ, "MICROPYPATH": str(tmp_path / "lib")},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert result.returncode == 0, result.stdout[-500:] + result.stderr
    *verdicts, modules = result.stdout.splitlines()
    assert verdicts == ["True False"] * 4
    assert "kortkamp.games.stress.races" in modules and "checks" not in modules and "events" not in modules
