import re

import pytest

from host_tests.thorough import sample
from kortkamp.match import meeting
from kortkamp.match.node import Node
from kortkamp.match.past import Past
from kortkamp.match.sequencer import Sequencer
from kortkamp.rules.signs import SignGame
from kortkamp.saved import Saved, record
from kortkamp.shell.shell import Shell
from kortkamp_tools.cli import main
from kortkamp_tools.faults.ledger import Ledger
from kortkamp_tools.faults.trial import Trial
from kortkamp_tools.faults.witness import Broken


# The usual ones have every game, and from one to five boards.
@pytest.mark.parametrize("seed", sample(range(24), [2, 4, 6, 7, 8, 17]))
def test_the_boards_heal_agree_and_finish(seed):
    Trial(seed).run()  # on failure: kortkamp faults --seed N


def test_a_race_in_a_sessions_first_seconds_is_judged_too():
    Trial(1079).run()


def test_a_press_that_waits_for_the_links_work_keeps_its_lead():
    Trial(646).run()


def first_complaint(seeds=range(60)):
    with pytest.raises(Broken) as broken:
        for seed in seeds:
            Trial(seed).run()
    return str(broken.value)


@pytest.mark.thorough
def test_it_catches_a_board_that_undoes_verdicts(monkeypatch):
    choose = meeting.choose

    def choose_the_hindmost(claims, present):
        return choose([(*claim[:4], -claim[4]) if claim[2] else claim for claim in claims], present)

    monkeypatch.setattr(meeting, "choose", choose_the_hindmost)
    assert "reversed" in first_complaint()


def test_it_catches_a_move_applied_twice(monkeypatch):
    add = Sequencer.add
    monkeypatch.setattr(
        Sequencer, "add", lambda sequencer, action: [add(sequencer, action) for _ in range(2)]
    )
    assert "nobody made" in first_complaint()


def test_it_catches_a_board_that_ignores_key_stamps(monkeypatch):
    submit = Node.submit
    monkeypatch.setattr(Node, "submit", lambda node, _, *move: submit(node, node._ticker.now, *move))
    assert first_complaint().endswith("ms later")


def test_it_catches_a_match_that_returns(monkeypatch):
    monkeypatch.setattr(Past, "note", lambda *_: None)
    assert re.search("came back|replaced what was on the table|did not join", first_complaint())


@pytest.mark.thorough
def test_it_catches_letters_that_are_lost_in_a_change_of_seats(monkeypatch):
    monkeypatch.setattr(SignGame, "carry", lambda *_: None)
    small_tables = (seed for seed in range(200) if re.match(r"gris\S* [34] seats", Trial(seed).about))
    assert "turned the scores" in first_complaint(small_tables)


def test_it_catches_a_save_that_erases_without_need(monkeypatch):
    def overwrite_the_log(saved, data):
        saved._nvm[256:4096] = record(saved.values, saved.values).ljust(3840, b"\xff")
        saved.changed.clear()

    monkeypatch.setattr(Ledger, "_age", lambda ledger, board: None)
    monkeypatch.setattr(Saved, "_append", overwrite_the_log)
    assert "erased" in first_complaint()


@pytest.mark.thorough
def test_it_catches_a_win_that_is_not_saved(monkeypatch):
    monkeypatch.setattr(Shell, "_save", lambda shell, now: now + 1000)
    assert "was not saved" in first_complaint()


def test_one_command_replays_a_seed(capsys):
    runs = [(main(["faults", "--seed", "2"]), capsys.readouterr().out) for _ in range(2)]
    assert runs[0] == runs[1] and runs[0][0] == 0
    assert " ms  " in runs[0][1] and runs[0][1].endswith("the match ended\n")
