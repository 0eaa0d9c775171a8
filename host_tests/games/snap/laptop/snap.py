"""Snap on the laptop: its record, its keys and its replay."""

from kortkamp.games.snap import rules

from kortkamp_tools.record.writer import card_name
from kortkamp_tools.replay.rerun import Rerun

HEAVIEST = {}
ENDINGS = (rules.SNAP,)


def fields(game, event, seat, a, b):
    if event == "turn":
        return {"card": card_name(a)}
    if event == "round":
        return {"seat": a, "winners": [seat] if seat >= 0 else []}
    return {}


def press(fingers, screen, seat, move):
    fingers.tap(screen.keys[0])


class Snap(Rerun, rules.Snap):
    CONTRACT = {"deal": (), "turn": (), "round": ("winners",)}

    def on_deal(self, line):
        self.deal()

    def on_turn(self, line):
        self.turn(line.card("card"))

    def on_round(self, line):
        self.act(self.seat(line), rules.SNAP, 0, 0)


REPLAY = Snap
