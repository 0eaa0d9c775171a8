"""The laptop's copy of a board's nvm: scores after a power cut, and another program's data."""

from random import Random

import pytest

from host_tests.test_saved import FORMAT_1, FORMAT_1_VALUES, FORMAT_3, KEYS, kept, opened, save, sealed
from host_tests.test_saved_losses import THEIRS
from host_tests.tools.flash.bench import call
from host_tests.tools.flash.test_laptop_backup import reformat, succeeds
from kortkamp_tools.sim.cpu import Cpu

both_chips = pytest.mark.parametrize("kind", ["macropad", "pybadge"])


def cut_in_an_erase(nvm, after_ms=40):
    start = Cpu.running.time
    nvm[0:4096] = bytes(nvm[0:4096])
    nvm.cut_power(start + after_ms, Random(1))


@both_chips
@pytest.mark.parametrize("data", [FORMAT_1, FORMAT_1 + KEYS], ids=["format 1", "format 2"])
@pytest.mark.parametrize("after_ms", [5, 40])
def test_flash_brings_back_what_a_power_cut_lost(laptop, kind, data, after_ms):
    board = laptop.plug_in(kind)
    board.nvm.preset(data)
    succeeds(laptop)
    assert not board.nvm.writes
    before = kept(board.nvm)
    cut_in_an_erase(board.nvm, after_ms)
    assert kept(board.nvm)["wins_gris"] == 0
    assert "lost saved scores; they are back" in succeeds(laptop)
    assert kept(board.nvm) == before and not opened(board.nvm).blocked()


@both_chips
def test_doctors_copy_counts_and_wins_since_the_loss_are_added_once(laptop, kind):
    board = laptop.plug_in(kind)
    save(board.nvm, origin=3, intro=0, wins_stress=5)
    succeeds(laptop)
    save(board.nvm, wins_stress=9)
    assert "saved data: copied to" in call(laptop, "doctor").text
    cut_in_an_erase(board.nvm)
    save(board.nvm, origin=5, intro=0, wins_stress=2)
    writes = board.nvm.writes
    result = call(laptop, "doctor")
    assert result.status == 1 and "has lost scores" in result.text and board.nvm.writes == writes
    for _ in range(2):
        succeeds(laptop)
        assert kept(board.nvm)["wins_stress"] == 11
    assert "has lost scores" not in call(laptop, "doctor").text


def test_two_losses_count_each_win_once(laptop):
    board = laptop.plug_in("pybadge")
    for origin in (3, 5, 7):
        cut_in_an_erase(board.nvm)
        save(board.nvm, origin=origin, intro=0, wins_gris=origin)
        succeeds(laptop)
    assert kept(board.nvm)["wins_gris"] == 15


def test_a_pybadge_is_known_by_its_uid_even_if_only_doctor_has_met_it(laptop):
    board = laptop.plug_in("pybadge")
    board.nvm.preset(FORMAT_1)
    call(laptop, "doctor")
    cut_in_an_erase(board.nvm)
    succeeds(laptop)
    assert FORMAT_1_VALUES.items() <= kept(board.nvm).items() and not laptop.asked


@pytest.mark.parametrize(("answers", "wins"), [([], 0), ([""], 0), (["y"], 300)])
def test_an_rp_board_with_no_mark_gets_the_scores_of_its_uid_only_if_its_owner_says_so(laptop, answers, wins):
    board = laptop.plug_in()
    board.nvm.preset(FORMAT_1)
    succeeds(laptop)
    reformat(board)
    board.nvm.preset(b"")
    laptop.answers = list(answers)
    text = succeeds(laptop, "--yes")
    assert kept(board.nvm)["wins_gris"] == wins and ("nvm-0.bin" in text) == (not answers)


def test_a_board_that_kept_its_scores_through_a_restore_is_asked_nothing(laptop):
    board = laptop.plug_in()
    save(board.nvm, origin=3, intro=0, wins_stress=5)
    succeeds(laptop)
    succeeds(laptop, "--restore")
    succeeds(laptop)
    assert kept(board.nvm)["wins_stress"] == 5 and not laptop.asked


