"""Simulated boards in mid-match."""

from kortkamp.games.stress.rules import fits
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.ui import keys
from kortkamp_tools.sim.world import World

NAMES = ("Ada", "Bo", "Cato", "Dina", "Eir", "Finn", "Gro", "Hege", "Ida")


def press(world, board, *meanings):
    world.tap(board, *(board.front.meanings.index(meaning) for meaning in meanings))


def started(kinds=("macropad", "macropad"), game="stress", seed=1, seats=None, **rules):
    """Just after the first countdown, with nobody at the keys."""
    setup = Setup(catalog.GAMES.index(game))
    setup.seats = seats or max(len(kinds), catalog.SEATS[setup.kind][0])
    setup.rules.update(rules)
    world = World(kinds, seed, setup, names=NAMES)
    world.run(1000)
    for board in world.boards:
        board.tap(world.now, board.front.meanings.index(keys.GO))
    world.run(3500)
    assert all(board.game.playing for board in world.boards)
    return world


def fitting(game, seat, pile):
    return [slot for slot in range(4) if fits(game.active[4 * seat + slot], game.tops[pile])]


def lay_out(world, tops, *hands):
    """The same Stress position on every board: swapped in from the deck, so that it stays possible."""
    for board in world.boards:
        game = board.game
        for place, at, card in [(game.tops, at, card) for at, card in enumerate(tops)] + [
            (game.active, 4 * seat + slot, card)
            for seat, hand in enumerate(hands)
            for slot, card in enumerate(hand)
        ]:
            swap = {card: place[at], place[at]: card}
            for cards in (game.deck, game.active, game.tops):
                cards[:] = [swap.get(other, other) for other in cards]
        game.flip_at = 0
        game.due = game.now + 5000
        board.table.hear("hint", -1, 0, 0)
    world.run(300)


def one_card_each(game):
    """In Stress, with 2 s to the flip that takes them."""
    for seat in range(game.seats):
        game.active[4 * seat + 1 : 4 * seat + 4] = [NONE] * 3
        game.left[seat] = 1
    game.due = game.flip_at = game.now + 2000


def about_to_shout(world):
    now = world.boards[0].front.screen.now()
    for board in world.boards:
        board.game.now = now
        one_card_each(board.game)
        board.node.sequencer.due = board.game.due
        board.table.hear("hint", -1, 0, 0)
    world.run(100)


def heard(board):
    events = []
    board.listeners.append(lambda *event: events.append(event))
    return events
