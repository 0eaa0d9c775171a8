"""One seed: an evening. Its first match meets a storm of faults; then boards come and go for two more."""

from collections.abc import Callable
from copy import deepcopy
from random import Random

from kortkamp.link.ring import MAX_BOARDS
from kortkamp.match.setup import GAME_ROW, SEATS_ROW, Setup
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.faults.clocks import loosen_clocks
from kortkamp_tools.faults.comings import Comings
from kortkamp_tools.faults.ledger import Ledger
from kortkamp_tools.faults.mischief import Mischief
from kortkamp_tools.faults.party import HEAL_MS, Party
from kortkamp_tools.faults.witness import Broken, Witness
from kortkamp_tools.saves import introduced_nvm
from kortkamp_tools.sim.graphics import blind
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.models import MODELS
from kortkamp_tools.sim.player import Player
from kortkamp_tools.sim.world import World

_HARD = 2
_STORM_MS = 9000
_LATER_MATCHES = 2
_NEVER_ENOUGH = 99


def _setup(rng: Random) -> Setup:
    setup = Setup(rng.randrange(len(catalog.GAMES)), _HARD)
    fewest, _, most = catalog.SEATS[setup.kind]
    setup.seats = rng.randint(fewest, most)
    for name, _, low, high, _, _ in catalog.RULES[setup.kind]:
        setup.rules[name] = rng.randint(low, high)
    # Short matches leave time for many seeds.
    short = {"wins": 1, "time-limit": rng.choice((0, 8, 15)), "tempo": rng.choice((0, 2, 5))}
    if setup.seats > 4:
        short["play-on"] = 0
    setup.rules.update({name: value for name, value in short.items() if name in setup.rules})
    return setup


