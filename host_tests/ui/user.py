"""A person at one simulated board, who has only its keys and what its screen shows."""

from copy import copy
from dataclasses import replace

from kortkamp.boards.description import Power
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.shell.lobby import PANELS
from kortkamp.shell.pages.title import Title
from kortkamp.ui import keys
from kortkamp_tools.sim.world import World

LAYOUTS = ("macropad", "pybadge")
BATTERY_STEPS = (2000, 2300, 2600, 2900, 4000)


def setup_for(game, seats=None, level=0, **rules):
    setup = Setup(catalog.GAMES.index(game), level)
    setup.seats = seats or setup.seats
    setup.rules.update({name.replace("_", "-"): value for name, value in rules.items()})
    return setup


def skip_title(board):
    """As a wait would."""
    if isinstance(board.front.screen, Title):
        board.app.shell.navigator.close()


def switch_on(*kinds, watch=None, title=False, **options):
    """A user per board, all in the lobby. `watch` is given each board before it has drawn anything."""
    world = World(kinds, **options)
    for board in world.boards if watch else ():
        watch(board)
    for board in () if title else world.boards:
        skip_title(board)
    if len(kinds) <= 8:
        assert world.run_until(world.linked, 5000)
    world.run(800 if not title else 500 if options.get("brand_new") else 50)
    return [User(world, board) for board in world.boards]


def fit_battery(user, switch_off, volts):
    """To a board of any kind, which starts again."""
    board = user.board
    described = copy(board.model.board)
    described.power = Power("A3", 3, BATTERY_STEPS, switch_off)
    board.model = replace(board.model, board=described)
    board.volts = volts
    user.restart()


def start(*users):
    for user in users:
        user.press(keys.GO)
    assert users[0].board.game.playing


def win(user, winner=0):
    """End the match of Stress that is on, on every board."""
    for board in user.world.boards:
        game = board.game
        game.wins[winner] = game.rules["wins"]
        game.left[winner] = 0
        user.world.after(0, lambda game=game: game._finish(0, game.now))


class User:
    def __init__(self, world, board):
        self.world = world
        self.board = board

    @property
    def front(self):
        return self.board.front

    @property
    def navigator(self):
        return self.board.app.shell.navigator

    @property
    def screen(self):
        """Real-card Gris draws its menu from inside its play screen."""
        return getattr(self.front.screen, "menu", None) if self._in_table_menu() else self.front.screen

    def _in_table_menu(self):
        return type(self.front.screen).__name__ in ("Play", "Position") and getattr(
            self.front.screen, "menu", None
        )

    @property
    def on(self):
        return type(self.screen).__name__

    def wait(self, duration_ms):
        self.world.run(duration_ms)

    def tap(self, *key_numbers, gap_ms=200, looking=True):
        self.world.tap(self.board, *key_numbers, gap_ms=gap_ms, looking=looking)

    def press(self, *meanings, looking=True):
        self.tap(*(self.front.meanings.index(meaning) for meaning in meanings), looking=looking)

    def pause(self):
        self.tap(keys.KNOB if self.front.grid else keys.PAD_START)

    def turn(self, steps):
        self.board.turn(self.world.now, steps)
        self.wait(200)

    def rows(self):
        return [row[0] for row in self.screen.rows()]

    def move_to(self, name):
        """A row, by its name or its label. From the menu, also one that lies a level down."""
        if self.on == "Lobby" and not any(name in row[:2] for row in self.screen.rows()):
            if self.screen.panel:
                self.press(keys.BACK)
                return self.move_to(name)
            self.choose(next((panel for panel in PANELS if name in PANELS[panel]), "options"))
        rows = self.screen.rows()
        (place,) = [place for place, row in enumerate(rows) if name in row[:2]]
        down = (place - self.screen.cursor) % len(rows)
        self.press(*([keys.DOWN] * down if 2 * down <= len(rows) else [keys.UP] * (len(rows) - down)))

    def choose(self, *names):
        for name in names:
            self.move_to(name)
            self.press(keys.OK)

    def reads(self):
        """All that is on the screen, once it has been painted."""
        self.world.run_until(lambda: not self.front.view.stale, 1000)
        return " ".join(self.board.texts())

    def restart(self):
        self.board.power_off()
        self.wait(500)
        self.board.power_on(self.world.now)
        skip_title(self.board)
        self.wait(1000)
