"""Simulated boards with a game of Gris under way, and ways to look at them."""

from kortkamp.games.gris import rules as gris
from kortkamp.games.gris.grid import GRID_CARDS
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.ui import keys, renderer
from kortkamp_tools.games.gris import press
from kortkamp_tools.sim.hands import Fingers
from kortkamp_tools.sim.world import World

DARK = (0, 0, 0)
NAMES = ("Ada", "Bo", "Cato", "Dina", "Eli", "Finn", "Gro", "Hans")
MIXED = ("macropad", "pybadge", "macropad", "pico")
SUITED = {"signs": 1}
GRID_SHOUT, GRID_VOTE = keys.UPPER_LEFT, keys.UPPER_RIGHT


def key_for(board, meaning):
    return board.front.meanings.index(meaning)


def seated(kinds, seats, rules=(), game="gris", **options):
    setup = Setup(catalog.GAMES.index(game), 1)
    setup.seats = seats
    setup.rules.update(rules)
    world = World(kinds, 1, setup, **{"names": NAMES} | options)
    assert world.run_until(world.linked, 10000)
    world.run(300)
    assert world.run_until(lambda: all(board.table.agreed for board in world.boards), 3000)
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
    return [thing[5] for thing in things(board, renderer.CARD)]


def pictures(board, names):
    """The pictures shown from the sheet that holds `names`."""
    return [names[thing[6] >> 8] for thing in things(board, renderer.PICTURE) if thing[5].names == names]


def record_tones(board):
    tones = []
    speaker = board.speaker
    tone = speaker.tone

    def recorded(hertz, volume):
        tones.extend([hertz] if hertz else [])
        tone(hertz, volume)

    speaker.tone = recorded
    return tones


def start(kinds=MIXED, rules=(), seats=0, full=None, **options):
    """`full` is a seat and the suit that it is dealt all of."""
    world = seated(kinds, seats or len(kinds), rules, **options)
    if full:
        for board in world.boards:
            board.listeners.append(
                lambda event, *_, board=board: event == "match" and stack(board.game, *full)
            )
    return deal(world)


def stack(game, seat, suit):
    honest_deal = game.deal

    def stacked_deal():
        emit, game.emit = game.emit, lambda *_: None
        honest_deal()
        for offset in range(game.size):
            at, slot = game.cards.index(13 * suit + offset), seat * game.size + offset
            game.cards[at], game.cards[slot] = game.cards[slot], game.cards[at]
        game.emit = emit
        emit("deal", -1, 0, 0)

    game.deal = stacked_deal


def move(world, board, *made, then_ms=200):
    fingers = Fingers(board, world.now)
    press(fingers, board.front.screen, board.front.screen.seat, made)
    world.run(fingers.time - world.now + then_ms)


def sign(world, board, suit=0, shout=1, then_ms=200):
    move(world, board, gris.SIGN, suit, shout, then_ms=then_ms)


def pass_cards(world, chosen, direction=gris.LEFT):
    game = world.boards[0].game
    passes = game.passes
    for board, card in zip(world.boards, chosen, strict=True):
        move(world, board, gris.PICK, card, direction, then_ms=0)
    assert world.run_until(lambda: game.passes > passes, 2000)
    world.run(500)


def sign_lights(board):
    return board.pixels[:GRID_CARDS] if board.front.grid else board.pixels


def glow(board):
    return max(sum(pixel) for pixel in sign_lights(board))


def marks(board):
    box = board.front.screen.boxes["marks"]
    return "".join(thing[5] for thing in things(board, renderer.TEXT) if thing[1:3] == (box.x, box.y))


def tempo_left(board):
    (meter,) = things(board, renderer.METER)
    return meter[5] / meter[3]


def beside(board, name):
    """The texts of the row that starts with `name`."""
    texts = things(board, renderer.TEXT)
    at = next(at for at, thing in enumerate(texts) if thing[5] == name)
    return [thing[5] for thing in texts[at + 1 : at + 3]]
