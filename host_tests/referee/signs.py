"""The part of refereeing that both kinds of Gris share: the race to sign, letters, pigs and places."""


class SignReferee:
    """Each `on_EVENT` method judges one line. Other lines are skipped, as the record's format asks."""

    def __init__(self, heading):
        self.rules = heading["rules"]
        self.seats = heading["seats"]
        assert 3 <= self.seats <= 8, "Gris takes three to eight"
        carried = heading.get("carried", {})
        self.totals = list(carried.get("letters", [0] * self.seats))
        self.places = [place or None for place in carried.get("places", [0] * self.seats)]
        assert len(self.totals) == len(self.places) == self.seats, "carried scores for other seats"
        self.players = [seat for seat in range(self.seats) if self.totals[seat] < len("GRIS")]
        assert len(self.players) >= (2 if self.rules["play-on"] else self.seats), "the match was over"
        for seat, place in enumerate(self.places):
            assert not place if seat in self.players else place > len(self.players), "wrong carried places"
        self.rounds = 0
        self.playing = self.finished = False
        self.signers = []
        self.t = 0

    def judge(self, lines):
        for line in lines:
            rule = getattr(self, "on_" + line["event"], None)
            if not rule:
                continue
            try:
                assert line["t"] >= self.t, "time runs backwards"
                assert not self.finished, "the match is over"
                assert self.playing != (line["event"] == "deal"), "a deal in a round, or play outside one"
                self.t = line["t"]
                self.before(line)
                rule(line)
            except (AssertionError, LookupError, TypeError, ValueError) as error:
                raise AssertionError(f"{error!r} in {line}") from error

    def before(self, line):
        """Checks that hold for every line."""

    def open_round(self):
        self.rounds += 1
        self.playing = True
        self.signers = []
        self.first_sign_t = self.last_sign_t = None

    def losers(self):
        return 2 if self.rules["double"] and len(self.players) >= 4 else 1

    def unsigned(self):
        return [seat for seat in self.players if seat not in self.signers]

    def race_over(self):
        return bool(self.signers) and len(self.unsigned()) <= self.losers()

    def check_may_sign(self, seat):
        assert seat in self.unsigned(), "that seat is out, or has signed"
        assert not self.race_over() or self.t == self.last_sign_t, "the race was over"

    def take_sign(self, line):
        self.check_may_sign(line["seat"])
        if not self.signers:
            self.first_sign_t = self.t
        assert line["reaction_ms"] == self.t - self.first_sign_t, "wrong reaction time"
        self.signers.append(line["seat"])
        self.last_sign_t = self.t

    def race_result(self):
        return self.unsigned(), "last" if self.unsigned() else "tie"

    def close_round(self, line, letters, reason):
        assert (line["letters"], line["reason"]) == (letters, reason), f"expected {letters} for {reason}"
        self.playing = False
        for seat in letters:
            self.totals[seat] += 1
        new_pigs = [seat for seat in letters if self.totals[seat] == len("GRIS")]
        self.players = [seat for seat in self.players if seat not in new_pigs]
        for seat in new_pigs:
            self.places[seat] = len(self.players) + 1
        if new_pigs and (len(self.players) == 1 or not self.rules["play-on"]):
            self.finished = True
            for seat in self.players:
                self.places[seat] = 1
        assert line["totals"] == self.totals, "wrong totals"
        assert line["pigs"] == [seat for seat in range(self.seats) if seat not in self.players], "wrong pigs"
        assert line["places"] == self.places, "wrong places"
        assert line["finished"] == self.finished, "wrong end of match"
