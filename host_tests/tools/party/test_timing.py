"""Who was first, over Wi-Fi."""

import pytest

from host_tests.tools.party.guests import deal, gather, on_the_table, seated, sent
from kortkamp.games.stress.rules import fits
from kortkamp_tools.bench import phones as bench
from kortkamp_tools.party.rehearsal import SimulatedPhone
from kortkamp_tools.party.timing import MOST_LAG_MS, Timing


def test_the_earlier_press_wins_over_jitter_thanks_to_the_lag(monkeypatch):
    assert all(figure.met for figure in bench.fairness(0.03))
    monkeypatch.setattr(Timing, "lag_ms", 0)
    races = bench.Races(boards=0, phones=3, jitter_ms=50)
    assert not all(races.race(*races.players[:2], 5)[0] for _ in range(15))


@pytest.mark.parametrize(("jitter_ms", "fair"), [(0, True), (50, True), (140, True), (260, False)])
def test_the_lag_follows_the_jitter_and_too_much_is_said(jitter_ms, fair):
    party, _ = gather(["Anna"])
    phone = SimulatedPhone(party.room, "Bo", jitter_ms)
    party.run(25_000)
    assert 0 <= phone.node.lag_ms - min(jitter_ms, MOST_LAG_MS) <= 20
    assert on_the_table(party)["people"][1]["state"] == ("" if fair else "poor")
    assert seated(party) == ["Anna", "Bo"]


def measured(trip_ms=10):
    """A phone whose clock is 7 s ahead."""
    timing = Timing()
    for at in range(0, 3000, 100):
        timing.note(at, 7000 + at + trip_ms, at + 2 * trip_ms)
    return timing


def test_a_press_is_dated_neither_further_back_than_the_lag_nor_ahead():
    assert Timing().date(-1e9, -1e9, 500) == (500, 0)
    assert measured().lag_ms == 16
    assert [measured().date(7000 + at, 7000 + at, 5000) for at in (4900, 4990, 1e9)] == [
        (4984, 84),
        (4990, 0),
        (5000, 0),
    ]


@pytest.mark.parametrize("touched", [0, 11_000, 11_900, 12_500])
def test_a_touch_with_a_stale_stamp_gains_nothing(touched):
    timing = measured(trip_ms=5)
    for at in range(3000, 4000, 100):
        timing.note(at, 7000 + at + 5, at + 120)
    assert timing.lag_ms > 100
    assert timing.date(touched, 11_995, 5000) == (4995, 0)
    assert timing.date(11_975, 11_995, 5000) == (4975, 0)


def test_a_page_whose_clock_runs_backwards_is_not_believed():
    assert measured().date(8000, 8000, 5000) == (5000, 0)


def test_the_lag_widens_after_a_late_press_and_then_narrows():
    timing = measured()
    timing.date(11_900, 11_900, 5000)
    assert timing.lag_ms == 106 and timing.fair
    timing.note(70_000, 77_010, 70_020)
    assert timing.lag_ms == 16


def contested_card(game):
    """A slot of each seat's whose cards fit the same pile, and no other."""

    def piles(card):
        return [pile for pile, top in enumerate(game.tops) if fits(card, top)]

    for first, one in enumerate(game.hand(0)):
        for second, other in enumerate(game.hand(1)):
            if len(piles(one)) == 1 and piles(one) == piles(other) and not fits(one, other):
                return first, second
    return None


@pytest.mark.parametrize(("lead_ms", "told"), [(30, True), (-30, False)])
def test_a_race_that_the_wifi_decided_says_so(lead_ms, told):
    party, (anna, bo) = gather(["Anna", "Bo"], **{"time-limit": 120})
    deal(party, [anna, bo])
    game = anna.game
    while game.flip_at or not contested_card(game):
        anna.touch(party.room.now, "call", None)
        party.run(500)
    party.run(500)
    first, second = contested_card(game)
    now = party.room.now
    anna.hold_up(now + 250)
    anna.touch(now + 50, "lay", first)
    bo.touch(now + 50 + lead_ms, "lay", second)
    party.run(600)
    assert game.races == [0, 1] and anna.node.lag_ms > 150
    assert (
        sent(anna)["banner"] == {"text": "The Wi-Fi cost you that race. The table now waits longer for you."}
    ) is told
    assert not sent(bo)["banner"]
    assert party.run_until(lambda: not game.playing, 120_000)
    party.run(500)
    assert on_the_table(party)["finish"]["wifi"] is told
