import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tests.settings_samples import LANGUAGE_WORDS, SAMPLES
from host_tests.tools.flash.bench import call
from kortkamp.config import parse_config, read_config
from kortkamp_tools.flash.settings import (
    checked_name,
    complaints,
    name_notes,
    problems,
    with_entries,
    with_name,
)


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_name_can_be_set_in_any_file_and_setting_it_again_changes_nothing(sample):
    data, entries, _ = SAMPLES[sample]
    named = with_name(data, "Bjørn")
    assert parse_config(named)[0] == entries | {"name": "Bjørn"}
    assert with_name(named, "Bjørn") == named


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (b"A = 1", b'A = 1\nKORTKAMP_NAME = "\xc3\x85se"\n'),
        (
            b"\xef\xbb\xbfkortkamp_name=x\r\nA=1\r\nKORTKAMP_NAME=y",
            b'\xef\xbb\xbfKORTKAMP_NAME = "\xc3\x85se"\r\nA=1\r\n',
        ),
        (b"A = 1\n[table]\nB = 2\n", b'A = 1\nKORTKAMP_NAME = "\xc3\x85se"\n[table]\nB = 2\n'),
        (b"# bl\xe5\n", b'# bl\xe5\nKORTKAMP_NAME = "\\u00c5se"\n'),
        ("A=1\r\n".encode("utf-16"), 'A=1\r\nKORTKAMP_NAME = "Åse"\r\n'.encode("utf-16")),
    ],
)
def test_other_lines_keep_their_bytes(before, after):
    assert with_name(before, "Åse") == after


@pytest.mark.parametrize(
    "name", ['"', "a\\", "\\u0041", "'#=", '"+1+"', "%s{0}", "O'Hara", "”Å”", "😀", "007"]
)
@pytest.mark.parametrize("other_lines", [b"", b"# bl\xe5\n"])
def test_a_name_stays_text(name, other_lines):
    data = with_name(other_lines, checked_name(name))
    assert parse_config(data) == ({"name": name}, [])
    assert tomllib.loads(data.decode(errors="ignore")) == {"KORTKAMP_NAME": name}


OTHERS = [
    'MACROS = [\n  ["ctrl", "c"],\n]\n',
    'HELP = """\n[keys]\nKORTKAMP_NAME = "Ola"\n"""\n',
    "POEM = '''\n[one]\n'''\n",
    "a.b = 1 # dotted\n",
    'KORTKAMP_NAME = """\nKari"""\n',
    '[wifi]\nssid = "blåbær"\nkortkamp_name = "Per"\n',
    "[[layer]]\nkeys = [\n[1],\n]\n",
]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.sets(st.sampled_from(OTHERS)).map(lambda parts: "".join(sorted(parts, key=OTHERS.index))),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_every_other_entry_keeps_its_value(text, newline, encoding):
    edited = with_entries(text.replace("\n", newline).encode(encoding), {"name": "Åse", "lang": "nb"})
    assert parse_config(edited)[0] == {"name": "Åse", "lang": "nb"}
    wanted = tomllib.loads(text) | {"KORTKAMP_NAME": "Åse", "KORTKAMP_LANG": "nb"}
    wanted.get("wifi", {}).pop("kortkamp_name", None)
    assert tomllib.loads(edited.decode(encoding)) == wanted


@pytest.mark.parametrize(
    "loose", [b"KORTKAMP_LANG = nb\n", b"A = " + b"[" * 5000 + b"\n"], ids=["bare", "deep"]
)
def test_a_file_that_is_not_quite_toml_gets_the_entry_on_top(loose):
    data = loose + OTHERS[0].encode()
    assert with_name(data + b"KORTKAMP_NAME = Ola", "Per") == b'KORTKAMP_NAME = "Per"\n' + data


