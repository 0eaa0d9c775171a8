import pytest

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.emulator.images import EMULATED, VARIABLE, NoImage, find_image


def test_a_missing_image_says_where_to_get_it(tmp_path, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    with pytest.raises(NoImage, match=f"circuitpython.org/board/raspberry_pi_pico/.*{VARIABLE}"):
        find_image("pico")
    monkeypatch.setenv(VARIABLE, str(tmp_path))
    with pytest.raises(NoImage, match="save it as raspberry_pi_pico.uf2"):
        find_image("pico")
    (image := tmp_path / "raspberry_pi_pico.uf2").touch()
    assert find_image("pico") == image


def test_every_described_board_is_emulated_and_no_other():
    assert set(EMULATED) >= {"macropad", "pybadge", "pico", "pico-lcd"}
    with pytest.raises(Failure, match="cannot emulate a pygamer; choose from macropad, "):
        find_image("pygamer")