class Trial:
    def __init__(self, seed: int, log: Callable[[str], object] = len) -> None:
        self._rng = rng = Random(seed)
        self._setup = setup = _setup(rng)
        count = setup.seats if rng.random() < 0.6 else rng.randint(1, setup.seats)
        # One slow board keeps a whole ring slow, so half of the evenings have none but perhaps the guest.
        fast = [kind for kind, model in MODELS.items() if model.board.fast_link]
        kinds = rng.choices(rng.choice((fast, list(MODELS))), k=count) + [rng.choice(list(MODELS))]
        self.about = f"{catalog.GAMES[setup.kind]}, {setup.seats} seats on {count} boards, {setup.rules}"
        self._world = world = World(kinds, seed, setup, names="ABCDEFGHI", ppm=200)
        if rng.random() < 0.15:
            self.about += ", with chips that share an id"
            for twin in rng.sample(world.boards, rng.randint(2, count + 1)):
                twin.uid = bytes(8)
                twin.nvm.preset(introduced_nvm())
                twin.power_on(0, uptime_ms=rng.uniform(1500, 60_000))
                twin.table.setup = deepcopy(setup)
        self.about += loosen_clocks(world, seed)
        # A generator of its own, so that saving changes nothing else about a seed's evening.
        self.ledger = Ledger(world, Random(f"{seed} saves"))
        self._guest = world.boards[-1]
        self._guest.power_off()
        self._away: Handheld | None = None  # unplugged, with whatever it held then
        self._witness = Witness()
        self._mischief = Mischief(world, rng, self._witness, self.ledger, self._guest)
        self._party = Party(world, rng, self._witness, self._mischief, log)
        self._members = self._mischief.members
        for board in world.boards:
            self._witness.watch(board)
        self._players = [Player(world, board, _HARD, count) for board in self._members]

    @property
    def races(self) -> int:
        """How many presses were judged against another board's that was close to them."""
        return len(self._witness.stopwatch.races)

    def run(self) -> None:
        """Raises Broken, or whatever the firmware raised."""
        with blind():
            self._stormy_match()
            self._see_off_the_guest()
            for _ in range(_LATER_MATCHES):
                self._interval()
                self._deal()
                self._later_match()
            self._change_seats()
            self._party.leave()
            self._keeping_the_menu(self._welcome_back)
            self.ledger.check()

    def _stormy_match(self) -> None:
        party, members = self._party, self._members
        party.require(party.seated, 5000, "the match did not start")
        for player in self._players:
            player.company = _NEVER_ENOUGH
        match_id, seats = members[0].table.match_id, party.seats()
        self._world.run(self._rng.uniform(0, 5000))
        self._storm(self._mischief.kinds, _STORM_MS)
        held = {board.table.match_id for board in members}
        if match_id in self._witness.ended - held and held == {self._guest.table.match_id}:
            return  # it ended during the faults, and its boards now wait for the guest's to end
        self._check_seats(match_id, seats)
        if self._rng.random() < 0.25 and not self._setup.real_cards() and self._wander_off():
            party.seat_bots(by_keys=self._rng.random() < 0.3)
        party.finish()

    def _storm(self, faults: list[Callable[[], float]], length_ms: float) -> None:
        world = self._world
        end = calm_at = world.now + length_ms
        while world.now < end:
            fault = self._rng.choice(faults)
            duration_ms = fault()
            self._party.say(f"{fault.__name__} for {duration_ms:.0f} ms")
            calm_at = max(calm_at, world.now + duration_ms)
            world.run(min(self._rng.expovariate(1 / 1200), end + 1 - world.now))
        # A short fault is noticed only after it has passed.
        world.run(max(0, calm_at - world.now) + 350)
        self._party.require(
            self._party.seated,
            HEAL_MS - 350,
            "the boards were not back in their seats 2 s after the last fault",
        )

    def _check_seats(self, match_id: int, seats: list[list[int]]) -> None:
        if (self._members[0].table.match_id, self._party.seats()) != (match_id, seats):
            raise Broken("a board came back to another match, or to another seat")

    def _see_off_the_guest(self) -> None:
        self._guest.power_off()
        if self._guest in self._mischief.ring:
            self._party.unplug(self._guest)
        self._players.append(Player(self._world, self._guest, _HARD, _NEVER_ENOUGH))

    def _wander_off(self) -> bool:
        if self._away or len(self._members) < 2:
            return False
        self._away = self._rng.choice(self._members)
        self._party.unplug(self._away)
        return True

    def _welcome_back(self) -> None:
        if self._away:
            self._party.plug_in(self._away)
            self._away = None

    def _change_seats(self) -> None:
        comings = Comings(self._world, self._rng, self._party)
        if self._members[0].table.live() and comings.go_on_without_the_missing():
            self._welcome_back()
            self._bring_a_fresh_board()
            comings.come_and_go()

    def _interval(self) -> None:
        """A rematch, or a change of game in the menu; and a change of company."""
        party, table = self._party, self._members[0].table
        if table.live() or not table.contest or self._rng.random() < 0.8:
            party.leave()
            # Stress is the game of races.
            kind = self._rng.choice((0, *range(len(catalog.GAMES))))
            party.adjust(GAME_ROW, kind - self._members[0].table.setup.kind)
            party.adjust(SEATS_ROW, self._rng.randint(-1, 2))
        changes = (self._welcome_back, self._wander_off, self._restart_one, self._bring_a_fresh_board)
        for change in self._rng.sample(changes, 2):
            self._keeping_the_menu(change)

    def _keeping_the_menu(self, change: Callable[[], object]) -> None:
        """Or the result or the match, if that is what they have before them."""
        table = self._members[0].table
        before = (table.match_id, deepcopy(vars(table.setup)))
        change()
        if any((board.table.match_id, vars(board.table.setup)) != before for board in self._members):
            raise Broken(f"a change of company replaced what was on the table: {before}")

    def _restart_one(self) -> None:
        if len(self._members) > 1:
            board = self._rng.choice(self._members)
            self._party.say("restarts", board)
            self.ledger.switch_off(board)
            self._party.switch_on(board)
            self._party.require(self._party.together, HEAL_MS, "a restarted board did not join the others")

    def _bring_a_fresh_board(self) -> None:
        if not self._guest.powered and len(self._world.boards) <= MAX_BOARDS:
            self._party.switch_on(self._guest)
            self._party.plug_in(self._guest)

    def _deal(self) -> None:
        """Everyone presses ready. The cables may drop just as the last one does."""
        world, party, members = self._world, self._party, self._members
        *others, last = self._rng.sample(members, len(members))
        if others and self._rng.random() < 0.3:
            self._get_ready(others)
            drop_ms = self._rng.uniform(330, 800)
            last.tap(world.now + self._rng.uniform(0, drop_ms), last.front.meanings.index(keys.GO))
            party.drop_cables(drop_ms)
        for _ in range(20):  # a question can come between the menu and the deal
            if not any(board.table.live() for board in members):
                self._get_ready(members)
        party.require(lambda: party.seated() and last.table.live(), HEAL_MS, "the next match did not start")
        party.say(f"{catalog.GAMES[last.table.setup.kind]} is dealt to {len(members)} boards")
        if sum(map(bool, party.seats())) != min(len(members), last.game.seats):
            raise Broken("a bot was given the seat of a friend")

    def _get_ready(self, boards: list[Handheld]) -> None:
        for board in boards:
            if not board.table.ready >> board.node.board & 1:
                board.tap(self._world.now, board.front.meanings.index(keys.GO))
        self._world.run(250)

    def _later_match(self) -> None:
        """It is cut short, unless it is one that can be hurried to its end."""
        party, mischief, rng = self._party, self._mischief, self._rng
        table = self._members[0].table
        match_id, seats, kind = table.match_id, party.seats(), table.setup.kind
        self._world.run(rng.uniform(0, 500) if kind else 3000)
        faults = [fault for fault in mischief.kinds if fault != mischief.guest_joins]
        self._storm(faults if kind else [mischief.race], 1)
        self._check_seats(match_id, seats)
        if self._away and rng.random() < 0.5:
            self._keeping_the_menu(self._welcome_back)
        elif rng.random() < 0.6 and self._wander_off():
            if table.setup.real_cards() or rng.random() < 0.5:
                return
            party.seat_bots(by_keys=False)
        if catalog.GAMES[kind].startswith("gris") and rng.random() < 0.3:
            party.finish()
