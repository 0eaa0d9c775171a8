"""The flags that `play`, `simulate` and `replay` share, checked against the catalogue of games."""

import argparse
import os
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kortkamp.config import language_code
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.rules.about import SWITCH
from kortkamp.ui.files import LANGUAGES
from kortkamp_tools.common.errors import Failure, WrongCall
from kortkamp_tools.sim.models import MODELS
from kortkamp_tools.sim.world import World

MAX_SEED = 2**30 - 1
_SWITCH_WORDS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}


@dataclass
class MatchOptions:
    setup: Setup
    boards: list[str]
    language: str
    seed: int
    record: Path | None

    def world(self, noise: float = 0.0) -> World:
        return World(self.boards, self.seed, self.setup, noise, self.language)


def add_looks(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--board", default="macropad", metavar="B", help=f"{', '.join(MODELS)}, or several joined by commas"
    )
    parser.add_argument("--lang", default="en", help=", ".join(LANGUAGES))


def add_arguments(parser: argparse.ArgumentParser, level: str) -> None:
    parser.add_argument("--game", default=catalog.GAMES[0], metavar="G", help=f"{', '.join(catalog.GAMES)}")
    parser.add_argument("--rule", action="append", default=[], metavar="NAME[=VALUE]", help="repeatable")
    parser.add_argument("--seats", metavar="N", help="players, bots included")
    parser.add_argument("--boards", metavar="N", help="bots take the other seats")
    levels = ", ".join(_levels(0))
    parser.add_argument("--level", default=level, help=f"{levels}; not every game has all (default {level})")
    add_looks(parser)
    parser.add_argument("--seed", metavar="N", help="the same seed deals the same cards")
    parser.add_argument("--record", type=Path, metavar="FILE", help="write the match record, as JSON Lines")


def _levels(kind: int) -> list[str]:
    """The game's, weakest first."""
    return [catalog.ALL_LEVELS[level] for level in catalog.ABOUT[kind].ladder]


def one_of(what: str, word: str, valid: Sequence[str]) -> int:
    if word.lower() not in valid:
        raise WrongCall(f"unknown {what} {word!r}; choose from {', '.join(valid)}")
    return valid.index(word.lower())


def number(what: str, text: str, low: int, high: int) -> int:
    try:
        if low <= int(text) <= high:
            return int(text)
    except ValueError:
        pass
    raise WrongCall(f"{what} takes a whole number from {low} to {high}, not {text!r}")


def check_writable(path: Path | None) -> None:
    """Called before a long run, so that its result is not lost at the end."""
    if path and (path.is_dir() or not path.parent.is_dir()):
        cause = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise Failure(f"cannot write {path}: {cause}")
    if path and not os.access(path if path.exists() else path.parent, os.W_OK):
        raise Failure(f"cannot write {path}: permission denied")


def _set_rule(setup: Setup, text: str) -> None:
    rules = catalog.RULES[setup.kind]
    given, equals, value = text.partition("=")
    index = one_of(f"{catalog.GAMES[setup.kind]} rule", given, [rule[0] for rule in rules])
    name, _, low, high, _, words = rules[index]
    if words == SWITCH:
        value = _SWITCH_WORDS.get(value.lower(), value) if equals else "on"
    setup.rules[name] = one_of(f"value of {name}", value, words) if words else number(name, value, low, high)


def read_looks(args: argparse.Namespace) -> tuple[list[str], str]:
    """The kinds of board, and the language."""
    kinds = [list(MODELS)[one_of("board", kind.strip(), list(MODELS))] for kind in args.board.split(",")]
    return kinds, LANGUAGES[one_of("language", language_code(args.lang), LANGUAGES)]


def read(args: argparse.Namespace, one_screen: bool, default_seed: int | None = None) -> MatchOptions:
    """`one_screen`: everyone would see every board, so secret hands get one board unless asked."""
    kind = one_of("game", args.game, catalog.GAMES)
    name = catalog.GAMES[kind]
    setup = Setup(kind, catalog.ABOUT[kind].ladder[one_of(f"{name} level", args.level, _levels(kind))])
    for rule in args.rule:
        _set_rule(setup, rule)
    kinds, language = read_looks(args)
    fewest, _, most = catalog.SEATS[setup.kind]
    if args.seats is not None:
        setup.seats = number(f"--seats for {name}", args.seats, fewest, most)
    boards = len(kinds) if len(kinds) > 1 else None
    if args.boards is not None or boards:
        limit = most if args.seats is None else setup.seats
        asked = str(boards) if args.boards is None else args.boards
        boards = number(f"--boards for {name} with up to {limit} seats", asked, 1, limit)
        setup.seats = max(setup.seats, boards)
    elif setup.real_cards():
        boards = 1 if one_screen else 2
    else:
        boards = 1 if one_screen and catalog.ABOUT[setup.kind].secret_hands else setup.seats
    if args.seed is not None:
        seed = number("--seed", args.seed, 0, MAX_SEED)
    else:
        seed = random.randrange(MAX_SEED) if default_seed is None else default_seed
    check_writable(args.record)
    return MatchOptions(setup, [kinds[at % len(kinds)] for at in range(boards)], language, seed, args.record)
