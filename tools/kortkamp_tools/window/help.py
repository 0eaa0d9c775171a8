"""The window's help: what the laptop's keys and the mouse do, as the keys are placed and printed now."""

from collections.abc import Mapping, Sequence

from kortkamp.games.common.game_screen import GameScreen
from kortkamp.games.common.result import ResultScreen
from kortkamp.rules.game import NONE
from kortkamp.ui import keys
from kortkamp_tools.declaration import Declaration
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.window import keyboard

Line = tuple[str, str]  # keys and what they do; a heading has no keys


def _own_keys(board: Handheld, side: int, names: Mapping[int, str], words: Mapping[str, str]) -> list[Line]:
    name_of = {key: names[code] for code, key in keyboard.side_keys(board.model, side).items()}
    front = board.front
    screen = front.screen
    go, back = (name_of[front.meanings.index(meaning)] for meaning in (keys.GO, keys.BACK))
    pause = keys.KNOB if front.grid else keys.PAD_START
    every = range(keys.KNOB) if front.grid else (*keys.PAD_FOUR, keys.PAD_B, keys.PAD_A)
    playing = [(" ".join(name_of[key] for key in every), words["help_play"])]
    if isinstance(screen, GameScreen) and not isinstance(screen, ResultScreen):
        pause = screen.pause_key()
        if front.grid:
            playing = _game_keys(board, name_of, words, pause) or playing
    if not side:
        go, back = f"{go}, {words['space']}", f"{back}, Backspace"
    return [
        *playing,
        (go, words["help_go"]),
        (back, words["help_back"]),
        (name_of[pause], words["help_pause"]),
    ]


def _game_keys(
    board: Handheld, name_of: Mapping[int, str], words: Mapping[str, str], pause: int
) -> list[Line]:
    said = Declaration(board.front)
    cards = " ".join(name_of[spot.key] for spot in said.spots if spot.key != NONE)
    buttons = [(name_of[button.key], button.label) for button in said.buttons if button.key != pause]
    return [] if said.rows else [(cards, words["help_cards"])] * bool(cards) + buttons


def lines(
    players: Mapping[int, Handheld], names: Mapping[int, str], words: Mapping[str, str], bar: Sequence[Line]
) -> list[Line]:
    """`players` has the board of each side of the keyboard that is in use."""
    found = []
    for side, board in players.items():
        found.append(("", words["help_keys" if len(players) == 1 else ("help_left", "help_right")[side]]))
        found += _own_keys(board, side, names, words)
        if not side:
            found.append((words["arrows"], words["help_menu"]))
    found += [("", words["help_window"]), (words["click"], words["help_click"])]
    return found + [(words["right_click"], words["help_right_click"])] + list(bar)
