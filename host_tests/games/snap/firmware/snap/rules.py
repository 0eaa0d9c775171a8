"""Events, as (seat, a, b): deal; turn (-1, card, 0); round (the winner or -1, the seat that pressed, 0)."""

from kortkamp import const
from kortkamp.rules.game import NEVER, NONE, Game

SNAP = const(0)


class Snap(Game):
    STATE = Game.STATE + (
        ("top", NONE, 51),
        ("under", NONE, 51),
        ("started_at", 0, NEVER),
        ("length_ms", 0, NEVER),
        ("wins", 0, 99),
        ("winner", NONE, 3),
    )

    def __init__(self, seats, rules, seed, bots):
        super().__init__(seats, rules, seed, bots)
        self.top = self.under = self.winner = NONE
        self.started_at = self.length_ms = 0
        self.wins = [0] * seats

    def pair(self):
        return self.under != NONE and self.top % 13 == self.under % 13

    def deal(self):
        self.round += 1
        self.playing = 1
        self.top = self.under = NONE
        self.started_at = self.now
        self.due = self.now + self.rules["pace"]
        self.emit("deal", NONE, 0, 0)

    def tick(self):
        self.turn(self.rng.below(52))

    def turn(self, card):
        self.under, self.top = self.top, card
        self.due = self.now + self.rules["pace"]
        self.emit("turn", NONE, card, 0)

    def act(self, seat, verb, a, b):
        if not (self.playing and verb == SNAP and 0 <= seat < self.seats and self.under != NONE):
            return
        self.winner = seat if self.pair() else NONE
        if self.pair():
            self.wins[seat] += 1
            self.finished = int(self.wins[seat] >= self.rules["wins"])
            self.winners = self.finished << seat
        self.length_ms = self.now - self.started_at
        self.playing = 0
        self.due = NEVER
        self.emit("round", self.winner, seat, 0)

    def consistent(self):
        return self.winner < self.seats and bool(self.playing) == (self.due != NEVER)


GAME = Snap
