from argparse import Namespace

import pytest

from host_tests.settings_samples import LANGUAGE_WORDS, SAMPLES
from kortkamp.config import parse_config, read_config
from kortkamp_tools.commands import match_options


@pytest.mark.parametrize("sample", SAMPLES)
def test_settings_as_people_save_them(tmp_path, sample):
    data, entries, unusable = SAMPLES[sample]
    (tmp_path / "settings.toml").write_bytes(data)
    assert read_config(str(tmp_path / "settings.toml")) == (entries, unusable)


def test_no_file_means_no_entries(tmp_path):
    assert read_config(str(tmp_path / "settings.toml")) == ({}, [])
    assert read_config(str(tmp_path)) == ({}, [])


@pytest.mark.parametrize("code", LANGUAGE_WORDS)
def test_the_file_and_the_flag_take_the_same_words_for_a_language(code):
    for word in LANGUAGE_WORDS[code]:
        assert parse_config(f'KORTKAMP_LANG = "{word}"'.encode()) == ({"lang": code}, []), word
        assert match_options.read_looks(Namespace(board="macropad", lang=word))[1] == code, word
