"""Words, layouts and games as makers really type them."""

import shutil
import unicodedata

import pytest

from host_tests.extended import Extended
from kortkamp.edits import as_typed
from kortkamp.ui import files
from kortkamp_tools.build import FIRMWARE, checks
from kortkamp_tools.common.errors import Failure

INTRO = "shell/text/nb/intro.txt"
HOWTO = "games/stress/text/nb/howto.txt"
GOAL = "games/stress/text/nb/goal.txt"
LAYOUT = "games/stress/play.layout"
AS_TYPED = {
    "no spaces": lambda text: text.replace(" = ", "=").encode(),
    "tabs": lambda text: text.replace(" = ", "\t=\t").encode(),
    "lined up": lambda text: text.replace(" = ", "     =  ").encode(),
    "hard spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "indented": lambda text: text.replace("\n", " \n\n  ").encode(),
    "Notepad": lambda text: text.strip().replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "split accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    return Extended(tmp_path_factory.mktemp("project"))


@pytest.fixture
def change(copy):
    """Changes a file, or deletes it for None, until the test is over."""
    before = {}

    def write(name, content):
        file = copy.firmware / name
        before.setdefault(file, file.read_bytes() if file.exists() else None)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink() if content is None else file.write_bytes(content)
        return file

    yield write
    for file, content in before.items():
        file.unlink() if content is None else file.write_bytes(content)


def text_of(name):
    return (FIRMWARE / name).read_text(encoding="utf-8")


def replaced(name, old, new):
    assert old in text_of(name)
    return text_of(name).replace(old, new, 1).encode()


def complaints(copy):
    try:
        checks.check(copy.firmware, copy.tools / "games")
    except Failure as failure:
        return [
            line.strip().replace("\\", "/").partition("/kortkamp/")[2]
            for line in str(failure).split("\n")[1:]
        ]
    return []


@pytest.mark.parametrize("way", AS_TYPED)
def test_ordinary_spacing_and_line_ends_change_nothing(copy, change, way):
    for name in (INTRO, HOWTO, GOAL, "games/stress/text/en/menu.txt"):
        clean = [line for line in text_of(name).split("\n") if line and line[0] != "#"]
        assert list(as_typed.tidied(change(name, AS_TYPED[way](text_of(name))).as_posix())) == clean
    layout = change(LAYOUT, AS_TYPED[way](text_of(LAYOUT)))
    assert "\n[small pad]\nslots" in "\n".join(as_typed.tidied(layout.as_posix()))
    assert complaints(copy) == []


def test_a_line_that_is_not_translated_is_english_and_keeps_its_turn(copy, change, monkeypatch):
    change(GOAL, "rule =\nkeys.grid = ......ll.ll.||kort\ngoal = Mål\ngoal.small = M".encode())
    monkeypatch.setattr(files, "FOLDER", f"{copy.firmware.as_posix()}/")
    words = files.Words("nb", ("games/stress/goal",), ("grid", "left"))
    assert [words[key] for key in ("goal", "rule", "keys")] == [
        "Mål",
        "Lay one up or one down",
        ".......ll.ll||cards",
    ]
    assert files.Words("nb", ("games/stress/goal",), ("small",))["goal"] == "M"
    assert complaints(copy) == []


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        (INTRO, "hello =", "hello:", ":1: write `key = text`"),
        (INTRO, "hello =", "helo =", ":1: the English has no `helo`; did you mean `hello`?"),
        (INTRO, "hello =", "play =", ":8: `play` is on line 1 too"),
        (INTRO, "%s", "", ":5: `greeting` needs the English line's blanks, in their order: %s"),
        (INTRO, "%s", "%d", ":5: `greeting` needs the English line's blanks"),
        (INTRO, "%s", "%s 100%!", ":5: `greeting` has blanks, so write a per cent sign as %%"),
        (INTRO, "hello =", "hello = %s", ":1: `hello` needs the English line's blanks, in their order: none"),
        (HOWTO, "Stress|", "Stress: ", ":1: `1` is a page, so write `Title|Text`"),
        (HOWTO, "keys||||snu", "taster||||snu", ":5: `3.left.grid` must begin with `keys|`"),
        (HOWTO, "keys||||snu", "keys|||snu", ":5: `3.left.grid` needs 13 parts"),
        (GOAL, "picture = g", "picture = bilde", ":3: `picture` names a picture"),
        ("shell/text/nb/name.txt", "ÆØÅ", "ĄŁŻ", ":2: `capitals` needs 30 letters, all from Latin-1"),
        (LAYOUT, "[small]", "[smal]", ":7: a section is `[small]`"),
        (LAYOUT, "[small]", "", ":8: a section such as `[small]` must come first"),
        (LAYOUT, "82 0 19 19", "82 0 19", ":12: a box is `X Y WIDTH HEIGHT`"),
        (LAYOUT, "72 9 centre", "72 9 center", ":10: a box is `X Y WIDTH HEIGHT`, then any of `centre`"),
        (
            LAYOUT,
            "across 2 27",
            "across 9 27",
            ":8: `0 0 25 31 across 9 27 down 2 33` goes off a `small` screen",
        ),
        (LAYOUT, "across 2 27", "across 0 27", ":8: `across` and `down` make 1 to 32 boxes"),
        ("ui/menu.layout", "rule = 4 23", "ruler = 4 23", ":15: `[medium]` has no box `rule`, for menu.py"),
        ("games/stress/about.py", "About(", "Abuot(", ": NameError: name 'Abuot'"),
        ("games/stress/rules.py", "SLOTS = const(4)", "SLOTS = = 4", ":34: invalid syntax"),
        ("games/stress/rules.py", "def tick(", "def tock(", ": `Stress` needs a method `tick`"),
        ("games/stress/bot.py", "BOT =", "ROBOT =", ": `BOT`, which names its class, is missing"),
    ],
)
def test_a_mistake_is_told_with_its_file_and_line(copy, change, name, old, new, complaint):
    change(name, replaced(name, old, new))
    (found,) = complaints(copy)
    assert found.startswith(name) and complaint in found


