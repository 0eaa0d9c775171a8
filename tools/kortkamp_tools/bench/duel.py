"""Plays Stress by screens and keys alone, and times presses."""

from collections.abc import Sequence
from functools import partial
from itertools import permutations
from random import Random
from typing import NamedTuple

from kortkamp.games.stress.rules import fits
from kortkamp.ui import keys
from kortkamp_tools.bench import copies
from kortkamp_tools.bench.figure import Race
from kortkamp_tools.bench.frames import first_to_arrive, position_of_first
from kortkamp_tools.bench.stage import Stage, key_for
from kortkamp_tools.bench.stress_table import Move, StressTable, verdict_of
from kortkamp_tools.bench.trials import Form, Outcome, Trial
from kortkamp_tools.common.errors import Failure

# The firmware takes an earlier press to be meant for the card underneath.
_LOOK_MS = 200
_POLL_MS = 3
_WATCH_MS = 400
_GIVE_UP_MS = 20_000
_HEARTBEAT_MS = 45  # presses are spread over at least the link's idle beat
_AWAKE_MS = 10  # for what fell due during a nap to be done with
_AFTER_A_CARD_MS = {Form.PAINTING: (10, 50), Form.ANY_MOMENT: (0, 400), Form.BUSY_RACE: (1, 9)}
# The rarest first.
_COPIES_PER_POSITION = {
    Form.BUSY_RACE: 32,
    Form.RACE: 20,
    Form.ANY_MOMENT: 10,
    Form.PAINTING: 6,
    Form.ALONE: 3,
}


class _Attempt(NamedTuple):
    trial: Trial
    delays_ms: dict[Move, float]  # in the order of the presses
    timed: Sequence[Move]


