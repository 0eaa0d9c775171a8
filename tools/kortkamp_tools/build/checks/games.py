"""What a game must supply. docs/adding-a-game.md explains each part."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from kortkamp.rules.about import About
from kortkamp_tools.build.checks.code import Code, Definition, values_in
from kortkamp_tools.build.checks.mistakes import Mistake
from kortkamp_tools.build.checks.words import plain, read_words
from kortkamp_tools.build.sources import is_words

# By file in the game's folder: the name that it gives its class, and the methods which that must have.
CLASSES = {
    "rules.py": ("GAME", ("deal", "act", "tick", "consistent")),
    "bot.py": ("BOT", ("notice", "think")),
    "play.py": ("PLAY", ("draw",)),
    "result.py": ("RESULT", ("draw",)),
    "lessons.py": ("PAGE", ()),
}
ON_THE_LAPTOP = ("fields", "press", "REPLAY", "HEAVIEST", "ENDINGS")
IN_THE_MENU = ("title", "about")  # and a label for each option, choice, setting and record
_MOST_SEATS = 8
_TOPIC = re.compile(r"[a-z_/]{1,40}")


def check_games(firmware: Path, laptop_games: Path, code: Code) -> Iterator[Mistake]:
    games = {file: values_in(file).get("ABOUT") for file in sorted(firmware.glob("games/*/about.py"))}
    in_order = sorted(games, key=lambda file: getattr(games[file], "game_id", len(games)))
    for game_id, file in enumerate(in_order):
        about, folder = games[file], file.parent
        if not isinstance(about, About):
            yield Mistake(file, 0, "`ABOUT = About(...)` is missing")
            continue
        if about.game_id != game_id:
            yield Mistake(file, 0, f"game ids must count from 0, but {about.name} has {about.game_id}")
        if about.name.replace("-", "_") != folder.name:
            yield Mistake(file, 0, f"the game is `{about.name}`, so its folder cannot be `{folder.name}`")
        if not 2 <= about.seats[0] <= about.seats[1] <= about.seats[2] <= _MOST_SEATS:
            yield Mistake(
                file, 0, f"`seats` is the fewest, the default and the most, from 2 to {_MOST_SEATS}"
            )
        yield from _check_classes(folder, about, code)
        yield from _check_menu(folder, about)
        laptop_file = laptop_games / f"{folder.name}.py"
        for name in ON_THE_LAPTOP:
            if not code.find(laptop_file, name):
                yield _missing(laptop_file, f"`{name}`")


def _check_classes(folder: Path, about: About, code: Code) -> Iterator[Mistake]:
    spared = {"bot.py": about.real_cards, "lessons.py": not about.lessons}
    for file_name, (name, methods) in CLASSES.items():
        if spared.get(file_name):
            continue
        if not (found := code.find(folder / file_name, name)):
            yield _missing(folder / file_name, f"`{name}`, which names its class,")
            continue
        members = code.members(found)
        for method in methods:
            if method not in members or _is_left_to_heirs(members[method]):
                yield Mistake(found.file, found.node.lineno, f"`{found.name}` needs a method `{method}`")
        if "WORDS" in members:
            yield from _check_screens_words(folder, found, code)
        if "RaceResult" in (base.name for base in code.ancestry(found)):
            yield from _check_race(folder, about, code)


def _check_race(folder: Path, about: About, code: Code) -> Iterator[Mistake]:
    if "wins" not in (option[0] for option in about.options):
        yield Mistake(folder / "about.py", 0, "a `RaceResult` needs WINS among the `options`")
    if game := code.find(folder / "rules.py", "GAME"):
        state = {name for base in code.ancestry(game) for name in code.strings(base, "STATE")}
        for name in ("wins", "winner", "length_ms"):
            if name not in state:
                yield Mistake(
                    game.file, game.node.lineno, f"a `RaceResult` needs `{name}` in the rules' STATE"
                )


def _check_screens_words(folder: Path, screen: Definition, code: Code) -> Iterator[Mistake]:
    def file_of(topic: str) -> Path:
        place, _, name = topic.rpartition("/")
        return code.firmware / (place or "ui") / "text/en" / f"{name}.txt"

    files = list(map(file_of, code.strings(screen, "WORDS")))
    for file in files:
        if not file.is_file():
            yield Mistake(file, 0, f"there is no such file, and {screen.file.name} names it in WORDS")
    # A base class can add files of its own as it is made.
    added = [text for base in code.ancestry(screen) for text in code.strings(base, "__init__")]
    known = _keys([*files, *(file_of(text) for text in added if _TOPIC.fullmatch(text))])
    home = next((file for file in files if file.is_relative_to(folder)), folder / "text/en/play.txt")
    for lookup in code.lookups(screen, "words", "WORDS"):
        if lookup.name not in known:
            yield Mistake(home, 0, f"`{lookup.name}` is missing, for {lookup.place}")


def _check_menu(folder: Path, about: About) -> Iterator[Mistake]:
    menu = folder / "text/en/menu.txt"
    options = (*about.options, *about.settings)
    labels = [option[0] for option in (*options, *about.records)]
    labels += [word for option in options for word in option[5]]
    known = _keys([menu, folder.parents[1] / "ui/text/en/common.txt"])
    for key in (*IN_THE_MENU, *labels):
        if key not in known:
            yield _missing(menu, f"`{key}`")
    for name in ("howto.txt", *["habits.txt"] * (not about.real_cards)):
        if not menu.with_name(name).is_file():
            yield _missing(menu.with_name(name), "")


def _keys(files: list[Path]) -> set[str]:
    keys = {key for file in files if is_words(file) and file.is_file() for key in read_words(file)[0]}
    return keys | set(map(plain, keys))


def _is_left_to_heirs(method: Definition) -> bool:
    last = getattr(method.node, "body", [None])[-1]
    return isinstance(last, ast.Raise) or (isinstance(last, ast.Pass) and method.file.name == "screen.py")


def _missing(file: Path, what: str) -> Mistake:
    return Mistake(file, 0, f"{what} is missing" if file.is_file() else "every game needs this file")
