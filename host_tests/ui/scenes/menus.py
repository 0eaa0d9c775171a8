"""The menu and its pages."""

import re

from host_tests.ui.inspector import all_words
from host_tests.ui.scenes.base import NAMES, Scenes
from host_tests.ui.user import setup_for
from kortkamp.link import ring
from kortkamp.rules import catalog
from kortkamp.saved import FIELDS
from kortkamp.shell.lobby import PANELS
from kortkamp.ui import keys


class Menus(Scenes):
    def see_lobby(self):
        for game in catalog.GAMES:
            (user,) = self.boards(setup=setup_for(game))
            for panel in PANELS:
                user.choose(*[panel] * bool(panel))
                user.press(*[keys.DOWN] * len(user.rows()), keys.BACK)
            user.choose("options")
            for _ in user.rows():
                user.press(keys.RIGHT, keys.RIGHT, keys.LEFT, keys.LEFT, keys.DOWN)
            user.press(keys.BACK)
            user.wait(3000)
            user.choose("seats")
            user.press(keys.BACK, keys.RIGHT)
        widest = setup_for("stress", wins=99, time_limit=3600, handicap=-10)
        (user,) = self.boards(setup=widest, names=[""])
        for user.board.table.setup.level in range(len(catalog.ALL_LEVELS)):
            user.move_to("2")
            user.press(keys.UP)
        user.move_to("7")
        user.press(keys.LEFT, keys.BACK)

    def see_first_minute(self):
        for name in NAMES[1], "":
            (user,) = self.boards(brand_new=[0], names=[name], title=True)
            user.wait(3000)
            user.press(keys.GO, keys.GO, keys.BACK, keys.UP, keys.RIGHT, keys.RIGHT, keys.DOWN, keys.DOWN)
            user.press(*[keys.OK] * 9, keys.GO, keys.LEFT, keys.RIGHT, keys.GO, keys.GO)
            user.wait(3000)

    def see_help(self):
        """With the usual rules, and with each set of conditions that a line of the help names."""
        for kind, game in enumerate(catalog.GAMES):
            topics = [catalog.folder(kind) + name for name in ("/howto", "/goal")]
            lines = [key for topic, key in all_words("en") if topic in topics]
            for wanted in sorted({tuple(re.findall(r"\.(left|helper|[\w-]+=\w+)", key)) for key in lines}):
                (user,) = self.boards(setup=setup_for(game))
                for name, _, value in (each.partition("=") for each in wanted):
                    if value:
                        (choices,) = [rule[5] for rule in catalog.RULES[kind] if rule[0] == name]
                        user.board.table.setup.rules[name] = choices.index(value) if choices else int(value)
                    else:
                        setattr(user.front, {"left": "left_handed"}.get(name, name), True)
                user.choose("goal")
                user.press(keys.BACK)
                user.choose("howto")
                while user.on == "HowTo":
                    user.press(keys.RIGHT)
                    user.reads()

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
        user.choose("settings")
        user.press(*[keys.DOWN] * len(user.rows()), keys.OK, keys.BACK)
        user.choose(*["mute"] * user.front.has_speaker, "selftest", "keys")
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

    def see_notices(self):
        user, other = self.boards(2)
        other.board.node.ring.protocol += 1
        other.board.node.ring.restart()
        user.wait(1000)
        self.boards(ring.MAX_BOARDS + 1)[0].wait(500)
        (user,) = self.boards()
        for notice in (("damaged",), ("newer",), ("bad_line", 9999)):
            user.board.app.shell.navigator.open("notice", *notice)
            user.board.table.changes += 1
            user.wait(400)
            user.press(keys.OK)
        user.board.app.shell.navigator.open("consent")
        user.wait(1600)
        user.press(keys.BACK)