class Duel:
    """With `copying`, each position is also tried many times on copies of the stage, if it can be."""

    def __init__(self, stage: Stage, seed: int, seats: int = 2, copying: bool = False) -> None:
        self.stage = stage
        self.table = StressTable(stage, seats)
        self.position = 0  # board 0's, in the ring
        self._rng = Random(seed)
        self._copying = copying and copies.POSSIBLE
        self._wanted: list[Trial] = []
        self._outcomes: list[Outcome] = []
        self._waited = True
        self._moved_at = stage.now

    def start(self) -> None:
        self.stage.wait(1800)
        self.position = position_of_first(self.stage)
        self._press_ready()

    def play(self, trials: Sequence[Trial]) -> list[Outcome]:
        """Through as many rounds as it takes to make them all."""
        self._wanted, self._outcomes = list(trials), []
        self._moved_at = self.stage.now
        while self._wanted:
            if not self.step():
                self._press_ready()
        return self._outcomes

    def until_a_card_fits(self) -> None:
        self._moved_at = self.stage.now
        while not self.table.moves(hands := self._hands()):
            self._wait_for_cards()
            if [None] * 4 in hands:
                self._press_ready()

    def step(self) -> bool:
        """Make a move, or wait for one. False if a screen has no cards."""
        hands = self._hands()
        moves = [] if [None] * 4 in hands else self.table.moves(hands)
        if not moves or self.table.shows_a_verdict():
            self._waited |= not moves
            self._wait_for_cards()
            return [None] * 4 not in hands
        if self._waited:  # nobody has read a flip's cards sooner
            self._waited = False
            self.stage.wait(_LOOK_MS)
            return True
        self._rng.shuffle(moves)
        # A card that more players can follow brings the next race sooner.
        moves.sort(key=lambda move: -sum(any(_fits(card, move.card) for card in hand) for hand in hands))
        # A last card ends the round, and with it the screen that is timed. A board may lay two in a trial.
        timed = [move for move in moves if hands[move.board].count(None) < 2]
        choices = _choices(timed)
        forms = [form for form in _COPIES_PER_POSITION if choices[form] and self._take(form, 1, keep=True)]
        if forms:
            self.stage.wait(self._rng.uniform(0, _HEARTBEAT_MS))
            self.stage.run(_AWAKE_MS)
        if self._copying:
            self._try_on_copies(forms, choices)
            forms = [Form.ALONE] if timed else []
        if forms and (trials := self._take(forms[0], 1)):
            self._outcomes.append(self._make(self._attempt(trials[0], choices[forms[0]][0]), to_rest=True))
        else:
            self.stage.tap(moves[0].board, moves[0].key, self.stage.now)
            self.stage.wait(_LOOK_MS + 100)
        self._moved_at = self.stage.now
        return True

    def _hands(self) -> list[list[int | None]]:
        return [self.table.hand(board) for board in self.table.players]

    def _wait_for_cards(self) -> None:
        if self.stage.now - self._moved_at > _GIVE_UP_MS:
            raise Failure(f"no card could be played for {_GIVE_UP_MS // 1000} s")
        self.stage.wait(110)

    def _press_ready(self) -> None:
        """By OK, which does no harm if a round has just begun."""
        for board in range(len(self.stage.kinds)):
            self.stage.tap(board, key_for(self.stage.kinds[board], keys.OK), self.stage.now)
        self.stage.wait(700)

    def _take(self, form: Form, count: int, keep: bool = False) -> list[Trial]:
        trials = [trial for trial in self._wanted if trial.form == form][:count]
        for trial in [] if keep else trials:
            self._wanted.remove(trial)
        return trials

    def _try_on_copies(self, forms: list[Form], choices: dict[Form, list[Sequence[Move]]]) -> None:
        for form in forms:
            for trial in self._take(form, _COPIES_PER_POSITION[form]):
                attempt = self._attempt(trial, self._rng.choice(choices[form]))
                self._outcomes.append(copies.in_a_copy(partial(self._make, attempt)))
                self.stage.run(self._rng.uniform(1, 7))

    def _attempt(self, trial: Trial, moves: Sequence[Move]) -> _Attempt:
        racing = trial.form in (Form.RACE, Form.BUSY_RACE)
        pair = list(moves[-2:])[:: -1 if trial.leader else 1]
        timed = pair if racing else pair[-1:]
        start_ms = self._rng.uniform(*_AFTER_A_CARD_MS.get(trial.form, (0, 0)))
        delays_ms = {move: 0.0 for move in moves if move not in timed}
        delays_ms |= zip(timed, (start_ms, start_ms + trial.gap_ms), strict=False)
        return _Attempt(trial, delays_ms, timed)

    def _make(self, attempt: _Attempt, to_rest: bool = False) -> Outcome:
        """`to_rest` goes on until the next move can be made, and counts any later change to the pile."""
        stage, table = self.stage, self.table
        trial, delays_ms, moves = attempt
        for frames in stage.frames:
            frames.clear()
        start = stage.now
        for move, delay_ms in delays_ms.items():
            stage.tap(move.board, move.key, start + delay_ms, trial.bounce_ms)
        presses = {move: start + delays_ms[move] for move in moves}
        stage.run(max(presses.values()) - start)

        winner, pile, light_ms = self._watch(presses)
        if to_rest:
            stage.wait(_LOOK_MS)
        drawn = max(stage.painted(board, table.piles[board][pile], start)[-1] for board in table.players)
        race = None
        if len(moves) == 2:
            cards = [move.card for move in moves]
            by_arrival = first_to_arrive(stage, moves[0].board, moves[1].board, self.position, cards)
            race = Race(moves[0].board, winner.board, by_arrival)
        return Outcome(trial, light_ms, drawn - presses[winner], race)

    def _watch(self, presses: dict[Move, float]) -> tuple[Move, int, list[float]]:
        """Until one of the cards is whole on every screen, and each key has its light."""
        stage = self.stage
        landed = None
        while stage.now < max(presses.values()) + _WATCH_MS:
            stage.run(_POLL_MS)
            if landed := landed or self._landed(presses):
                lights = [
                    self._light_ms(move, time, move == landed[0])
                    for move, time in presses.items()
                    if self.table.lit[move.board]
                ]
                if all(lights):
                    return *landed, lights
        lacking = "no won-or-lost light followed" if landed else "no card was drawn after"
        raise Failure(f"{lacking} the legal presses {list(presses)}")

    def _landed(self, presses: dict[Move, float]) -> tuple[Move, int] | None:
        table, since = self.table, min(presses.values())
        for move in presses:
            for pile in move.piles:
                touched = all(self.stage.painted(at, table.piles[at][pile], since) for at in table.players)
                if touched and all(table.tops(board)[pile] == move.card for board in table.players):
                    return move, pile
        return None

    def _light_ms(self, move: Move, pressed_at: float, won: bool) -> float:
        """0 if it has not come."""
        frames = self.stage.lights(move.board, pressed_at)
        return next((time - pressed_at for time, shown in frames if verdict_of(shown[move.key]) == won), 0)


def _fits(card: int | None, top: int) -> bool:
    return card is not None and fits(card, top)


def _choices(moves: list[Move]) -> dict[Form, list[Sequence[Move]]]:
    """Pairs are of cards that fit one pile only, so that it does not matter which pile is marked."""
    plain = [move for move in moves if len(move.piles) == 1]
    pairs = [(one, other) for one, other in permutations(plain, 2) if one.board < other.board]
    rivals = [pair for pair in pairs if pair[0].piles == pair[1].piles]
    apart = [pair for pair in pairs if pair[0].piles != pair[1].piles]
    return {
        Form.ALONE: [(move,) for move in moves],
        Form.RACE: list(rivals),
        Form.BUSY_RACE: [
            (first, *pair)
            for pair in rivals
            for first in plain
            if first.piles != pair[0].piles and not any(fits(move.card, first.card) for move in pair)
        ],
        Form.PAINTING: list(apart),
        # By then the second player has seen the first card, and might be taken to mean that pile.
        Form.ANY_MOMENT: [pair for pair in apart if not fits(pair[0].card, pair[1].card)],
    }
