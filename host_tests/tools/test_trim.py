from itertools import combinations

import pytest

from kortkamp.edits import as_typed
from kortkamp.ui import files
from kortkamp.ui.layout import Layout
from kortkamp.ui.renderer import Renderer
from kortkamp_tools import build
from kortkamp_tools.build.trim import trim
from kortkamp_tools.common import boards

VIEW = Renderer(160, 128, True)


def found(pattern):
    return [path.relative_to(build.FIRMWARE).as_posix() for path in sorted(build.FIRMWARE.glob(pattern))]


@pytest.fixture
def both_ways(monkeypatch, tmp_path):
    """What `read` gives from a file as it is, and as a PyBadge gets it."""

    def run(name, read):
        whole = read()
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        content = "\n".join(as_typed.tidied((build.FIRMWARE / name).as_posix())).encode()
        (tmp_path / name).write_bytes(trim(f"kortkamp/{name}", content, boards.BOARDS["pybadge"]))
        with monkeypatch.context() as patch:
            patch.setattr(files, "FOLDER", f"{tmp_path.as_posix()}/")
            return whole, read()

    return run


def test_every_layout_gives_the_same_boxes(both_ways):
    def boxes(name, tags):
        try:
            layout = Layout(VIEW, (name.removesuffix(".layout"),), ("pad", *tags))
        except ValueError:
            return None
        return layout.size, {key: list(map(vars, value)) for key, value in layout._boxes.items()}

    for name in found("**/*.layout"):
        headings = [line for line in (build.FIRMWARE / name).read_text().split("\n") if line[:1] == "["]
        tags = {tag for line in headings for tag in line.strip("[]").split()[1:]} - {"grid", "unlit", "touch"}
        for chosen in [(), *combinations(sorted(tags), 1), *combinations(sorted(tags), 2)]:
            whole, trimmed = both_ways(name, lambda name=name, chosen=chosen: boxes(name, chosen))
            assert whole == trimmed, (name, chosen)


def test_only_words_for_other_boards_go():
    text = "go.grid = ⑫\na.unlit = 9\ngo.pad = A = B\na.large = 1\ngrid = x"
    kept = trim("kortkamp/ui/text/en/a.txt", text.encode(), boards.BOARDS["pybadge"])
    assert kept == b"go.pad = A = B\ngrid = x"
