"""People who pause, come and go."""

from host_tests.ui.scenes.base import NAMES, Scenes
from host_tests.ui.user import setup_for, start
from kortkamp.match.setup import STAYS_ROW
from kortkamp.rules import catalog
from kortkamp.ui import keys
from kortkamp_tools.sim.player import Player


class Company(Scenes):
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
        first.press(keys.BACK)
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
        users[0].press(keys.BACK)
        start(*users)
        users[3].press(keys.GO)
        users[0].wait(5500)

    def see_real_play(self):
        """Whole rounds on two boards, since staged positions can miss what play does."""
        for game in catalog.GAMES:
            users = self.boards(2, setup=setup_for(game, level=2))
            for user in users:
                Player(user.world, user.board, 2, 2)
            board, world = users[0].board, users[0].world
            assert world.run_until(lambda board=board: board.game and board.game.round == 2, 300000, 100)

    def see_five_sit_down_to_gris(self):
        users = self.boards(5, names=["Kari", "Ola", NAMES[0], "", "Mormor"])
        first = users[0]
        first.choose("settings", "face")
        first.press(keys.RIGHT, keys.GO, keys.BACK, keys.BACK)
        first.wait(1000)
        first.press(keys.RIGHT)
        first.press(keys.RIGHT)
        first.press(keys.GO)
        first.press(keys.DOWN, keys.UP, keys.GO)
        start(*users[1:])
        first.wait(1000)

    def see_greetings(self):
        for scores in ((990_098, 980_099), (990_099, 0)):
            users = self.boards(3)
            saved = users[0].front.saved
            saved.set("pig", users[1].board.node.me[0])
            for at, score in enumerate(scores):
                saved.set(f"rival{at}", users[1 + at].board.node.me[0])
                saved.set(f"score{at}", score)
            users[0].board.app.shell.greeted.clear()
            users[0].choose("options")
            users[0].press(keys.BACK)
            users[0].wait(9000)

    def see_who_is_ready_and_the_offer_of_help(self):
        loser, winner = self.boards(2, setup=setup_for("stress", wins=2, time_limit=1, handicap=10))
        loser.front.saved.set("losses", 2)
        for _ in range(2):
            start(winner, loser)
            assert loser.world.run_until(lambda: not loser.board.game.playing, 9000)
            loser.wait(1500)
            winner.press(keys.GO)
        loser.press(keys.GO)
        loser.press(keys.DOWN, keys.DOWN)
