"""A walk through every screen. It goes by the keys, but sets up positions that play rarely reaches."""

from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.games.firelike import controls as firelike
from kortkamp.games.stress import controls as stress
from kortkamp.games.stress.lessons import LESSONS
from kortkamp.link import ring
from kortkamp.match.setup import STAYS_ROW
from kortkamp.rules import catalog, signs
from kortkamp.rules.game import NONE
from kortkamp.saved import FIELDS
from kortkamp.ui import keys
from kortkamp_tools.sim.player import Player

# Eight letters each, and wider than any real name.
NAMES = ["Wæmmæmwm", "MÅWØMWÆM"] * 5


class Tour:
    def __init__(self, inspector, language):
        self.inspector = inspector
        self.language = language

    def boards(self, count=1, **options):
        kinds = [self.inspector.kind] * count
        return switch_on(
            *kinds, watch=self.inspector.watch, language=self.language, **{"names": NAMES} | options
        )

    def match(self, game, seats=None, **rules):
        """One board, whose rivals stand still but have long names."""
        (user,) = self.boards(setup=setup_for(game, seats, **rules))
        start(user)
        table = user.board.table
        table.contest.bots.clear()
        for seat in range(1, min(len(table.players), 7)):
            table.players[seat] = (seat, NAMES[seat])
        user.front.base.__init__(user.front, user.front.base.place)
        return user

    def stage(self, user, wait_ms=300, **fields):
        vars(user.board.game).update(fields)
        user.board.table.changes += 1
        user.wait(wait_ms)

    def end_round(self, user, finish, *arguments, **fields):
        vars(user.board.game).update(fields)
        user.world.after(0, lambda: getattr(user.board.game, finish)(*arguments))
        user.wait(1500)

    def walk(self):
        for name in vars(Tour):
            if name.startswith("see_"):
                getattr(self, name)()

    def see_lobby(self):
        for game in catalog.GAMES:
            (user,) = self.boards(setup=setup_for(game))
            for name in user.rows():
                user.move_to(name)
                if name.isdigit() and name != "0":
                    user.press(keys.RIGHT, keys.RIGHT, keys.LEFT, keys.LEFT)
            user.wait(3000)
            user.choose("howto")
            while user.on == "HowTo":
                user.press(keys.RIGHT)
                user.reads()
            user.choose("seats")
            user.press(keys.BACK)
            user.choose("0")
        widest = setup_for("stress", wins=99, time_limit=3600, handicap=-10)
        (user,) = self.boards(setup=widest, names=[""])
        user.move_to("7")
        user.press(keys.LEFT)

    def see_full_ring(self):
        users = self.boards(8)
        for user in users[:7]:
            user.press(keys.GO)
        users[7].choose("seats")
        users[7].press(keys.BACK, keys.GO)
        users[7].wait(300)
        world = users[0].world
        users[0].pause()
        users[0].choose("leave", "yes")
        world.connect(world.boards[:3], world.boards[3:])
        world.run(1500)

    def see_pages(self):
        (user,) = self.boards()
        for best in (False, True):
            for name, _, _, highest in FIELDS[6:] * best:
                user.front.saved.set(name, highest)
            user.choose("records")
            user.press(keys.UP, keys.BACK)
        user.choose("settings", *["mute"] * user.front.has_speaker, "selftest", "keys")
        user.tap(0)
        user.wait(6500)
        user.choose("keys")
        user.tap(*range(user.board.model.keys), gap_ms=60)
        if user.front.has_knob:
            user.turn(1)
            user.turn(-1)
        user.wait(1500)
        for test in ["lights"] * user.front.has_lights + ["screen"]:
            user.choose(test)
            user.wait(3000)
            user.press(keys.BACK)

    def see_cable_test(self):
        user, other = self.boards(2)
        user.choose("seats")
        user.press(keys.BACK)
        user.choose("settings", "selftest")
        user.board.wire.deliver = None
        user.wait(1200)
        user.world.connect([user.board])
        user.wait(1200)

    def see_slow_link(self):
        user, _ = self.boards(2)
        user.board.wire.delay_ms = 16
        user.board.node.ring.restart()
        user.wait(5000)

    def see_practice(self):
        (user,) = self.boards()
        user.choose("practice")
        user.press(keys.GO)
        cards = stress.GRID_KEYS if user.front.grid else stress.PAD_KEYS
        # A wrong way, then the right one. None waits for the flip.
        ways = ((), (1,)), ((0,), (3, 2)), ((), (2,)), ((), (1, None, 3))
        for lesson in range(len(LESSONS)):
            for slots in ways[lesson]:
                user.press(keys.GO)
                if not lesson and not slots:
                    user.wait(10000)
                    slots = (stress.CALL_KEY,)
                for slot in slots:
                    user.wait(6000) if slot is None else user.tap(cards[slot])
                assert user.world.run_until(lambda: user.on == "Practice", 8000)
                user.wait(500)

    def see_notices(self):
        user, other = self.boards(2)
        other.board.node.ring.protocol += 1
        other.board.node.ring.restart()
        user.wait(1000)
        self.boards(ring.MAX_BOARDS + 1)[0].wait(500)
        (user,) = self.boards()
        for notice in (("damaged",), ("newer",), ("bad_line", 9999)):
            user.board.app.shell.notify(*notice)
            user.board.table.changes += 1
            user.wait(400)
            user.press(keys.OK)

    def see_holds(self):
        users = self.boards(3, setup=setup_for("stress", wins=1))
        user, world = users[0], users[0].world
        start(*users)
        user.pause()
        user.choose("resume")
        user.wait(3200)
        users[1].board.wire.deliver = None
        user.wait(1000)
        world.connect(world.boards[:2])
        user.wait(10500)
        user.choose("seat_bots")
        # The third board has the old match, so it is a stranger to this one.
        users[2].choose("leave")
        users[2].press(keys.GO)
        world.connect([world.boards[0], world.boards[2]])
        user.wait(1500)
        user.board.node.linked_boards = []
        world.connect()
        user.wait(1000)

    def see_watching(self):
        user, late = self.boards(2, setup=setup_for("stress", wins=1, time_limit=15, handicap=-10))
        user.world.connect()
        user.wait(1000)
        start(user)
        user.world.connect(user.world.boards)
        assert user.world.run_until(lambda: user.board.game.finished, 30000)
        user.wait(1500)
        late.press(keys.GO)

    def with_a_latecomer(self, count, game, seats=None, **rules):
        """The last board is plugged in once the others have begun."""
        users = self.boards(count + 1, setup=setup_for(game, seats, **rules))
        world = users[0].world
        world.connect(world.boards[:count] if count > 1 else [])
        world.run(1500)
        start(*users[:count])
        world.connect(world.boards)
        world.run(4500)
        return users

    def see_watchers_of_each_game(self):
        for game, seats in (("stress", 3), ("stress", 4), ("firelike", 2), ("gris", 4), ("gris", 8)):
            _, late = self.with_a_latecomer(1, game, seats)
            late.wait(3000)
            late.press(keys.GO)
        user, _ = self.with_a_latecomer(1, "gris-table", 7)
        self.open_table_menu(user)
        user.choose("pause", "people", "add")
        user.wait(3200)
        self.open_table_menu(user)
        user.choose("pause", "people")
        user.press(keys.UP)

    def see_comings_and_goings(self):
        first, second, late = self.with_a_latecomer(2, "stress", wins=2, time_limit=5, handicap=-10)
        game, world = first.board.game, first.world
        late.press(keys.GO)
        assert world.run_until(lambda: not game.playing, 9000)
        late.wait(1500)
        late.press(keys.OK, keys.BACK, keys.GO)
        start(first, second)
        assert world.run_until(lambda: game.finished, 9000)
        late.wait(1500)
        late.press(keys.BACK)
        first.choose(str(STAYS_ROW))

        users = self.boards(4, setup=setup_for("stress", time_limit=1), names=NAMES[:3] + [""])
        start(*users)
        users[0].wait(5500)
        users[3].press(keys.BACK)
        users[3].choose("give_up")
        users[0].world.connect([user.board for user in users[:2]])
        users[0].wait(11000)
        users[0].choose("without")

    def see_a_queue(self):
        users = self.boards(4, setup=setup_for("stress", wins=1, time_limit=1, handicap=-10))
        users[0].choose(str(STAYS_ROW))
        start(*users)
        users[3].press(keys.GO)
        users[0].wait(5500)

    def see_stress(self):
        for seats in (2, 3, 4):
            user = self.match("stress", seats, time_limit=3600, hidden=seats == 3, wins=99)
            game = user.board.game
            user.wait(3200)
            game.lost_ms[0] = 800
            user.board.app.shell.hear("lost", 0, game.active[0], 0)
            self.stage(user, 1500)
            game.locked_until[0] = user.screen.now() + 500
            self.stage(user, 11000)
            user.tap(user.screen.keys[stress.CALL_KEY])
            self.stage(user, caller=NONE)
            self.stage(user, left=[3] + [30] * (seats - 1))
            wins = [98] + [97] * (seats - 1)
            left = ([3, 3], [9, 3, 9], [3, 9, 9, 9])[seats - 2]
            self.end_round(user, "_finish", seats % 3, 3600000, left=left, wins=wins)

    def see_firelike(self):
        for seats in (2, 3, 4):
            user = self.match("firelike", seats)
            user.wait(3200)
            user.tap(user.screen.keys[0], user.screen.keys[firelike.NEXT_KEY])
            for event, b in (("lost", 800), ("lost", NONE), ("down", 0)):
                user.board.app.shell.hear(event, 0, 0, b)
                self.stage(user)
            self.stage(user, 1200, stuck=2)
            self.stage(user, stuck=1)
            self.end_round(user, "_finish", (0, 1, NONE)[seats - 2])
            user.press(keys.GO)

    def see_gris(self):
        for seats, rules in (
            (3, {}),
            (4, {"signs": 1, "shout": 1, "hand": 5, "double": 1}),
            (8, {"spoons": 1, "both_ways": 1, "double": 1, "play_on": 1, "tempo": 60}),
        ):
            user = self.match("gris", seats, **rules)
            game = user.board.game
            user.wait(400)
            user.tap(6 if user.front.grid else keys.PAD_A, 5)
            for reason in (0, 1):
                user.board.app.shell.hear("ignored", 0, reason, 0)
                self.stage(user)
            user.wait(1500)
            self.stage(user, locked_until=[game.now + 900] * seats)
            self.stage(user, locked_until=[0] * seats, idle=1)
            self.stage(user, idle=0)
            for cards in ([0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 11]):
                game.cards = cards + [card for card in range(52) if card not in cards]
                game.returned = [9 + 13 * (seat % 4) for seat in range(seats)]
                game.picks[0] = NONE
                user.board.app.shell.hear("pass", NONE, 0, 0)
                self.stage(user)
            game.returned = [NONE] * seats
            user.board.app.shell.hear("pass", NONE, 0, 0)
            self.stage(user, starter=1, signed=(1 << seats) - 2 >> 1 | 1, sign_at=game.now - 5000)
            game.active &= ~1
            user.board.app.shell.hear("pass", NONE, 0, 0)
            self.stage(user)
            self.sign_results(user, (0, 1, 2, 4, 5, 6))

    def sign_results(self, user, reasons):
        game = user.board.game
        seats = game.seats
        everyone = (1 << seats) - 1
        two = 6 if game.rules["double"] else 2
        endings = [(reason, 2 if reason in (0, 2, 3) else 0, 0) for reason in reasons]
        for reason, lettered, letters in endings + [(0, two, 0), (0, two, signs.PIG - 1)]:
            reactions = [9990, 0] + [99000, NONE, 1230] * 2
            fields = {"active": everyone, "starter": 1, "reactions": reactions[:seats]}
            self.end_round(user, "_end_round", lettered, reason, letters=[letters] * seats, **fields)
            user.wait(4000 if letters else 1500)
            user.press(keys.GO)

    def see_gris_table(self):
        for seats, rules in ((3, {}), (8, {"spoons": 1, "double": 1, "play_on": 1})):
            user = self.match("gris-table", seats, **rules)
            own = user.screen.keys
            user.tap(*own)
            user.wait(700)
            user.tap(own[-1])
            self.open_table_menu(user)
            user.press(keys.UP)
            if rules:
                user.choose("6")
                user.press(keys.UP)
            user.press(keys.BACK)
            user.wait(700)
            user.tap(*own[: seats - 1 - user.board.game.losers()])
            user.wait(700)
            user.press(keys.UP)
            self.stage(user, signed=(1 << seats) - 1, starter=min(6, seats - 1))
            self.sign_results(user, (0, 1, 2, 3))

    def open_table_menu(self, user):
        user.board.tap(user.world.now, keys.KNOB if user.front.grid else keys.PAD_START, hold_ms=1700)
        user.wait(1900)

    def see_real_play(self):
        """Whole rounds on two boards, since staged positions can miss what play does."""
        for game in catalog.GAMES:
            users = self.boards(2, setup=setup_for(game, level=2))
            for user in users:
                Player(user.world, user.board, 2, 2)
            board, world = users[0].board, users[0].world
            assert world.run_until(lambda board=board: board.game and board.game.round == 2, 300000, 100)
