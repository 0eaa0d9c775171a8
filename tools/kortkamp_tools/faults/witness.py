"""Watches every board all through a run, for anything that no fault may cause."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from kortkamp.match.table import LEAVE, LINKED, READY, Table
from kortkamp.rules import catalog
from kortkamp.rules.game import Game
from kortkamp_tools.faults.stopwatch import TOLERANCE_MS, Stopwatch
from kortkamp_tools.sim.handheld import Action, Handheld

Event = tuple[int, str, int, int, int]


class Broken(AssertionError):
    """A promise that the firmware did not keep."""


def _check_carried(table: Table, old: Game, old_players: list[tuple[int, str]], new: Game) -> None:
    """Those who stay keep their scores, and no bot is added while the rest are enough."""

    def scores(game: Game, players: list[tuple[int, str]]) -> dict[tuple[int, int], str]:
        real = table.setup.real_cards()
        return {
            (who[0], real and game.colour(at)): game.score(at) for at, who in enumerate(players) if who[0]
        }

    before, after = scores(old, old_players), scores(new, table.players)
    if any(after.get(person, score) != score for person, score in before.items()):
        raise Broken(f"a change of seats turned the scores {before} into {after}")
    fewest = catalog.SEATS[table.setup.kind][0]
    if new.bots.bit_count() > old.bots.bit_count() and new.seats > fewest and not new.out():
        raise Broken("a bot took the seat of one who left")


class Witness:
    def __init__(self) -> None:
        # By match and place in it: the event, and the apps that applied it.
        self._verdicts: dict[tuple[int, int], tuple[Event, list[tuple[Handheld, object]]]] = {}
        self.ended: set[int] = set()  # match ids
        self._pressed: Counter[tuple[int, ...]] = Counter()
        self._applied: WeakKeyDictionary[Table, Counter[tuple[int, ...]]] = WeakKeyDictionary()
        self._boards: list[Handheld] = []
        self._seen_to_end: defaultdict[Handheld, set[int]] = defaultdict(set)  # since it was switched on
        self.stopwatch = Stopwatch()

    def watch(self, board: Handheld) -> None:
        self._boards.append(board)
        board.listeners.append(partial(self._hear, board))
        self.stopwatch.attach(board)
        board.action_listeners.append(partial(self._count_press, board))
        self.restarted(board)

    def restarted(self, board: Handheld) -> None:
        self._seen_to_end[board].clear()
        board.node.sequencer.apply = self._checked(Table.apply)

    def _count_press(self, board: Handheld, action: Action) -> None:
        _, _, seat, _, verb, a, b = action
        self._pressed[board.node.me[0], seat, verb, a, b] += 1

    def _checked(self, apply: Callable[..., None]) -> Callable[..., None]:
        """Table.apply, failing on a move that nobody made or is out of turn, and on a match's return."""

        def checked_apply(table: Table, time_ms: int, board: int, seat: int, epoch: int, *move: int) -> None:
            if move[0] < READY:
                press = (table.boards[board][0], seat, *move)
                applied = self._applied.setdefault(table, Counter())
                applied[press] += 1
                if applied[press] > self._pressed[press]:
                    raise Broken(f"a move was applied that nobody made: {press}")
                if table.origin_ms is not None:
                    self._judge_order(table, (press[0], time_ms, *press[1:]))
            match_id, whole = table.match_id, not table.missing
            contest, players = table.contest, table.players
            apply(table, time_ms, board, seat, epoch, *move)
            if contest and table.contest and table.contest is not contest and not contest.game.finished:
                _check_carried(table, contest.game, players, table.contest.game)
            if move[0] in (LEAVE, LINKED):
                (holder,) = [other for other in self._boards if other.table is table]
                if move[0] == LEAVE and whole and not table.contest:
                    self._seen_to_end[holder].add(match_id)
                if table.live() and table.match_id in self._seen_to_end[holder]:
                    raise Broken(f"match {table.match_id} had ended, and came back")

        return checked_apply

    def _judge_order(self, table: Table, press: tuple[int, ...]) -> None:
        late_ms = self.stopwatch.overtaken_ms(table, press)
        if late_ms > TOLERANCE_MS:
            raise Broken(f"the press {press} lost to one that was made {late_ms:.1f} ms later")

    def _hear(self, board: Handheld, event: str, seat: int, a: int, b: int) -> None:
        table = board.table
        heard = (board.game.now, event, seat, a, b)
        if board.game.finished:
            self.ended.add(table.match_id)
            self._seen_to_end[board] |= {table.match_id, table.parent_id}
        if board.node.slow_link():
            raise Broken("a ring with no slow wire was called slow")
        place = (table.match_id, table.events)
        earlier, apps = self._verdicts.get(place, (heard, []))
        if earlier != heard:
            # Only a verdict that lived on nothing but boards that have since lost power can be lost.
            if any(other.powered and other.app is app for other, app in apps):
                raise Broken(f"the verdict {earlier} was reversed, by {heard}")
            apps = []
        self._verdicts[place] = (heard, [*apps, (board, board.app)])
