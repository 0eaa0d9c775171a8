"""The saved data's format. What a player sees of it is in shell/test_saving.py."""

from binascii import crc32
from struct import pack

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kortkamp.saved import DAMAGED, FIELDS, LONGEST_KEY, MOST_KEYS, NEWER, SOUND, Saved
from kortkamp_tools.sim.devices import Nvm
from kortkamp_tools.sim.flash_memory import RP_FLASH, SAMD51_FLASH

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
# Format 2 is format 1 with this block behind it.
KEYS = bytes.fromhex("4b455953 0e00 77696e735f736e617000 03000000 b7939efe")
FORMAT_3 = bytes.fromhex(
    "4b4b53031a00e5ff696e74726f000000000077696e735f737472657373000c0000007783b4bb"
    "4b4b53031b00e4ff77696e735f737472657373000d000000766f6c756d650004000000f550f99e"
)

both_chips = pytest.mark.parametrize("flash", [RP_FLASH, SAMD51_FLASH], ids=["RP", "SAMD51"])


def nvm_with(data, flash=RP_FLASH):
    nvm = Nvm(flash)
    nvm.preset(data)
    return nvm


def opened(nvm):
    return Saved(nvm, nvm.flash.always_erases)


def save(nvm, **values):
    saved = opened(nvm)
    for name, value in values.items():
        saved.set(name, value)
    saved.write()
    return saved


def kept(nvm):
    """Without what only describes the bytes."""
    return {name: value for name, value in opened(nvm).values.items() if name not in ("damage", "spare")}


def format_2(values):
    body = b"".join(name.encode() + b"\0" + pack("<i", value) for name, value in values.items())
    block = b"KEYS" + pack("<H", len(body)) + body
    return FORMAT_1 + block + pack("<I", crc32(block))


def sealed(version, body):
    data = b"KKS" + pack("<BHH", version, len(body), len(body) ^ 0xFFFF) + body
    return data + pack("<I", crc32(data))


@both_chips
@pytest.mark.parametrize(
    ("data", "values"),
    [
        (FORMAT_1, FORMAT_1_VALUES | {"intro": 0}),
        (FORMAT_1 + b"left by another program", FORMAT_1_VALUES | {"intro": 0}),
        (FORMAT_1 + KEYS, FORMAT_1_VALUES | {"intro": 0, "wins_snap": 3}),
        (b"\xff" * 256 + FORMAT_3, DEFAULTS | {"intro": 0, "wins_stress": 13, "volume": 4}),
    ],
    ids=["1", "1 over foreign bytes", "2", "3"],
)
def test_every_released_format_opens_whole_and_stays_so(flash, data, values):
    saved = opened(nvm := nvm_with(data, flash))
    assert (saved.state, saved.blank, saved.values) == (SOUND, False, values)
    for wins in range(300):
        save(nvm, wins_gris=wins, spare=saved.foreign)
    assert nvm.erases and kept(nvm) == values | {"wins_gris": 299}


def test_the_fullest_save_of_format_2_opens_whole_and_has_room_for_this_releases_own_names():
    values = {f"{number:024}": number for number in range(128)}
    nvm = nvm_with(format_2(values))
    save(nvm, id=5, origin=7, spare=9, damage=0)
    assert kept(nvm) == FORMAT_1_VALUES | values | {"intro": 0, "id": 5, "origin": 7}


def test_this_release_writes_format_3():
    save(nvm := Nvm(), intro=0, wins_stress=12)
    save(nvm, wins_stress=13, volume=4)
    assert nvm.strip(b"\xff") == FORMAT_3


def test_older_data_counts_only_until_there_is_a_log():
    save(nvm := nvm_with(FORMAT_1), wins_stress=13)
    assert nvm.startswith(FORMAT_1) and kept(nvm)["wins_stress"] == 13
    nvm[:60] = b"another program's".ljust(60)
    assert kept(nvm) == FORMAT_1_VALUES | {"intro": 0, "wins_stress": 13}


@both_chips
@pytest.mark.parametrize("blank", (b"\xff", b"\x00"))
def test_a_new_board_has_the_defaults_and_nothing_to_write(flash, blank):
    saved = save(nvm := nvm_with(blank * flash.size, flash))
    assert (saved.state, saved.blank, saved.values, nvm.writes) == (SOUND, True, DEFAULTS, 0)
    save(nvm, volume=4)
    assert kept(nvm)["volume"] == 4 and not opened(nvm).foreign


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.fixed_dictionaries({field[0]: st.integers(-5, 2**33) | st.integers(0, 6) for field in FIELDS}))
def test_whatever_is_set_is_kept_in_range_and_read_back(wanted):
    save(nvm := Nvm(), **wanted)
    again = Saved(nvm)
    assert again.state == SOUND
    assert again.values == {name: max(low, min(high, wanted[name])) for name, _, low, high in FIELDS}


@both_chips
def test_only_a_change_is_written(flash):
    saved = save(nvm := Nvm(flash), volume=3)
    writes = nvm.writes
    saved.set("volume", 3)
    saved.write()
    save(nvm, volume=3, mute=0)
    assert nvm.writes == writes > 0


