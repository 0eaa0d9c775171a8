"""The rows on how soon a press is answered."""

from dataclasses import replace

from kortkamp_tools.bench import figure, menus, trials
from kortkamp_tools.bench.duel import Duel
from kortkamp_tools.bench.fairness import EARLIER
from kortkamp_tools.bench.figure import Figure, count
from kortkamp_tools.bench.pairs import emulated_pair
from kortkamp_tools.bench.party import SEATS, Party
from kortkamp_tools.bench.stage import SimulatedStage, Stage
from kortkamp_tools.bench.trials import Form, drawings, having, lights, verdicts
from kortkamp_tools.sim.world import World

DRAWN = "Press to the card drawn on both screens"
_LIGHT = "Press to the won-or-lost light"
_FRAME_MS = 16.7
# The emulator reads flash at no cost. With a real chip's cache misses, the game is about this much slower.
_CACHE_MISSES = 1.4


def _macropads(stage: Stage, where: str, scale: float) -> list[Figure]:
    duel = Duel(stage, 1, copying=True)
    duel.start()
    found = duel.play(
        trials.alone(count(200, scale))
        + trials.after_a_card(count(100, scale), Form.PAINTING)
        + trials.after_a_card(count(200, scale), Form.ANY_MOMENT)
        + trials.races(count(100, scale), (2, 1))
    )
    alone, painting = having(found, form=Form.ALONE), having(found, form=Form.PAINTING)
    races, any_moment = having(found, form=Form.RACE), having(found, form=Form.ANY_MOMENT)
    delays = (
        (_LIGHT, lights(alone), 10),
        (f"{_LIGHT} in a race", lights(races), _FRAME_MS),
        (f"{_LIGHT} while the boards paint", lights(painting), _FRAME_MS),
        (DRAWN, drawings(alone), _FRAME_MS),
        (f"{DRAWN} after a race", drawings(races), 25),
    )
    tails = (
        (f"{_LIGHT} at any moment", lights(any_moment), 10, _FRAME_MS),
        (f"{DRAWN} at any moment", drawings(any_moment), _FRAME_MS, 25),
    )
    return [
        *(figure.delay(name, where, samples, target / _CACHE_MISSES) for name, samples, target in delays),
        *(
            figure.delay(name, where, samples, target / _CACHE_MISSES, worst / _CACHE_MISSES)
            for name, samples, target, worst in tails
        ),
        figure.races(f"{EARLIER}, 2 ms apart", where, verdicts(having(found, gap_ms=2))),
        figure.races(f"{EARLIER}, 1 ms apart", where, verdicts(having(found, gap_ms=1)), least=0.9),
    ]


def _colour_boards(stage: Stage, where: str, limit_ms: float, scale: float) -> list[Figure]:
    duel = Duel(stage, 1, copying=True)
    duel.start()
    drawn_ms = drawings(duel.play(trials.alone(count(200, scale))))
    return [figure.delay(DRAWN, where, drawn_ms, limit_ms)]


def macropads(scale: float) -> list[Figure]:
    return _macropads(emulated_pair("macropad"), "two emulated MacroPads", scale)


def picos(scale: float) -> list[Figure]:
    return _colour_boards(emulated_pair("pico"), "two emulated Picos", _FRAME_MS, scale)


def pico_lcds(scale: float) -> list[Figure]:
    return _colour_boards(emulated_pair("pico-lcd"), "two emulated Pico-LCDs", 25, scale)


def pages(kind: str, scale: float) -> list[Figure]:
    return menus.walk(emulated_pair(kind), f"two emulated boards: {kind}", scale)


def calibration(scale: float) -> list[Figure]:
    """The three duels above on simulated boards, to set beside them."""

    def pair(kind: str) -> Stage:
        return SimulatedStage(World([kind] * 2, 1))

    figures = _macropads(pair("macropad"), "two simulated MacroPads", scale)
    figures += _colour_boards(pair("pico"), "two simulated Picos", _FRAME_MS, scale)
    figures += _colour_boards(pair("pico-lcd"), "two simulated Pico-LCDs", 25, scale)
    return [replace(found, target="for calibration", met=None) for found in figures]


def ring(scale: float) -> list[Figure]:
    where = "simulated ring of eight MacroPads"
    duel = Duel(SimulatedStage(World(["macropad"] * SEATS, 1)), 1, seats=4)
    duel.start()
    stress = duel.play(trials.alone(count(200, scale)))
    party = Party(["macropad"] * SEATS, 1)
    # Passes are cheap, and the 95th percentile of only twenty would be their second worst.
    passes = [party.time_a_pass(at % SEATS) for at in range(max(100, count(200, scale)))]
    bursts = [verdict_ms for one in passes for verdict_ms in one.burst_ms]
    return [
        figure.delay("Stress for four: press to verdict", where, lights(stress), 25),
        figure.delay("Stress for four: press to drawn for all four", where, drawings(stress), 40),
        figure.delay("Gris for eight: press to verdict", where, [one.verdict_ms for one in passes], 25),
        figure.delay(
            "Gris for eight: last pick to new hands drawn everywhere",
            where,
            [one.drawn_ms for one in passes],
            40,
        ),
        figure.delay(
            "Gris for eight: seven presses within 50 ms, each to its verdict", where, bursts, None, 40
        ),
    ]
