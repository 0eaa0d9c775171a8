"""Stress and Four Alike, and what watchers see."""

from host_tests.match.scenes import one_card_each
from host_tests.ui.scenes.base import Scenes
from host_tests.ui.user import setup_for, start
from kortkamp.games.firelike import controls as firelike
from kortkamp.games.stress import controls as stress
from kortkamp.games.stress.rules import BY_PLAY, BY_SHOUT, BY_TIME
from kortkamp.rules.game import NONE
from kortkamp.ui import keys


class Racing(Scenes):
    def practise(self, game, ways):
        """Each lesson has a wrong way and then the right one: places in the screen's keys, or a wait."""
        (user,) = self.boards(setup=setup_for(game))
        user.choose("practice")
        user.front.left_handed = True
        for lesson in (1, 0):
            user.screen.read_words()
            user.screen.lesson = lesson
            self.redraw(user)
        user.front.left_handed = False
        user.screen.read_words()
        self.redraw(user)
        for way in ways:
            user.press(keys.GO)
            for step in way:
                user.wait(step) if step > 100 else user.tap(user.screen.keys[step], gap_ms=450)
            assert user.world.run_until(lambda: user.on == "Practice", 8000)
            user.wait(500)
        assert user.screen.lesson == user.screen.COUNT

    def redraw(self, user, wait_ms=300):
        user.front.keep_awake()
        user.wait(wait_ms)

    def see_practice(self):
        self.practise("stress", ((10000, stress.CALL_KEY), (1,), (0,), (3, 2), (), (2,), (), (1, 6000, 3)))
        give, onward, stuck = firelike.HAND_KEYS, firelike.NEXT_KEY, firelike.STUCK_KEY
        by_the_table = (give + 3, 0, onward, give + 1, 0, give + 3, 0)
        ways = ((give + 2, 2), (onward, give + 2, 3), (give + 1, 3), by_the_table)
        self.practise("firelike", [way for right in ways for way in ((stuck,), right)])

    def rebuilt(self, user, **settings):
        """The same play screen, for a player with other settings."""
        vars(user.front).update(settings)
        user.front.screen.__init__(user.front, user.front.screen.place)
        self.redraw(user)

    def race(self, user, loser, *details):
        user.board.game.race_winner = 0 if loser else 1
        user.board.app.shell.hear("lost", loser, *details)
        self.stage(user)

    def see_watching(self):
        user, late = self.boards(2, setup=setup_for("stress", wins=1, time_limit=15, handicap=-10))
        user.world.connect()
        user.wait(1000)
        start(user)
        user.world.connect(user.world.boards)
        assert user.world.run_until(lambda: user.board.game.finished, 30000)
        user.wait(1500)
        late.press(keys.GO)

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

    def see_stress(self):
        for seats in (2, 3, 4):
            user = self.match("stress", seats, time_limit=3600 * (seats != 3), hidden=seats == 3, wins=99)
            game = user.board.game
            game.wins[:] = [98] + [97] * (seats - 1)
            game.active[4:8] = [9, 22, 35, 48]  # the widest ranks
            game.lost_ms[:] = [800] * seats
            for special in (False, True):
                self.rebuilt(user, helper=special, left_handed=special)
                user.wait(3200)
                self.race(user, 0, game.active[0], 0)
                self.race(user, 1, game.active[4], 0)
                user.wait(1100)
                game.locked_until[0] = user.screen.now() + 500
                self.stage(user, 800, flip_at=0, due=game.now + 9000)
                self.stage(user, moved_at=game.now - 10000, locked_until=[0] * seats)
                self.stage(user, flip_at=user.screen.now() + 2000, caller=0)
                self.stage(user, caller=NONE)
            self.stage(user, left=[3] + [30] * (seats - 1))

    def see_the_shout(self):
        for seats, shouts in ((2, 1), (3, 0), (4, 3)):
            user = self.match("stress", seats)
            game = user.board.game
            user.wait(3300)
            game.now = user.screen.now()
            one_card_each(game)
            self.stage(user, 1400)
            user.tap(user.screen.keys[0])
            user.wait(2000)
            self.end_round(user, "_finish", BY_SHOUT, 60000, shouts=shouts)
            user.wait(4000)
        self.ending("stress", [5, 5], 99, BY_TIME, 60000, wait_ms=4000)

    def see_help_with_a_time_limit(self):
        (user,) = self.boards(setup=setup_for("stress", time_limit=60))
        user.choose("howto")
        while user.on == "HowTo":
            user.press(keys.RIGHT)

    def see_firelike(self):
        for seats in (2, 3, 4):
            user = self.match("firelike", seats, wins=(3, 9, 99)[seats - 2])
            for special in (False, True):
                self.rebuilt(user, helper=special, left_handed=special and seats != 3)
                self.stage(user, 3200 - 2500 * special, stuck=0)
                for _ in range(user.board.game.piles if special else 1):
                    user.tap(user.screen.keys[firelike.HAND_KEYS], user.screen.keys[firelike.NEXT_KEY])
                user.tap(user.screen.keys[0])
                for loser, margin_ms in ((0, 800), (1, 800), (0, NONE)):
                    self.race(user, loser, 0, margin_ms)
                user.board.app.shell.hear("down", 0, 0, 0)
                self.stage(user, 1500, stuck=2)
                self.stage(user, stuck=1)

    def ending(self, game_name, left, wins, *finish, wait_ms=0):
        user = self.match(game_name, len(left), wins=wins)
        game = user.board.game
        game.wins[:] = [wins - 2 + (wins < 99)] * len(left)
        game.races[:] = [255] * len(left)
        if game_name == "stress":
            game.left[:] = left
        else:
            game.down[:] = [(1 << game.piles - piles) - 1 for piles in left]
        user.front.screen.place.tally = lambda: [99] * len(left)
        self.end_round(user, "_finish", *finish, closest_ms=800)
        user.wait(wait_ms)
        return user

    def see_race_results(self):
        """With 99 wins to go for, a round ends; with fewer, the match."""
        for left, wins in (([0, 1], 99), ([1, 0], 99), ([0, 36], 3), ([36, 0], 3), ([0, 0, 3], 99)):
            self.ending("stress", left, wins, BY_PLAY, 3600000, wait_ms=12000 * (left[1] == 36))
        for left, wins in (([9, 0, 9, 9], 99), ([1, 5, 5], 3), ([9, 9, 1, 7], 3)):
            self.ending("stress", left, wins, BY_TIME, 3600000, wait_ms=12000 * (left[0] == 1))
        for left, wins in (([0, 1], 1), ([1, 0], 1), ([0, 6], 1), ([6, 0], 1), ([2, 2], 99)):
            user = self.ending("firelike", left, wins, left.index(0) if 0 in left else NONE)
        user.press(keys.GO)

    def see_the_ladder_climbed(self):
        for seats, next_up in ((2, ("Mmmmmm", "1")), (4, ("", ""))):
            (user,) = self.boards(setup=setup_for("stress", seats, wins=1))
            start(user)
            user.front.screen.place.next_up = lambda next_up=next_up: next_up
            self.end_round(user, "_finish", BY_PLAY, 60000, left=[0] + [9] * (seats - 1))
            user.wait(4000)
