"""A referee for Stress records, written from the rules and sharing no code with the game."""

from collections import Counter

from host_tests.referee.race import RaceJudge

RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
GRACE_MS = 800
DOUBT_MS = 2
SHOUT_MS = 5000


def referee(lines):
    """Raise AssertionError unless `lines`, one match that may be cut short, are legal."""
    Judge(lines[0]).hear_all(lines[1:])


def step(card, top):
    """1 or -1 if `card` is next above or below `top`, otherwise 0."""
    if card is None or top is None:
        return 0
    return {1: 1, 12: -1}.get((RANKS.index(card[0]) - RANKS.index(top[0])) % 13, 0)


class Judge(RaceJudge):
    def __init__(self, match):
        assert match["event"] == "match" and match["game"] == "stress" and 2 <= match["seats"] <= 4
        self.rules = match["rules"]
        assert {"wins", "runs", "hidden", "time-limit", "handicap"} <= set(self.rules)
        super().__init__(match)
        self.run = None  # the play that a run could continue

    def expect(self, event, line):
        if self.run and not line.get("run"):
            assert not (self.run["length"] > 1 and self.run_goes_on()), "a run stopped short"
            self.run = None
        if event not in ("deal", "shout", "round") and not line.get("run"):
            assert self.out is None or self.t <= self.out[1] + self.doubt_ms(), "the round is over"
            assert self.out or self.limit is None or self.t < self.limit, "time is up"
            assert event == "flip" or self.flip_at is None or self.t < self.flip_at, "a flip is overdue"
            waiting = self.flip_at is not None or self.out or event == "countdown"
            assert waiting or not self.stuck(), "stuck with no countdown"

    def doubt_ms(self):
        return DOUBT_MS if self.out[0] == "play" else -1

    def fitting(self, card):
        return [pile for pile in self.seats if step(card, self.tops[pile])]

    def stuck(self):
        return not any(self.fitting(card) for hand in self.active for card in hand)

    def left(self, seat):
        return len(self.draw[seat]) + sum(card is not None for card in self.active[seat])

    def last_fitted(self, card, pile):
        """When `card` last stopped fitting `pile`, if within the allowance."""
        times = [t for t, top in self.covered[pile] if step(card, top) and self.t - t <= GRACE_MS]
        return max(times, default=None)

    def held(self, line):
        seat, slot = line["seat"], line["slot"]
        assert seat in self.seats and slot in range(4)
        assert line["card"] is not None and self.active[seat][slot] == line["card"], "not an active card"
        return seat, slot, line["card"]

    def pressed(self, line):
        seat, slot, card = self.held(line)
        assert self.t >= self.locked[seat], "locked out"
        assert not self.rules["hidden"] or self.turned[seat] == slot, "the card is face down"
        return seat, slot, card

    def take(self, seat, slot):
        card = self.active[seat][slot]
        self.active[seat][slot] = self.draw[seat].pop(0) if self.draw[seat] else None
        if self.turned[seat] == slot:
            self.turned[seat] = None
        return card

    def note_out(self, how):
        if self.out is None and any(self.left(seat) == 0 for seat in self.seats):
            self.out = (how, self.t)

    def run_goes_on(self):
        run = self.run
        hand = self.active[run["seat"]]
        top = self.tops[run["pile"]]
        return any(step(hand[slot], top) == run["step"] for slot in range(4) if slot not in run["slots"])

    def on_deal(self, line):
        assert max(self.wins) < self.rules["wins"], "the match is over"
        hands = line["hands"]
        shift = self.rules["handicap"]
        sizes = {2: [26 + shift, 26 - shift], 3: [34] * 3, 4: [26] * 4}[len(self.seats)]
        assert [len(hand) for hand in hands] == sizes, "wrong hand sizes"
        decks = Counter(DECK * (1 if len(self.seats) == 2 else 2))
        assert not Counter(card for hand in hands for card in hand) - decks, "cards that no deck has"
        self.active = [hand[:4] for hand in hands]
        self.draw = [hand[4:] for hand in hands]
        self.tops = [None for _ in self.seats]
        self.turned = [None for _ in self.seats]
        self.reset_for_flip()
        self.flip_at = self.started = line["flip_at"]
        assert self.flip_at == self.t + 3000, "the first countdown takes 3 s"
        self.limit = self.started + 1000 * self.rules["time-limit"] if self.rules["time-limit"] else None
        self.called = False
        self.out = None
        self.too_early = set()
        self.shouts = {}  # when, by seat
        self.playing = True

    def reset_for_flip(self):
        self.picks = [None for _ in self.seats]
        self.locked = [0 for _ in self.seats]
        self.misses = [0 for _ in self.seats]
        self.covered = [[] for _ in self.seats]
        self.moved = self.t

    def on_countdown(self, line):
        assert self.flip_at is None and not self.out, "no countdown can begin now"
        caller = line["caller"]
        self.called = caller is not None
        if self.called:
            assert caller in self.seats and self.t >= self.locked[caller], "cannot call"
            assert self.t - self.moved >= 10_000 and not self.stuck(), "called too early"
        else:
            assert self.stuck(), "someone has a legal card"
            assert self.t == self.moved, "the boards notice at once"
        self.flip_at = line["flip_at"]
        assert 1000 <= self.flip_at - self.t <= 5000

    def on_pick(self, line):
        seat, slot, _ = self.held(line)
        assert self.flip_at is not None and not self.draw[seat], "nothing to pick"
        self.picks[seat] = slot

    def on_flip(self, line):
        assert self.t == self.flip_at, "not the end of a countdown"
        assert line["called"] is self.called
        for seat in self.seats:
            if self.draw[seat]:
                self.tops[seat] = self.draw[seat].pop(0)
            else:
                first = next(slot for slot in range(4) if self.active[seat][slot])
                self.tops[seat] = self.take(seat, first if self.picks[seat] is None else self.picks[seat])
        assert line["cards"] == self.tops, f"expected {self.tops}"
        self.flip_at = None
        self.reset_for_flip()
        self.note_out("shout" if len(self.holding(0)) > 1 else "flip")

    def holding(self, cards):
        return [seat for seat in self.seats if self.left(seat) == cards]

    def on_early(self, line):
        assert self.flip_at is not None and self.flip_at - self.t <= 1000, "not a countdown's last second"
        assert line["seat"] in self.holding(1) and len(self.holding(1)) > 1, "no shout is coming"
        self.too_early.add(line["seat"])

    def on_shout(self, line):
        seat, (how, flipped_at) = line["seat"], self.out
        assert how == "shout" and seat in self.holding(0) and seat not in self.shouts, "nothing to shout for"
        assert 1000 * (seat in self.too_early) <= self.t - flipped_at < SHOUT_MS, "locked out, or too late"
        self.shouts[seat] = self.t
        assert self.t - min(self.shouts.values()) <= DOUBT_MS, "the round is over"

    def on_turn(self, line):
        seat, slot, _ = self.held(line)
        assert self.rules["hidden"] and self.turned[seat] != slot, "already face up"
        assert self.t >= self.locked[seat], "locked out"
        self.turned[seat] = slot

    def on_play(self, line):
        seat, slot, card = self.pressed(line)
        pile = line["pile"]
        assert self.flip_at is None, "during a countdown"
        assert pile in self.fitting(card), "does not fit"
        direction = step(card, self.tops[pile])
        if line.get("run"):
            run = self.run
            assert self.rules["runs"] and not self.rules["hidden"], "runs are off"
            assert [run[key] for key in ("seat", "pile", "t", "step")] == [seat, pile, self.t, direction]
            assert slot not in run["slots"], "a refill is no part of a run"
        else:
            self.run = {"seat": seat, "pile": pile, "t": self.t, "step": direction, "slots": [], "length": 0}
            self.covered[pile].append((self.t, self.tops[pile]))
        self.run["slots"].append(slot)
        self.run["length"] += 1
        self.tops[pile] = self.take(seat, slot)
        self.misses[seat] = 0
        self.moved = self.t
        self.note_out("play")

    def on_lost(self, line):
        _, _, card = self.pressed(line)
        pile = line["pile"]
        assert pile in self.seats and pile not in self.fitting(card), "the card still fits"
        covered = self.last_fitted(card, pile)
        assert covered is not None, "there was no race"
        assert line["by_ms"] == self.t - covered, "wrong margin"

    def on_miss(self, line):
        seat, _, card = self.pressed(line)
        assert self.flip_at is None, "during a countdown"
        assert not self.fitting(card), "the card fits"
        assert all(self.last_fitted(card, pile) is None for pile in self.seats), "it only lost a race"
        assert line["lock_ms"] == min(4000, 1000 * 2 ** self.misses[seat]), "wrong lock-out"
        self.misses[seat] += 1
        self.locked[seat] = self.t + line["lock_ms"]

    def on_hint(self, line):
        assert self.flip_at is None and self.t == self.moved + 5000

    def on_stall(self, line):
        assert self.flip_at is None and self.t == self.moved + 10_000

    def on_round(self, line):
        reason, at = self.out or ("time", self.limit)
        assert at is not None, "nobody is out"
        assert line["reason"] == reason
        at = min(self.shouts.values(), default=at)
        wait_ms = DOUBT_MS + 1 if reason == "play" or self.shouts else SHOUT_MS * (reason == "shout")
        assert self.t == at + wait_ms, "the result is early or late"
        assert self.flip_at is None or self.flip_at >= self.t, "a flip is overdue"
        fewest = min(map(self.left, self.seats))
        leaders = [seat for seat in self.seats if self.left(seat) == fewest]
        assert line["leaders"] == leaders and line["length_ms"] == at - self.started
        first = list(self.shouts) if reason == "shout" else leaders
        assert line["winners"] == (first if len(first) == 1 else []), "wrong winner"
        self.end_round(line["winners"])
