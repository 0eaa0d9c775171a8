"""Gris, with and without real cards."""

from host_tests.ui.scenes.base import Scenes
from host_tests.ui.user import setup_for, start
from kortkamp.games.gris.rules import PICK, SIGN
from kortkamp.rules import catalog, signs
from kortkamp.rules.game import NONE
from kortkamp.ui import keys
from kortkamp_tools.games.gris import press
from kortkamp_tools.record.writer import CARDS
from kortkamp_tools.sim.hands import Fingers


class Gris(Scenes):
    def see_gris(self):
        for seats, rules in (
            (3, {}),
            (4, {"signs": 1, "shout": 1, "hand": 5, "double": 1}),
            (5, {"spoons": 1}),
            (6, {}),
            (7, {}),
            (8, {"spoons": 1, "both_ways": 1, "double": 1, "play_on": 1, "tempo": 60}),
        ):
            user = self.match("gris", seats, **rules)
            game = user.board.game
            self.stage(user, 400, letters=[(seat + 2) % 4 for seat in range(seats)])
            user.tap(6 if user.front.grid else keys.PAD_A, 5)
            for reason in (0, 1):
                user.board.app.shell.hear("ignored", 0, reason, 0)
                self.stage(user)
            user.wait(1500)
            self.stage(user, locked_until=[game.now + 900] * seats)
            self.stage(user, locked_until=[0] * seats, idle=1)
            self.stage(user, idle=0)
            user.board.app.shell.hear("pass", NONE, 1, 0)
            self.stage(user, 2100)
            for cards in ([0, 1, 2, 3, 4, 5], [6, 7, 8, 9, 10, 24]):
                game.returned = [9 + 13 * (seat % 4) for seat in range(seats)]
                self.hold(user, cards)
            game.returned = [NONE] * seats
            self.hold(user, [0, 1, 2, 14, 15, 27])
            self.stage(user, starter=1, signed=2, sign_at=game.now - 2000)
            self.stage(user, sign_at=game.now - 5000)
            self.stage(user, signed=(1 << seats) - 2 >> 1 | 1)
            game.active &= ~1
            user.board.app.shell.hear("pass", NONE, 0, 0)
            self.stage(user)
            if seats in (3, 4, 8):
                self.sign_results(user, (0, 1, 2, 4, 5, 6))

    def see_gris_prompts(self):
        """What each sign asks for, with either hand, and a helper's hint."""
        for rules, left_handed in (({"signs": 1, "shout": 1}, True), ({"collect": 1}, False)):
            user = self.match("gris", 3, **rules)
            user.board.table.players[1] = (1, "")
            user.front.left_handed = user.front.helper = left_handed
            user.front.screen.__init__(user.front, user.front.screen.place)
            game = user.board.game
            user.wait(600)
            self.stage(user, passes=1, returned=[NONE, 22, 48])
            self.hold(user, [0, 1, 2, 14, 15, 27])
            user.wait(300)
            for suit in range(4 * game.suited):
                self.hold(user, list(range(13 * suit, 13 * suit + 6)))

    def hold(self, user, cards):
        game = user.board.game
        game.cards = cards + [card for card in range(52) if card not in cards]
        game.picks[0] = NONE
        user.board.app.shell.hear("pass", NONE, 0, 0)
        self.stage(user, 600)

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
            user.wait(8500 if letters else 2500)
            user.press(keys.GO)

    def race(self, user, starter, last, letters=(0, 0, 0), late_ms=0, reason=signs.LAST):
        game = user.board.game
        reactions = [NONE if seat == last else 420 * (seat != starter) for seat in range(3)]
        game.sign_at = user.screen.now() - 420
        user.screen.place.notes[last] = game.sign_at + 420 + late_ms
        self.end_round(
            user, "_end_round", 1 << last, reason, starter=starter, reactions=reactions, letters=list(letters)
        )
        user.wait(13000 if game.finished else 2500)
        user.press(keys.GO)

    def see_gris_endings(self):
        """Against bots, as the one who escapes, who gets the letter, who wins and who is the pig."""
        user, suited = (self.boards(setup=setup_for("gris", 3, signs=rule))[0] for rule in (0, 1))
        start(user)
        for starter, last, late_ms in ((0, 1, 0), (1, 0, 0), (1, 0, 120)):
            self.race(user, starter, last, (1, 0, 2), late_ms)
        self.race(user, 0, 0, reason=signs.FALSE)
        self.race(user, 1, 2, (2, 1, 3))
        self.race(user, 1, 0, (3, 1, 2))
        user.front.saved.set("ladder_gris", 1 + catalog.ABOUT[2].ladder[-1])
        self.race(user, 1, 2, (0, 0, 3))
        suited.front.helper = True
        start(suited)
        self.race(suited, 1, 0)
        self.race(suited, 1, 2)
        self.hold(suited, list(range(6)))
        self.race(suited, 0, 0, reason=signs.FALSE)
        user = self.match("gris-table", 3)
        for letters in ((1, 3, 2), (2, 0, 3), (1, 3, 2)):
            self.race(user, 0, letters.index(3), letters, 120)

    def see_gris_lessons(self):
        """Each the wrong way, and then the right one."""
        (user,) = self.boards(setup=setup_for("gris"))
        user.choose("practice")
        # A card to pass, or the ms to wait before a sign.
        for moves in (("3H",), ("8S", "4C", "7D"), (), ("8S",), (500,), ("9C", 500), (500,), (4500,)):
            user.press(keys.GO)
            for move in moves:
                user.wait(move if isinstance(move, int) else 500)
                made = (SIGN, 0, 0) if isinstance(move, int) else (PICK, CARDS.index(move), 0)
                press(Fingers(user.board, user.world.now), user.screen, 0, made)
                user.wait(1300)
            self.back_at_the_advice(user)
        self.finish_lessons(user)
        user.front.left_handed = True
        user.choose("practice")

    def see_gris_table_lessons(self):
        (user,) = self.boards(setup=setup_for("gris-table"))
        user.choose("practice")
        for wait_ms in (1000, 4000):
            user.press(keys.GO)
            user.tap(user.screen.keys[0], user.screen.keys[0], gap_ms=wait_ms)
            self.back_at_the_advice(user)
        for row in (1, 2):  # yes, and no
            user.press(keys.GO)
            user.wait(700)
            user.press(*[keys.DOWN] * row, keys.OK)
            self.back_at_the_advice(user)
        self.finish_lessons(user)

    def back_at_the_advice(self, user):
        assert user.world.run_until(lambda: user.on == "Lessons", 7000)
        user.wait(500)

    def finish_lessons(self, user):
        assert user.screen.lesson == user.screen.COUNT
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
