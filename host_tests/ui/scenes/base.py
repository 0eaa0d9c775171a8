"""What scenes share. They go by the keys, but set up positions that play rarely reaches."""

from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.ui import keys

# Eight letters each, and wider than any real name.
NAMES = ["Wæmmæmwm", "MÅWØMWÆM"] * 5


class Scenes:
    """Each method named see_NAME is a stop on the tour."""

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
        user.front.screen.__init__(user.front, user.front.screen.place)
        return user

    def stage(self, user, wait_ms=300, **fields):
        vars(user.board.game).update(fields)
        user.board.table.changes += 1
        user.wait(wait_ms)

    def end_round(self, user, finish, *arguments, **fields):
        vars(user.board.game).update(fields)
        user.world.after(0, lambda: getattr(user.board.game, finish)(*arguments))
        user.wait(1500)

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

    def open_table_menu(self, user):
        user.board.tap(user.world.now, keys.KNOB if user.front.grid else keys.PAD_START, hold_ms=1700)
        user.wait(1900)
