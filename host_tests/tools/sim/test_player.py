"""The scripted people of `kortkamp simulate`."""

from kortkamp_tools.sim.player import Player
from kortkamp_tools.sim.recorder import Recorder
from kortkamp_tools.sim.world import World


def opening(delay_ms):
    """The first moves of a duel whose deal reaches one board a moment after the other."""
    world = World(("macropad", "macropad"), seed=2)
    recorder = Recorder(world.boards[0])
    heard = []
    for place, board in enumerate(world.boards):
        Player(world, board, 1, 2)
        board.listeners.append(lambda event, *_, place=place: event == "match" and heard.append(place))
    world.boards[delay_ms % 2].wire.delay_ms = delay_ms
    assert world.run_until(lambda: len(recorder.lines) >= 8, 20_000)
    return heard, [(line["event"], line.get("seat"), line.get("card")) for line in recorder.lines[:8]]


def test_how_they_play_does_not_depend_on_which_board_hears_of_the_deal_first():
    orders, moves = zip(*map(opening, range(1, 13)), strict=True)
    assert [0, 1] in orders and [1, 0] in orders
    assert moves == (moves[0],) * 12 and any(event == "play" for event, _, _ in moves[0])
