"""What a power cut and another program may cost the saved data, and what it may cost them."""

from random import Random

import pytest

from host_tests.test_saved import DEFAULTS, FORMAT_1, KEYS, both_chips, kept, nvm_with, opened, save
from kortkamp.rules import catalog
from kortkamp_tools.saves import Image, brought_back, nvm_holding
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.flash_memory import RP_FLASH, SAMD51_FLASH

WIN = {"wins_stress": 13, "counted_match": 77, "ladder_stress": 2}
THEIRS = b"HIGH SCORE\x00\x10\x27"


def cut_saves(data, flash, values, count=120):
    """The nvm after each of `count` power cuts, spread over one save."""
    for cut in range(count):
        nvm = nvm_with(data, flash)
        start = Cpu.running.time
        save(nvm, **values)
        nvm.cut_power(start + (Cpu.running.time - start) * (cut + 0.5) / count, Random(cut))
        yield nvm


def played(flash, data=FORMAT_1 + KEYS):
    save(nvm := nvm_with(data, flash), volume=3)
    return bytes(nvm)


@pytest.mark.parametrize("data", [played(RP_FLASH), FORMAT_1 + KEYS], ids=["log", "format 2"])
def test_a_cut_on_an_rp_chip_costs_that_save_whole_and_no_other(data):
    before = kept(nvm_with(data))
    torn = 0
    for nvm in cut_saves(data, RP_FLASH, WIN):
        found = kept(nvm)
        assert found in (before, before | WIN)
        torn += found == before and nvm != nvm_with(data)
        save(nvm, wins_gris=1)
        assert kept(nvm) == found | {"wins_gris": 1} and not nvm.erases
    assert torn > 60


def test_cut_after_cut_is_never_taken_for_another_programs_data():
    rng = Random(1)
    nvm = nvm_with(played(RP_FLASH))
    for wins in range(20, 70):
        start = Cpu.running.time
        save(nvm, wins_stress=wins)
        nvm.cut_power(rng.uniform(start, Cpu.running.time), rng)
        assert not opened(nvm).foreign and kept(nvm)["wins_gris"] == 300
    assert not nvm.erases


def filled_log(data=b""):
    """One win short of an erase."""
    nvm = nvm_with(played(RP_FLASH, data or FORMAT_1))
    for wins in range(100, 1000):
        before = bytes(nvm)
        if save(nvm, wins_gris=wins).blocked() or nvm.erases:
            return before
    raise AssertionError("the log never filled")


@pytest.mark.parametrize(
    ("flash", "data"), [(SAMD51_FLASH, played(SAMD51_FLASH)), (RP_FLASH, filled_log())], ids=["SAMD51", "RP"]
)
def test_the_laptops_copy_brings_back_what_a_cut_erase_lost(flash, data):
    before = kept(nvm_with(data, flash))
    lost = 0
    for nvm in cut_saves(data, flash, WIN, 60):
        lost += kept(nvm) == DEFAULTS
        image = Image(bytes(nvm))
        nvm.preset(image.with_values(brought_back(image.contents.values, Image(data).contents.values)).data)
        assert kept(nvm) in (before, before | WIN) and not opened(nvm).blocked()
    assert lost > 20


def test_wins_since_a_loss_are_added_to_the_copys_once():
    easy, hard = (level + 1 for level in catalog.ABOUT[0].ladder[1:7:5])
    earlier = {"origin": 3, "intro": 0, "wins_stress": 40, "round_stress": 900, "reaction": 200, "volume": 4}
    earlier |= {"ladder_stress": hard, "name0": 65, "name_over": 9, "brightness": 1, "unseen": 4}
    now = DEFAULTS | {"origin": 5, "intro": 1, "wins_stress": 2, "round_stress": 800, "reaction": 300}
    now |= {"ladder_stress": easy, "name0": 0, "name_over": 9, "brightness": 5, "unseen": 14}
    merged = brought_back(now, earlier)
    assert merged == DEFAULTS | earlier | {
        "origin": 5,
        "took_3": 1,
        "wins_stress": 42,
        "round_stress": 800,
        "brightness": 5,
    }
    assert brought_back(merged, earlier) == merged


def test_a_copy_of_data_that_was_not_lost_changes_nothing():
    now = {"origin": 3, "intro": 0, "wins_stress": 41, "volume": 2}
    assert brought_back(now, now | {"wins_stress": 40, "volume": 4, "spare": 1}) == now


@pytest.mark.parametrize("at", [0, 4, 250, 300, 2000, 4083])
@pytest.mark.parametrize("theirs", [THEIRS, b"\x00", b"\xcf", b"KK"])
def test_foreign_bytes_outlast_every_save_and_every_cut_on_an_rp_chip(at, theirs):
    data = b"\xff" * at + theirs
    assert opened(nvm_with(data)).blank
    nvm = nvm_with(filled_log(data))
    assert kept(nvm)["wins_gris"] > 130
    assert save(nvm, **WIN).blocked()
    assert nvm[at : at + len(theirs)] == theirs and not nvm.erases


def test_a_samd51_writes_nothing_beside_the_only_copy_of_foreign_bytes():
    saved = save(nvm := nvm_with(THEIRS, SAMD51_FLASH), **WIN)
    assert saved.blocked() and not nvm.writes


@both_chips
def test_once_they_are_spare_foreign_bytes_stay_in_place_through_erases(flash):
    nvm = nvm_with(Image(bytes(nvm_with(THEIRS, flash))).with_values({}).data, flash)
    for wins in range(300):
        save(nvm, wins_stress=wins)
    assert nvm.erases and nvm.startswith(THEIRS) and kept(nvm)["wins_stress"] == 299


@pytest.mark.parametrize("at", [0, 270, 5000], ids=["before", "inside", "behind"])
def test_what_another_program_writes_later_is_not_spare(at):
    nvm = nvm_with(Image(bytes(nvm_with(THEIRS, SAMD51_FLASH))).with_values({"intro": 0}).data, SAMD51_FLASH)
    nvm[at : at + 5] = b"LATER"
    assert save(nvm, **WIN).blocked() and nvm[at : at + 5] == b"LATER"


@both_chips
def test_a_full_nvm_gives_up_its_last_kilobyte_only_once_that_is_spare(flash):
    theirs = Random(1).randbytes(flash.size)
    saved = save(nvm := nvm_with(theirs, flash), **WIN)
    assert nvm == theirs
    saved.set("spare", saved.foreign)
    saved.write()
    for wins in range(100):
        save(nvm, wins_gris=wins)
    assert kept(nvm) == DEFAULTS | WIN | {"wins_gris": 99} and nvm[:-1024] == theirs[:-1024]


def test_what_a_program_writes_into_the_log_costs_only_the_records_that_it_hits():
    nvm = nvm_with(nvm_holding({"intro": 0, "wins_gris": 5}))
    for volume in (1, 3, 4):
        save(nvm, volume=volume, wins_stress=volume)
    nvm[310:320] = b"0123456789"
    save(nvm, mute=1)
    assert kept(nvm) == DEFAULTS | {"intro": 0, "wins_gris": 5, "volume": 4, "wins_stress": 4, "mute": 1}
    assert nvm[310:320] == b"0123456789"
