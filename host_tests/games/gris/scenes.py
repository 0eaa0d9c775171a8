"""Simulated boards with a game of Gris under way, and ways to look at them."""

from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.ui import keys, view
from kortkamp_tools.sim.world import World

DARK = (0, 0, 0)
NAMES = ("Ada", "Bo", "Cato", "Dina", "Eli", "Finn", "Gro", "Hans")


def key_for(board, meaning):
    return board.front.meanings.index(meaning)


def seated(kinds, seats, rules=(), game="gris", **options):
    setup = Setup(catalog.GAMES.index(game), 1)
    setup.seats = seats
    setup.rules.update(rules)
    world = World(kinds, 1, setup, **{"names": NAMES} | options)
    assert world.run_until(world.linked, 10000)
    world.run(300)
    return world


def deal(world):
    for board in world.boards:
        board.tap(world.now, key_for(board, keys.GO))
    assert world.run_until(lambda: all(board.game and board.game.playing for board in world.boards), 2000)
    world.run(800)
    return world


def things(board, kind):
    return [thing for thing in board.front.view.shown if thing and thing[0] == kind]


def cards(board):
    return [thing[5] for thing in things(board, view.CARD)]


def pictures(board, names):
    """The pictures shown from the sheet that holds `names`."""
    return [names[thing[6] >> 8] for thing in things(board, view.PICTURE) if thing[5].names == names]


def record_tones(board):
    tones = []
    speaker = board.speaker
    tone = speaker.tone

    def recorded(hertz, volume):
        tones.extend([hertz] if hertz else [])
        tone(hertz, volume)

    speaker.tone = recorded
    return tones
