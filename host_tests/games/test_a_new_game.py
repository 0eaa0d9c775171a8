"""Snap, of docs/adding-a-game.md, is one folder and one laptop file, with no edit anywhere else."""

import json
import shutil
from pathlib import Path

import pytest

from host_tests.extended import Extended
from host_tests.test_saved import FORMAT_1, FORMAT_1_VALUES
from kortkamp.link.ring import PROTOCOL
from kortkamp.saved import SOUND, Saved

SNAP = Path(__file__).with_name("snap")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Extended(tmp_path_factory.mktemp("project"))
    shutil.copytree(SNAP / "firmware" / "snap", project.firmware / "games" / "snap")
    (project.firmware / "games" / "NOTES").write_text("A stray file is no game.")
    shutil.copy(SNAP / "laptop" / "snap.py", project.tools / "games")
    return project


def test_it_plays_over_the_link_and_its_record_replays(project):
    match = ["--game", "snap", "--rule", "wins=2", "--rule", "pace=750", "--board", "pico-lcd,macropad"]
    assert "both boards agree" in project.kortkamp("simulate", *match, "--record", "snap.jsonl")
    lines = [json.loads(line) for line in (project.folder / "snap.jsonl").read_text().splitlines()]
    assert (lines[0]["game"], lines[0]["rules"]) == ("snap", {"wins": 2, "pace": 750})
    ends = [at for at, line in enumerate(lines) if line["event"] == "round" and line["winners"]]
    assert len(ends) >= 2 and all(lines[at - 1]["card"][0] == lines[at - 2]["card"][0] for at in ends)
    shown = project.python(
        "-c",
        """
from pathlib import Path
from kortkamp_tools.replay import reader, show
replay = show.Show(show.schedule(reader.read_file(Path("snap.jsonl"))), ["pybadge"], "en")
replay.run(replay.length_ms)
print(*replay.boards[0].texts(), sep="|")
""",
    )
    assert f"|Player {lines[ends[-1]]['winners'][0] + 1} wins the match|" in shown
    assert "wrote" in project.kortkamp("replay", "snap.jsonl", "--gif", "snap.gif", "--to", "2")


BY_THE_KEYS = """
import sys
import kortkamp_tools.sim
from host_tests.ui.inspector import Inspector
from host_tests.ui.user import switch_on
from kortkamp.ui import keys
from kortkamp_tools.sim.player import Player

inspector = Inspector("macropad")
(user,) = switch_on("macropad")
user.board.nvm.preset(bytes.fromhex(sys.argv[1]))
user.restart()
inspector.watch(user.board)
user.press(keys.LEFT)
menu = user.reads()
user.choose("goal")
goal = user.reads()
user.press(keys.BACK)
user.choose("options")
print(menu, goal, user.screen.rows())
user.press(keys.BACK)
user.choose("howto")
user.press(keys.BACK, keys.GO)
player = Player(user.world, user.board, 2, 1)
assert user.world.run_until(lambda: user.board.game.finished, 300_000, 100)
player.willing = False
user.wait(3000)
user.restart()
user.choose("records")
print(user.screen.rows(), inspector.faults, user.board.nvm.hex())
"""


def test_it_is_in_the_menu_and_keeps_records_beside_an_older_save(project):
    menu, records = project.python("-c", BY_THE_KEYS, FORMAT_1.hex()).splitlines()
    # The save says Norwegian, which Snap has not been translated to.
    assert menu.count("Snap") >= 2 and "Valg" in menu and "'Pace', '1000 ms'" in menu
    assert "'Seire i Stress', '12'" in records and "'Snap wins', '1'" in records and " set() " in records
    # This firmware has no Snap, and still opens the save whole.
    saved = Saved(bytearray.fromhex(records.split()[-1]))
    assert (saved.state, saved.get("wins_snap")) == (SOUND, 1)
    assert {name for name, value in FORMAT_1_VALUES.items() if saved.get(name) != value} == {"counted_match"}


COME_AND_GO = """
import kortkamp_tools.sim
from host_tests.shell.test_seats import Evening, leave
from host_tests.ui.user import start
from kortkamp.ui import keys
from kortkamp_tools.replay import reader, show

evening = Evening(4, 3, "snap", 3, pace=500)
ada, bo, cato, dina = evening.users
dina.press(keys.GO)
assert evening.world.run_until(evening.board.game.pair, 60_000)
evening.act(cato, 2, 0)
evening.end_round()
print(dina.reads())
leave(bo)
ada.wait(600)
start(ada, cato)
print(evening.scores())
cues = show.schedule(reader.read(evening.recorder.text().encode()))
print(cues[-1].match.carried.fields)
"""


def test_people_can_watch_leave_and_join_it(project):
    watched, scores, carried = project.python("-X", "utf8", "-c", COME_AND_GO).splitlines()
    assert "Cato ✓1" in " ".join(watched.split())
    assert scores == "{'Ada': '✓0', 'Dina': '✓0', 'Cato': '✓1'}" and carried == "{'wins': [0, 0, 1]}"


@pytest.mark.thorough
def test_it_is_built_for_a_board_that_will_not_link_with_those_that_lack_it(project):
    project.kortkamp("build", "drive")
    assert (project.folder / "drive/lib/kortkamp/games/snap/rules.mpy").exists()
    protocol = project.python("-c", "from kortkamp.link.ring import PROTOCOL; print(PROTOCOL)")
    assert int(protocol) != PROTOCOL


def test_a_game_id_that_is_taken_is_refused(tmp_path):
    project = Extended(tmp_path)
    shutil.copytree(SNAP / "firmware" / "snap", project.firmware / "games" / "snap")
    about = project.firmware / "games" / "snap" / "about.py"
    about.write_text(about.read_text().replace("game_id=4", "game_id=7"))
    assert "game ids must count from 0, but snap has 7" in project.kortkamp("simulate", status=1)