@both_chips
def test_foreign_bytes_are_copied_and_stay_while_the_game_saves_beside_them(laptop, kind):
    board = laptop.plug_in(kind)
    board.nvm.preset(THEIRS)
    assert "another program has data" in call(laptop, "doctor").text
    succeeds(laptop)
    for wins in range(200):
        save(board.nvm, wins_stress=wins)
    assert board.nvm.erases and opened(board.nvm).blank
    succeeds(laptop, "--restore")
    assert board.nvm.startswith(THEIRS) and kept(board.nvm)["wins_stress"] == 199


@both_chips
@pytest.mark.parametrize("cut", [False, True])
@pytest.mark.parametrize("flashes", [0, 2])
def test_after_a_restore_a_program_that_needs_all_of_nvm_finds_it_whole(laptop, kind, cut, flashes):
    board = laptop.plug_in(kind)
    board.nvm.preset(theirs := Random(1).randbytes(len(board.nvm)))
    succeeds(laptop)
    save(board.nvm, intro=0, wins_stress=4)
    assert kept(board.nvm)["wins_stress"] == 4
    call(laptop, "doctor")
    if cut:
        cut_in_an_erase(board.nvm)
    for _ in range(flashes):
        succeeds(laptop)
        assert kept(board.nvm)["wins_stress"] == 4
    assert "on the laptop only" in succeeds(laptop, "--restore")
    assert board.nvm == theirs
    laptop.answers = ["y"]
    succeeds(laptop)
    assert kept(board.nvm)["wins_stress"] == 4


@both_chips
@pytest.mark.parametrize("after_ms", [5, 40])
def test_a_restore_brings_back_foreign_bytes_that_a_power_cut_took(laptop, kind, after_ms):
    board = laptop.plug_in(kind)
    board.nvm.preset(THEIRS)
    succeeds(laptop)
    cut_in_an_erase(board.nvm, after_ms)
    assert not board.nvm.startswith(THEIRS)
    assert "data is back" in succeeds(laptop, "--restore") and board.nvm.startswith(THEIRS)


@both_chips
def test_what_the_owners_program_has_written_since_is_not_undone(laptop, kind):
    board = laptop.plug_in(kind)
    board.nvm.preset(b"\x01")
    succeeds(laptop)
    board.nvm[0:1] = b"\x03"
    for arguments in ((), ("--restore",)):
        succeeds(laptop, *arguments)
        assert board.nvm[0] == 3


@pytest.mark.parametrize("arguments", [("--dry-run",), ("--drive",)])
def test_nvm_is_left_alone_in_a_dry_run_and_with_no_port(laptop, arguments):
    board = laptop.plug_in("pybadge")
    board.nvm.preset(THEIRS)
    succeeds(laptop, *arguments, *[board.root] * ("--drive" in arguments))
    assert not board.nvm.writes and not list(laptop.copies().rglob("nvm-*"))


def test_a_newer_releases_data_is_copied_and_left_alone(laptop):
    board = laptop.plug_in()
    board.nvm.preset(THEIRS + FORMAT_3 + sealed(4, b"from the future"))
    succeeds(laptop)
    (copy,) = laptop.copies().rglob("nvm-*")
    assert copy.read_bytes() == board.nvm and not board.nvm.writes


def test_a_damaged_copy_is_passed_over(laptop):
    board = laptop.plug_in()
    for wins in (1, 2):
        save(board.nvm, origin=3, intro=0, wins_stress=wins)
        succeeds(laptop)
    (newest,) = laptop.copies().rglob("nvm-2.bin")
    newest.write_bytes(newest.read_bytes()[:100])
    cut_in_an_erase(board.nvm)
    succeeds(laptop)
    assert kept(board.nvm)["wins_stress"] == 1
