"""`kortkamp new-game`: write a small game into this clone, from the files in starter/."""

import argparse
import itertools
import keyword
import re
from pathlib import Path
from string import Template

from kortkamp_tools.build import FIRMWARE, checks
from kortkamp_tools.build.sources import files_under
from kortkamp_tools.common.errors import Failure, WrongCall

_STARTER = Path(__file__).parents[1] / "starter"
_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
_LONGEST_NAME = 10  # what the smallest menu has room for
# By its folder in starter/, where a file goes.
_PLACES = {
    "firmware": "firmware/kortkamp/games/$folder",
    "laptop": "tools/kortkamp_tools/games",
    "test": "host_tests/games",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="such as top-card")


def run(args: argparse.Namespace) -> int:
    name = re.sub(r"[\s_]+", "-", args.name.strip().lower())
    folder = name.replace("-", "_")
    if not _NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        raise WrongCall(
            f"a game's name has up to {_LONGEST_NAME} of a-z, 0-9 and -, and begins with a letter; "
            "its title in the menu can be anything"
        )
    if keyword.iskeyword(folder):
        raise WrongCall(f"`{name}` is one of Python's own words; choose another name")
    clone = FIRMWARE.parents[1]
    if not (clone / "host_tests").is_dir():
        raise Failure("this needs a clone of Kortkamp; there, run `python3 tools/run.py new-game NAME`")
    checks.check()
    game_id = len(list(FIRMWARE.glob("games/*/about.py")))
    title = name.replace("-", " ").capitalize()
    files = _filled_in({"name": name, "folder": folder, "title": title, "game_id": str(game_id)})
    for path in [FIRMWARE / "games" / folder, *(clone / path for path in files)]:
        if path.exists():
            raise Failure(f"{path} is there already; choose another name")
    for path, text in files.items():
        (clone / path).parent.mkdir(parents=True, exist_ok=True)
        (clone / path).write_text(text, encoding="utf-8", newline="\n")
    print(f"Wrote {title}:", *(path.as_posix() for path in files), sep="\n  ")
    print(f"Play it:  python3 tools/run.py play --game {name}")
    print(f"Test it:  python3 tools/run.py test host_tests/games/test_{folder}.py")
    print("docs/adding-a-game.md explains each file.")
    return 0


def _filled_in(blanks: dict[str, str]) -> dict[Path, str]:
    files = {}
    for file in files_under(_STARTER):
        top, *rest = file.relative_to(_STARTER).with_suffix("").parts
        path = Template("/".join([_PLACES[top], *rest]).replace("NAME", "$folder")).substitute(blanks)
        files[Path(path)] = _sort_imports(Template(file.read_text(encoding="utf-8")).substitute(blanks))
    return files


def _sort_imports(text: str) -> str:
    """As the linter wants them, wherever the name falls in the alphabet."""
    runs = itertools.groupby(text.splitlines(keepends=True), lambda line: line.lstrip().startswith("from "))
    return "".join(line for imports, lines in runs for line in (sorted(lines) if imports else lines))
