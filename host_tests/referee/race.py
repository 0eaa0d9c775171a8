"""What the referees of Stress and Four Alike share: rounds that one player wins, heard line by line."""


class RaceJudge:
    """A subclass has an `on_<event>` per event that it knows, and `expect`, which sees each one first."""

    def __init__(self, match):
        self.seats = range(match["seats"])
        self.wins = list(match.get("carried", {}).get("wins", [0 for _ in self.seats]))
        assert len(self.wins) == match["seats"] and min(self.wins) >= 0, "impossible carried wins"
        self.playing = False
        self.t = 0

    def hear_all(self, lines):
        for line in lines:
            try:
                self.hear(line)
            except (AssertionError, LookupError, TypeError, ValueError) as error:
                raise AssertionError(f"{line}: {error!r}") from error

    def hear(self, line):
        event = line["event"]
        handler = getattr(self, "on_" + event, None)
        if handler is None:
            return
        assert line["t"] >= self.t, "time runs backwards"
        self.t = line["t"]
        assert self.playing == (event != "deal"), "a deal comes between rounds, and all else within one"
        self.expect(event, line)
        handler(line)

    def end_round(self, winners):
        for seat in winners:
            self.wins[seat] += 1
        self.playing = False
