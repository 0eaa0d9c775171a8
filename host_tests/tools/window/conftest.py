import pytest

from kortkamp_tools.cli import main
from kortkamp_tools.common.data_folder import FOLDER_VARIABLE
from kortkamp_tools.window import sdl
from kortkamp_tools.window.desk import Desk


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


@pytest.fixture
def play(monkeypatch, headless):
    """Runs the command, and returns what the visit to its window does."""

    def run(visit, *flags):
        seen = []
        monkeypatch.setattr(Desk, "run", lambda desk, done: seen.append(visit(desk)))
        assert main(["play", *flags]) == 0
        return seen[0]

    return run
