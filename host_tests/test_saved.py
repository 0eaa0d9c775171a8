"""The saved data's format. What a player sees of it is in shell/test_settings.py."""

from binascii import crc32
from struct import pack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortkamp.saved import DAMAGED, FIELDS, LONGEST_KEY, MOST_KEYS, NEWER, SOUND, Saved
from kortkamp_tools.sim.devices import Nvm

DEFAULTS = {name: default for name, default, _, _ in FIELDS}
# Boards out there hold these bytes. Every later release must read them, so never change them.
FORMAT_1 = bytes.fromhex(
    "4b4b0134 02000000 05000000 01000000 01000000 19000000 04000000 0c000000"
    "03000000 2c010000 e87a0000 8ce60000 3d010000 efcdab00 6829b0b1"
)
FORMAT_1_VALUES = {
    "language": 2,
    "brightness": 5,
    "volume": 1,
    "mute": 1,
    "sign_delay": 25,
    "sign_strength": 4,
    "wins_stress": 12,
    "wins_firelike": 3,
    "wins_gris": 300,
    "round_stress": 31464,
    "round_firelike": 59020,
    "reaction": 317,
    "counted_match": 0xABCDEF,
}


def nvm_with(data):
    nvm = Nvm()
    nvm[: len(data)] = data
    nvm.writes = 0
    return nvm


def sealed(version, body):
    data = b"KK" + bytes((version, len(body))) + body
    return data + pack("<I", crc32(data))


def test_format_1_opens():
    saved = Saved(nvm_with(FORMAT_1))
    assert saved.state == SOUND
    assert FORMAT_1_VALUES.items() <= saved.values.items()


@pytest.mark.parametrize("blank", (b"\xff", b"\x00"))
def test_a_new_board_has_the_defaults_and_nothing_to_write(blank):
    saved = Saved(nvm := nvm_with(blank * 4096))
    saved.write()
    assert (saved.state, saved.values, nvm.writes) == (SOUND, DEFAULTS, 0)


@settings(max_examples=50, deadline=None)
@given(st.fixed_dictionaries({field[0]: st.integers(-5, 2**33) | st.integers(0, 6) for field in FIELDS}))
def test_whatever_is_set_is_kept_in_range_and_read_back(wanted):
    saved = Saved(nvm := Nvm())
    for name, value in wanted.items():
        saved.set(name, value)
    saved.write()
    again = Saved(nvm)
    assert again.state == SOUND
    assert again.values == {name: max(low, min(high, wanted[name])) for name, _, low, high in FIELDS}


def test_only_a_change_is_written():
    saved = Saved(nvm := nvm_with(FORMAT_1))
    saved.set("volume", 3)
    saved.set("volume", 1)
    saved.write()
    assert nvm.writes == 0
    saved.set("volume", 3)
    saved.write()
    saved.write()
    assert nvm.writes == 1


def test_only_a_faster_time_is_a_record():
    saved = Saved(Nvm())
    times = (0, -1, 900, 900, 901, 899)
    assert [saved.beat("reaction", time_ms) for time_ms in times] == [False, False, True, False, False, True]
    assert saved.values["reaction"] == 899


def test_any_flipped_bit_or_cut_off_write_is_noticed():
    number = int.from_bytes(FORMAT_1)
    flipped = [(number ^ 1 << bit).to_bytes(len(FORMAT_1)) for bit in range(8 * len(FORMAT_1))]
    for data in flipped + [FORMAT_1[:length] for length in range(1, len(FORMAT_1))]:
        saved = Saved(nvm_with(data))
        assert (saved.state, saved.values) == (DAMAGED, DEFAULTS)


def test_a_newer_format_is_never_written_over():
    saved = Saved(nvm := nvm_with(sealed(2, bytes(range(255)))))
    saved.set("volume", 4)
    saved.write()
    assert (saved.state, saved.values["volume"], nvm.writes) == (NEWER, 4, 0)


_small_fields = st.lists(st.integers(0, 5), min_size=13, max_size=13).map(lambda row: pack("<13I", *row))


@settings(max_examples=300, deadline=None)
@given(
    st.binary(max_size=300) | st.builds(sealed, st.integers(0, 3), st.binary(max_size=255) | _small_fields)
)
def test_any_bytes_give_values_in_range_and_are_mended_unless_newer(data):
    saved = Saved(nvm := nvm_with(data))
    state = saved.state
    assert all(low <= saved.values[name] <= high for name, _, low, high in FIELDS)
    assert state == SOUND or saved.values == DEFAULTS
    saved.write()
    assert nvm.writes == (state == DAMAGED)
    assert Saved(nvm).state == (NEWER if state == NEWER else SOUND)


def test_a_new_name_is_kept_beside_format_1_which_stays_as_it_was():
    saved = Saved(nvm := nvm_with(FORMAT_1))
    assert (saved.get("wins_snap"), saved.get("pace", 7)) == (0, 7)
    saved.set("wins_snap", 3)
    saved.set("blåbær", -2)
    assert saved.beat("round_snap", 900)
    saved.write()
    assert nvm[: len(FORMAT_1)] == FORMAT_1
    assert Saved(nvm).values == FORMAT_1_VALUES | {"wins_snap": 3, "blåbær": -2, "round_snap": 900}


# Boards will hold these bytes too.
KEYS = bytes.fromhex("4b455953 0e00 77696e735f736e617000 03000000 b7939efe")


def test_names_that_this_release_does_not_use_survive_its_writes():
    saved = Saved(nvm := nvm_with(FORMAT_1 + KEYS))
    saved.set("volume", 4)
    saved.write()
    assert Saved(nvm).values == FORMAT_1_VALUES | {"volume": 4, "wins_snap": 3}


def test_damage_among_the_new_names_loses_nothing_of_format_1():
    for at in range(4, len(KEYS)):
        saved = Saved(nvm := nvm_with(FORMAT_1 + KEYS[:at] + bytes([KEYS[at] ^ 0x41]) + KEYS[at + 1 :]))
        assert (saved.state, saved.values) == (DAMAGED, FORMAT_1_VALUES)
        saved.write()
        assert (Saved(nvm).state, Saved(nvm).values) == (SOUND, FORMAT_1_VALUES)


def test_the_most_names_fit_the_smallest_nvm_and_one_more_is_refused():
    saved = Saved(nvm := Nvm())
    for name in ("x" * (LONGEST_KEY + 1), "a\0b"):
        with pytest.raises(ValueError, match="cannot save"):
            saved.set(name, 1)
    for number in range(MOST_KEYS):
        saved.set(f"{number:0{LONGEST_KEY}}", 2**40)
    with pytest.raises(ValueError, match="128 names"):
        saved.set("another", 1)
    saved.write()
    assert len(nvm) == 4096 and Saved(nvm).values == saved.values