@pytest.mark.parametrize(
    "encodings",
    [
        ("utf-8", "utf-16-le"),
        ("utf-8", "utf-16"),
        ("utf-8-sig", "utf-16-le"),
        ("utf-16", "utf-8"),
        ("utf-32", "utf-32-le"),
    ],
)
def test_an_entry_in_another_encoding_than_the_file_is_not_lost_in_silence(encodings):
    data = b"".join(map(str.encode, ("A = 1\r\n", 'KORTKAMP_NAME = "Åse"\r\n'), encodings))
    assert parse_config(data)[0] == {}
    assert "UTF-16" in complaints(data)[0]
    assert parse_config(with_name(data, "Åse"))[0] == {"name": "Åse"}


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_file_in_one_encoding_gets_no_word_on_encodings(sample):
    data, _, unusable = SAMPLES[sample]
    assert len(complaints(data)) == len(unusable)


def test_flash_sets_the_language_by_any_of_its_words(laptop):
    board = laptop.plug_in()
    for code, words in LANGUAGE_WORDS.items():
        for word in words:
            assert call(laptop, "flash", "--lang", word).status == 0
            assert read_config(board.root / "settings.toml") == ({"lang": code}, [])


def test_the_owner_hears_what_the_screen_will_show():
    assert name_notes(checked_name("A\u030ase")) == []
    assert name_notes("D’Arcy") == []
    assert name_notes("O’Sullivan")[0].startswith("O’Sullivan is shown as O'Sulliv:")
    assert name_notes("Łukasz")[0].startswith("Łukasz is shown as ?ukasz")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('KORTKAMP_NAME = "Åse', "needs text between a pair of quotes"),
        ("KORTKAMP_NAME = “D’Arcy", "needs text between a pair of quotes"),
        ("KORTKAMP_NAME = 'O'Hara'", "has more after the ' that ends the name"),
        ('KORTKAMP_NAME = "Ola" Nordmann', 'has more after the " that ends the name'),
        ('KORTKAMP_NAME = "A\\B"', "has a backslash"),
        ('KORTKAMP_NAME = "A\tB"', "has a tab"),
        ('KORTKAMP_NAME = " " # later', "has no name"),
        ("KORTKAMP_NAME =", "has no name"),
        ("KORTKAMP_NAME: Åse", "has no equals sign"),
        ("KORTKAMP_DISPLAY_X_OFFSET = 33", "takes a number from 0 to 32, and has '33'"),
        ("KORTKAMP_DISPLAY_ROTATION = 180", "takes 90 or 270"),
        ("KORTKAMP_LANG = en", "an earlier line sets KORTKAMP_LANG to 'nb'"),
        ("KORTKAMP_COLOUR = red", "is not a setting; use one of KORTKAMP_NAME"),
    ],
)
def test_an_unusable_line_is_named_with_its_reason(line, reason):
    (message,) = problems(f"KORTKAMP_LANG = nb\n{line}".encode())
    assert message.startswith("settings.toml line 2 is ignored: ") and reason in message


@pytest.mark.parametrize("value", ['"Šárka"', "“Šárka”", "Šárka", '"Jo–Ann"', '"“Bo”"'])
def test_a_letter_that_only_windows_1252_has_is_blamed_on_the_encoding(value):
    (message,) = problems(f"KORTKAMP_NAME = {value}".encode("cp1252"))
    assert message.endswith("has a character that is not saved as UTF-8; save the file as UTF-8")


PIECES = [
    b"KORTKAMP_",
    b"NAME",
    b"lang",
    b"=",
    b'"',
    b"'",
    b"\\",
    b"\\u",
    b"-1",
    b"\n",
    b"\r",
    b"\xff\xfe",
    b"\0",
    b"[",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*PIECES, b"KORTKAMP_NAME="]) | st.binary(max_size=3)).map(b"".join))
def test_any_bytes_can_be_checked_and_named(data):
    assert len(problems(data)) == len(parse_config(data)[1])
    assert parse_config(with_name(data, "Åse"))[0]["name"] == "Åse"


def test_the_stock_speed_is_known_and_outlasts_a_new_name():
    renamed = with_name(b'KORTKAMP_SPEED = "stock"\n', "Bo")
    assert parse_config(renamed) == ({"speed": "stock", "name": "Bo"}, [])
    assert problems(b"KORTKAMP_SPEED = slow") == [
        "settings.toml line 1 is ignored: KORTKAMP_SPEED takes fast or stock, and has 'slow'"
    ]