@pytest.mark.parametrize(
    ("encoding", "complaint"),
    [
        ("utf-16", ":1: this is UTF-16"),
        ("utf-16-be", ":1: this is UTF-16"),
        ("cp1252", ":2: this is not UTF-8"),
    ],
)
def test_another_encoding_is_named(copy, change, encoding, complaint):
    change(INTRO, "hello = Hej!\nwelcome = Välkommen!\n".encode(encoding))
    (found,) = complaints(copy)
    assert found.startswith(INTRO + complaint) and found.endswith("save it as UTF-8")


def test_words_that_nothing_would_read_are_not_passed_over(copy, change):
    change("shell/text/nb/intro.txt.txt", b"hello = Hei")
    change("shell/text/sv/intro.txt", b"hello = Hej")
    assert complaints(copy) == [
        "shell/text/nb/intro.txt.txt: no screen reads a file of this name; did you mean `intro.txt`?",
        "__init__.py: there are words in `sv`, so add it to LANGUAGES",
    ]


def test_a_huge_file_is_refused(copy, change):
    change(INTRO, b"#" * 70_000)
    with pytest.raises(Failure, match="larger than 64 KB"):
        checks.check(copy.firmware, copy.tools / "games")


def test_all_that_a_first_game_lacks_is_named_at_once(tmp_path):
    project = Extended(tmp_path)
    snap = FIRMWARE.parents[1] / "host_tests/games/snap"
    folder = shutil.copytree(snap / "firmware/snap", project.firmware / "games/snap")
    laptop = project.tools / "games/snap.py"
    shutil.copy(snap / "laptop/snap.py", laptop)
    for file, left_out in (
        (folder / "rules.py", ('("winner"', '("length_ms"')),
        (folder / "text/en/play.txt", ("cry",)),
        (folder / "text/en/menu.txt", ("pace",)),
        (laptop, ("REPLAY",)),
    ):
        lines = file.read_text().split("\n")
        file.write_text("\n".join(line for line in lines if not line.strip().startswith(left_out)))
    for command in (["build", "drive"], ["simulate"]):
        said = project.kortkamp(*command, status=1)
        assert [line.split("`")[-2] for line in said.splitlines()[1:]] == [
            "cry",
            "winner",
            "length_ms",
            "pace",
            "REPLAY",
        ]
    assert not (tmp_path / "drive").exists()


def test_two_lines_of_a_language_give_a_whole_file_on_the_drive(copy, change):
    change(INTRO, "hello=Hej!\nwelcome\t= Välkommen!".encode())
    script = "from kortkamp_tools.build.sources import firmware_sources as files\n"
    script += f"print(files('pico')['kortkamp/{INTRO}'].decode())"
    assert copy.python("-c", script).splitlines()[:4] == [
        "hello = Hej!",
        "pick.grid = ◎ Turn the knob to pick",
        "pick.pad = Pick with ◀ ▶",
        "welcome = Välkommen!",
    ]
