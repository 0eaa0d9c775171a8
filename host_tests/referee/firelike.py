"""A referee for Four Alike records, written from the rules and sharing no code with the game."""

from host_tests.referee.race import RaceJudge

DECK = sorted(rank + suit for suit in "SHDC" for rank in "A23456789TJQK")
PILES = {2: 6, 3: 4, 4: 3}


def referee(lines):
    """Raise AssertionError unless `lines`, one match that may be cut short, are legal."""
    Judge(lines[0]).hear_all(lines[1:])


def complete(pile):
    return len({card[0] for card in pile}) == 1


class Judge(RaceJudge):
    def __init__(self, match):
        assert match["event"] == "match" and match["game"] == "firelike" and match["seats"] in PILES
        super().__init__(match)
        self.target = match["rules"]["wins"]
        self.owed = None  # the line that the rules demand next

    def expect(self, event, line):
        owed, self.owed = self.owed, None
        if owed or event in ("down", "round"):
            assert owed and owed.items() <= line.items(), f"expected {owed}"
        if event not in ("deal", "go", "round"):
            assert line["seat"] in self.seats
            assert self.going or (event == "hold" and self.t < self.go_at), "during the countdown"

    def unfinished(self, line):
        piles = self.piles[line["seat"]]
        assert line["pile"] in range(len(piles)) and not complete(piles[line["pile"]]), "no such pile in play"
        return piles[line["pile"]]

    def on_deal(self, line):
        assert max(self.wins) < self.target, "the match is over"
        self.piles = [[list(pile) for pile in piles] for piles in line["piles"]]
        self.table = list(line["table"])
        shape = [[len(pile) for pile in piles] for piles in self.piles]
        assert shape == [[4] * PILES[len(self.seats)]] * len(self.seats), "wrong piles"
        dealt = [pile for piles in self.piles for pile in piles]
        assert sorted(sum(dealt, self.table)) == DECK, "not one whole deck"
        assert not any(map(complete, dealt)), "a pile was dealt finished"
        self.go_at = line["go_at"]
        assert self.go_at == self.t + 3000, "the countdown takes 3 s"
        self.going = False
        self.stuck = set()
        self.taken_at = {}
        self.playing = True

    def on_go(self, line):
        assert not self.going and self.t == self.go_at
        self.going = True

    def on_hold(self, line):
        self.unfinished(line)

    def on_swap(self, line):
        pile, gave, took = self.unfinished(line), line["gave"], line["took"]
        assert gave in pile, "not in that pile"
        assert took in self.table, "not on the table"
        pile[pile.index(gave)] = took
        self.table[self.table.index(took)] = gave
        self.taken_at[took] = self.t
        if complete(pile):
            self.owed = {"event": "down", "t": self.t, "seat": line["seat"], "pile": line["pile"]}

    def on_down(self, line):
        self.stuck.clear()
        if all(map(complete, self.piles[line["seat"]])):
            self.owed = {"event": "round", "t": self.t, "winners": [line["seat"]]}

    def on_lost(self, line):
        card = line["card"]
        others = [pile for seat in self.seats if seat != line["seat"] for pile in self.piles[seat]]
        assert any(card in pile for pile in others), "nobody else has that card"
        assert line["by_ms"] is None or line["by_ms"] == self.t - self.taken_at[card], "wrong margin"

    def on_stuck(self, line):
        assert line["agrees"] is (line["seat"] not in self.stuck)
        self.stuck ^= {line["seat"]}
        if len(self.stuck) == len(self.seats):
            self.owed = {"event": "round", "t": self.t, "winners": []}

    def on_round(self, line):
        assert line["length_ms"] == self.t - self.go_at
        self.end_round(line["winners"])
