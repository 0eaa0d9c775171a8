"""The battery's gauge and warnings. Any kind of board could be built with one."""

from host_tests.ui.scenes.base import NAMES, Scenes
from host_tests.ui.user import BATTERY_STEPS, fit_battery, start, switch_on
from kortkamp.ui import keys


class Batteries(Scenes):
    def with_battery(self, switch_off):
        (user,) = self.boards()
        fit_battery(user, switch_off, 3.0)
        self.inspector.watch(user.board)
        return user

    def see_battery_readings(self):
        user = self.with_battery("")
        user.choose("settings", "selftest")
        user.move_to("battery")
        user.board.battery.volts = None
        user.wait(5000)

    def see_battery_running_down(self):
        for switch_off in ("", "GP22"):
            user = self.with_battery(switch_off)
            for step in BATTERY_STEPS[3::-1]:
                user.board.battery.volts = step / 1000 - 0.15
                user.wait(9000)
                user.press(keys.BACK)

    def see_idle_board(self):
        user = self.with_battery("GP22")
        user.front.active_at -= 600_000
        user.front.wake(0)
        user.wait(3000)

    def see_anothers_flat_battery(self):
        kinds = self.inspector.kind, "pico"
        user, other = switch_on(
            *kinds, watch=self.inspector.watch, language=self.language, names=NAMES, volts=3.9
        )
        start(user, other)
        other.board.battery.volts = 1.2
        user.wait(30_000)
