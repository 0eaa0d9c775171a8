import pytest

from kortkamp_tools.common.data_folder import FOLDER_VARIABLE
from kortkamp_tools.window import sdl


@pytest.fixture(autouse=True)
def data_folder(monkeypatch, tmp_path):
    """In place of the user's own."""
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def headless(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")


@pytest.fixture
def display(headless):
    with sdl.display(""):
        yield
