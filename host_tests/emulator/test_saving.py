"""The saved data, on real CircuitPython."""

import pytest

import host_tests.needs_emulator  # noqa: F401
from host_tests.test_saved import FORMAT_1, FORMAT_1_VALUES, KEYS
from host_tests.test_saved_losses import THEIRS, filled_log
from host_tests.tools.emulator.probe import both_chips
from kortkamp.ui import keys
from kortkamp_tools.build import drive_files
from kortkamp_tools.emulator.rig import Board, Rig
from kortkamp_tools.saves import Image

pytestmark = pytest.mark.emulator


class Handheld:
    def __init__(self, kind, nvm):
        self.board = Board(kind, drive_files(kind), nvm=nvm)
        self.rig = Rig([self.board])
        self.rig.run_until_printed("kortkamp ready")
        self.wait(4000)  # the longest title, and until the next screen takes presses

    def wait(self, duration_ms):
        with self.rig.dozing():
            self.rig.run_ms(duration_ms)

    def tap(self, meaning):
        self.board.tap((keys.GRID if self.board.kind == "macropad" else keys.PAD).index(meaning))

    def press(self, *meanings):
        for meaning in meanings:
            self.tap(meaning)
            self.wait(900)

    def go_to_the_helper_setting(self):
        self.press(keys.UP, keys.OK, keys.OK, keys.DOWN, keys.DOWN, keys.DOWN)

    @property
    def values(self):
        assert "Traceback" not in self.board.console.text
        return Image(self.board.nvm).contents.values


@both_chips
def test_format_2_is_carried_over_whole(kind):
    handheld = Handheld(kind, FORMAT_1 + KEYS)
    found = Image(handheld.board.nvm).contents
    assert not found.older and found.values["id"]
    assert (FORMAT_1_VALUES | {"wins_snap": 3, "intro": 0}).items() <= found.values.items()


def test_an_rp_board_holds_its_data_at_every_moment_of_a_save():
    handheld = Handheld("macropad", FORMAT_1)
    handheld.go_to_the_helper_setting()
    before, moments = handheld.values, {handheld.board.nvm}
    handheld.tap(keys.OK)
    for _ in range(4000):
        handheld.rig.run_ms(0.05)
        moments.add(handheld.board.nvm)
    found = [Image(moment).contents for moment in moments]
    assert len(found) >= 4 and not any(each.foreign for each in found)
    assert handheld.values == before | {"helper": 1}
    assert all(each.values in (before, handheld.values) for each in found)


def test_a_full_log_is_begun_anew():
    handheld = Handheld("macropad", filled_log())
    handheld.go_to_the_helper_setting()
    handheld.press(keys.OK, keys.OK, keys.OK)
    assert handheld.board.nvm.endswith(b"\xff" * 3000)
    assert (handheld.values["helper"], handheld.values["wins_stress"]) == (1, 12)


@both_chips
def test_nvm_that_is_all_zeros_is_blank(kind):
    handheld = Handheld(kind, bytes(8192 if kind == "pybadge" else 4096))
    assert handheld.values["intro"] == 1 and not Image(handheld.board.nvm).contents.foreign


@both_chips
def test_foreign_bytes_stay_and_a_pybadge_asks_before_it_saves_beside_them(kind, tmp_path):
    handheld = Handheld(kind, THEIRS)
    handheld.press(keys.GO, keys.GO, keys.GO)
    if kind == "pybadge":
        handheld.wait(1600)
        handheld.board.screen.image().save(tmp_path / "question.png")
        assert handheld.board.nvm.rstrip(b"\xff") == THEIRS
        handheld.press(keys.OK)
    assert handheld.values["intro"] == 0 and handheld.board.nvm.startswith(THEIRS)