def test_an_rp_chip_is_erased_less_than_once_in_seventy_wins():
    saved = opened(nvm := nvm_with(FORMAT_1 + KEYS))
    for wins in range(1000):
        saved.set("wins_stress", wins)
        saved.set("counted_match", wins)
        saved.write()
    assert 0 < nvm.erases < 1000 / 70 and kept(nvm)["wins_stress"] == 999


def test_only_a_faster_time_is_a_record():
    saved = Saved(Nvm())
    times = (0, -1, 900, 900, 901, 899)
    assert [saved.beat("reaction", time_ms) for time_ms in times] == [False, False, True, False, False, True]
    assert saved.values["reaction"] == 899


def test_a_flipped_bit_in_format_1_is_never_believed_and_its_bytes_are_left_alone():
    number = int.from_bytes(FORMAT_1)
    for bit in range(8 * len(FORMAT_1)):
        data = (number ^ 1 << bit).to_bytes(len(FORMAT_1))
        saved = save(nvm := nvm_with(data))
        assert saved.state == (DAMAGED if data[:4] == FORMAT_1[:4] else SOUND)
        assert kept(nvm).items() <= (DEFAULTS | {"intro": 0}).items() and nvm.startswith(data)


def test_damage_in_the_second_block_loses_nothing_of_the_first():
    for at in range(4, len(KEYS)):
        nvm = nvm_with(FORMAT_1 + KEYS[:at] + bytes([KEYS[at] ^ 0x41]) + KEYS[at + 1 :])
        assert save(nvm).state == DAMAGED
        assert (opened(nvm).state, kept(nvm)) == (SOUND, FORMAT_1_VALUES | {"intro": 0})


def test_a_damaged_record_is_told_once_and_costs_only_itself():
    nvm = Nvm()
    for values in ({"intro": 0}, {"volume": 4}, {"wins_gris": 9}):
        save(nvm, **values)
    nvm.preset(nvm.replace(b"volume", b"vo?ume"))
    assert [save(nvm).state for _ in range(2)] == [DAMAGED, SOUND]
    assert kept(nvm) == DEFAULTS | {"intro": 0, "wins_gris": 9}


@both_chips
def test_a_newer_format_is_never_written_over(flash):
    saved = save(nvm := nvm_with(FORMAT_3 + sealed(4, bytes(range(255))), flash), volume=1)
    assert (saved.state, saved.values["volume"], nvm.writes) == (NEWER, 1, 0)


_pieces = st.one_of(
    st.binary(max_size=40),
    st.integers(0, 1500).map(lambda count: b"\xff" * count),
    st.sampled_from([FORMAT_1, KEYS, FORMAT_3, FORMAT_3[:20], b"KKS"]),
    st.builds(
        sealed, st.integers(0, 3), st.binary(max_size=30) | st.binary(max_size=9).map(b"volume\0".__add__)
    ),
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(_pieces, max_size=8), st.sampled_from([RP_FLASH, SAMD51_FLASH]))
def test_any_bytes_give_values_in_range_and_can_be_saved_beside(pieces, flash):
    saved = opened(nvm := nvm_with(b"".join(pieces)[: flash.size], flash))
    assert all(low <= saved.values[name] <= high for name, _, low, high in FIELDS)
    before = kept(nvm)
    save(nvm, spare=saved.foreign, wins_gris=77)
    assert kept(nvm) == before | {"wins_gris": 77}


@both_chips
@pytest.mark.parametrize("length", range(1, 5))
def test_an_entry_too_short_for_its_value_is_damage(flash, length):
    assert opened(nvm_with(sealed(0, bytes(length)), flash)).state == DAMAGED


def test_a_name_that_this_release_does_not_use_is_kept():
    saved = Saved(nvm := nvm_with(FORMAT_1))
    assert (saved.get("wins_snap"), saved.get("pace", 7)) == (0, 7)
    saved.set("blåbær", -2)
    assert saved.beat("round_snap", 900)
    saved.write()
    assert kept(nvm) == FORMAT_1_VALUES | {"intro": 0, "blåbær": -2, "round_snap": 900}


def test_the_most_names_fit_the_smallest_nvm_and_one_more_is_refused():
    saved = Saved(nvm := Nvm())
    for name in ("x" * (LONGEST_KEY + 1), "a\0b"):
        with pytest.raises(ValueError, match="cannot save"):
            saved.set(name, 1)
    for number in range(MOST_KEYS):
        saved.set(f"{number:0{LONGEST_KEY}}", 2**40)
    with pytest.raises(ValueError, match="133 names"):
        saved.set("another", 1)
    saved.write()
    assert len(nvm) == 4096 and Saved(nvm).values == saved.values


@pytest.mark.parametrize("erases", [False, True])
def test_a_save_that_finds_no_gap_in_the_heap_is_made_at_the_next_call(monkeypatch, erases):
    def no_gap(*_):
        raise MemoryError

    nvm = Nvm()
    saved = Saved(nvm, erases)
    for wins in (1, 2):
        saved.set("wins_stress", wins)
        with monkeypatch.context() as cramped:
            cramped.setattr("kortkamp.saved.record", no_gap)
            saved.write()
        assert Saved(nvm).get("wins_stress") == wins - 1
        saved.write()
        assert Saved(nvm).get("wins_stress") == wins
