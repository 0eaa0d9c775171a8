"""Works out what can be touched on the screen that is on."""

from kortkamp.games.common.game_screen import GameScreen
from kortkamp.games.common.result import ResultScreen
from kortkamp.rules import catalog
from kortkamp.shell.lobby import Lobby
from kortkamp.ui import keys
from kortkamp.ui.menu import Menu
from kortkamp.ui.screen import Screen
from kortkamp_tools.common import game_files
from kortkamp_tools.touch.spots import Touch


def menu_of(screen: Screen) -> Menu | None:
    """A game's screen can have one over its play."""
    if isinstance(screen, GameScreen):
        return getattr(screen, "menu", None)
    return screen if isinstance(screen, Menu) else None


def kind_of(game: object) -> int:
    folders = [catalog.module_name(kind) for kind in range(len(catalog.GAMES))]
    return folders.index(type(game).__module__.split(".")[-2])


def touch_of(screen: Screen) -> Touch:
    touch = Touch()
    if menu := menu_of(screen):
        touch.menu(menu)
        if isinstance(menu, Lobby) and not menu.panel:
            touch.picker(menu.boxes.all("arrows"))
    elif isinstance(screen, GameScreen) and not isinstance(screen, ResultScreen):
        # A lesson stays open when someone else changes the table's game.
        game = game_files.load(kind_of(screen.game))
        if hasattr(game, "touch"):
            game.touch(screen, touch)
        else:
            for key in screen.keys or range(keys.KNOB):
                touch.button(str(key + 1), key)
        touch.button("pause", screen.pause_key())
    elif isinstance(screen, ResultScreen):
        touch.meanings(screen.LIT, back="menu" if screen.game.finished else "pause")
    else:
        own_keys = type(screen).press is not Screen.press and not screen.LIT
        touch.meanings((keys.OK,) if own_keys else screen.LIT)
    return touch
