"""The rows on whether the earlier press wins."""

from itertools import permutations

from kortkamp_tools.bench import figure, trials
from kortkamp_tools.bench.bounce import presses_per_tap
from kortkamp_tools.bench.duel import Duel
from kortkamp_tools.bench.figure import Figure, Race, count
from kortkamp_tools.bench.pairs import emulated_pair
from kortkamp_tools.bench.party import SEATS, Party
from kortkamp_tools.bench.stage import SimulatedStage
from kortkamp_tools.bench.trials import lights, verdicts
from kortkamp_tools.sim.world import World

EARLIER = "The earlier press wins"
_MIXED = ("macropad", "pybadge", "pico") * 2 + ("macropad", "pybadge")
_POWER_ONS = 10


def bounce(scale: float) -> list[Figure]:
    where = "two emulated MacroPads"
    duel = Duel(emulated_pair("macropad"), 1, copying=True)
    duel.start()
    races = verdicts(duel.play(trials.races(count(50, scale), [5], bounce_ms=2)))
    presses = presses_per_tap(duel, count(100, scale), bounce_ms=5)
    once = presses.count(1)
    return [
        figure.races(f"{EARLIER}, 5 ms apart with 2 ms of bounce", where, races),
        Figure(
            "One press per press, with 5 ms of bounce on closing and on opening",
            where,
            "always",
            f"{once} of {len(presses)}",
            once == len(presses),
            {"once": once, "taps": len(presses)},
        ),
    ]


def relay(scale: float) -> list[Figure]:
    from kortkamp_tools.bench.usb import RelayedStage

    where = "two emulated MacroPads through the relay"
    duel = Duel(RelayedStage(["macropad"] * 2), 1, copying=True)
    duel.start()
    found = duel.play(trials.races(count(20, scale), [3]))
    won, races = sum(race.winner == race.earlier for race in verdicts(found)), len(found)
    values: dict[str, float] = {"won": won, "races": races}
    return [
        Figure(f"{EARLIER}, 3 ms apart", where, "always", f"{won} of {races}", won == races, values),
        figure.delay("Press to the won-or-lost light in a race", where, lights(found), None),
    ]


def drift(scale: float) -> list[Figure]:
    party = Party(_MIXED, 1, ppm=200)
    pairs = list(permutations(range(SEATS), 2))
    outcomes: list[Race] = []
    while party.world.now < 3_600_000 * scale:
        outcomes.append(party.race(*pairs[len(outcomes) % len(pairs)], gap_ms=5))
        party.world.run(1000)
    where = f"simulated ring of eight, mixed boards, clocks 200 ppm out for {60 * scale:g} min"
    return [figure.races(f"{EARLIER}, 5 ms apart, any two seats", where, outcomes)]


def _gaps(scale: float) -> list[list[float]]:
    """Evenly spread, so that only the boards decide the share. Each is used both ways round."""
    total = count(1000, scale)
    return [
        [20 * (at + 0.5) / total for at in range(first, total, _POWER_ONS)] for first in range(_POWER_ONS)
    ]


def duel_share(scale: float) -> list[Figure]:
    outcomes = []
    for seed, gaps in enumerate(_gaps(scale)):
        duel = Duel(SimulatedStage(World(["macropad"] * 2, seed)), seed, copying=True)
        duel.start()
        outcomes += verdicts(duel.play(trials.races(2, gaps, [trials.Form.RACE])))
    return [figure.share("two simulated MacroPads, seat 0", outcomes, 0)]


def ring_share(scale: float) -> list[Figure]:
    outcomes: dict[tuple[int, int], list[Race]] = {(0, 1): [], (2, 6): [], (7, 4): []}
    for seed, gaps in enumerate(_gaps(scale)):
        party = Party(_MIXED, seed, ppm=200)
        for gap_ms in gaps:
            for (one, other), races in outcomes.items():
                races += (party.race(one, other, gap_ms), party.race(other, one, gap_ms))
    return [
        figure.share(f"simulated ring of eight, mixed boards, seat {one} against {other}", races, one)
        for (one, other), races in outcomes.items()
    ]
