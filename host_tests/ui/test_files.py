from types import SimpleNamespace

import pytest

from kortkamp.ui import files
from kortkamp.ui.layout import Layout


@pytest.mark.parametrize("piece_bytes", [1, 7, 400])
def test_it_does_not_matter_where_a_file_is_cut(monkeypatch, tmp_path, piece_bytes):
    (tmp_path / "ui/text/en").mkdir(parents=True)
    (tmp_path / "ui/text/en/a.txt").write_bytes("\ufeffgo.pad = Gå\r\ngo = No\r\nlast = ⑫ B".encode())
    (tmp_path / "ui/a.layout").write_bytes(
        b"[small]\r\na = 1 2 3 4\r\nb = -\r\n[small grid]\r\na = -\r\n[small pad]\r\nb = 5 6 7 8"
    )
    monkeypatch.setattr(files, "FOLDER", f"{tmp_path.as_posix()}/")
    monkeypatch.setattr(files, "_PIECE_BYTES", piece_bytes)
    words = files.Words("nb", ("a",), ("pad",), (("B", "X"),))
    assert [words.get(key) for key in ("go", "last", "none")] == ["Gå", "⑫ X", ""]
    boxes = Layout(
        SimpleNamespace(size=0, width=128, height=64, needs_gaps=False, boxes=lambda name, boxes: boxes),
        ("a",),
        ("pad",),
    )
    assert (boxes["a"].width, boxes["b"].width) == (3, 7)


def test_a_key_answers_only_with_endings_that_all_apply_in_whatever_order(monkeypatch, tmp_path):
    (tmp_path / "ui/text/en").mkdir(parents=True)
    lines = ("gone = 1", "go.why = 2", "go.pad.small = 3", "go.grid.runs=on.left = 4 = IV", "go = 5")
    (tmp_path / "ui/text/en/a.txt").write_text("\n".join(lines))
    monkeypatch.setattr(files, "FOLDER", f"{tmp_path.as_posix()}/")
    assert files.Words("en", ("a",), ("left", "runs=on", "grid", "small"))["go"] == "4 = IV"
    words = files.Words("en", ("a",), ("small", "grid", "runs=on"))
    assert [words.get(key) for key in ("go", "go.why", "gone", "g", "")] == ["5", "2", "1", "", ""]
