"""One simulated board, with the real firmware on it."""

import math
from collections.abc import Callable
from random import Random
from types import SimpleNamespace
from typing import Any, Protocol, TypeVar

from PIL import Image

from kortkamp.app import App
from kortkamp.boards.parts import Parts
from kortkamp.link.fast_ring import FastRing
from kortkamp.match.table import Table
from kortkamp.ui import renderer
from kortkamp.ui.front import Front
from kortkamp_tools.sim import work
from kortkamp_tools.sim.battery import Battery
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.devices import Colour, Keys, Nvm, Speaker, neopixels
from kortkamp_tools.sim.graphics import Display
from kortkamp_tools.sim.models import MODELS, Cost
from kortkamp_tools.sim.uart import Uart, Wire
from kortkamp_tools.sim.view import SimulatedView

_HOLD_MS = 40.0

Action = tuple[int, int, int, int, int, int, int]  # as the sequencer has it


class Program(Protocol):
    front: Front

    def step(self) -> int: ...


AnyProgram = TypeVar("AnyProgram", bound=Program)


def deaf_ms(app: App, cpu: Cpu, time: float, key: int) -> float:
    """For how much longer a press of this key would count as meant for the screen before."""
    navigator = app.shell.navigator
    at_ms = app.ticker.when(Cpu.stamp(cpu.tick_at(time)))
    return 0 if navigator.hears(key, at_ms) else max(0, navigator.deaf_until - at_ms)


class Handheld:
    def __init__(self, kind: str, uid: bytes, rng: Random, config: dict[str, str]) -> None:
        self.model = MODELS[kind]
        board = self.model.board
        self._scanned_as = [board.keys.index(board.key(role)) for role in board.roles]
        self.uid = uid
        self.config = config
        self.ppm = 0.0
        # Of its battery at power-on. Without any it is on USB, and a `pico` is the breadboard.
        self.volts: float | None = None
        self.nvm = Nvm(self.model.flash)
        self.wire = Wire(Random(rng.random()))  # from this board's TX
        self.listeners: list[Callable[[str, int, int, int], None]] = []  # hear the table's events
        self.pixel_listeners: list[Callable[[list[Colour]], None]] = []
        self.work_listeners: list[Callable[[int], None]] = []  # hear of each piece of work, as it begins
        self.action_listeners: list[Callable[[Action], None]] = []  # hear each action that it submits
        self.after_step: list[Callable[[], None]] = []
        self.powered = self._on_laptop = False
        self.wake_at = math.inf
        self.pixels: list[Colour] = [(0, 0, 0)] * self.model.pixels
        self._rng = Random(rng.random())

    def power_on(self, time: float, uptime_ms: float = 0.0) -> None:
        """Start the firmware afresh, on a chip whose clock has already run for `uptime_ms`."""
        self.app = app = self.run(time, lambda parts: App(parts, self.config, [], SimulatedView), uptime_ms)
        self.node = app.node
        self.node.listener = self._submitted
        if self._on_laptop:
            self.link_to_laptop()
        self.table.listener = self._heard(app.shell.hear)

    def run(self, time: float, start: Callable[[Parts], AnyProgram], uptime_ms: float = 0.0) -> AnyProgram:
        """Switch on with any program."""
        speed = 1.0 if self.config.get("speed") == "stock" else self.model.speed
        self.cpu = Cpu.running = cpu = Cpu(time - uptime_ms, self.ppm, speed)
        cpu.time = time
        self.keys = Keys(cpu)
        self.knob = SimpleNamespace(position=0)
        self.uart = Uart(self.model, cpu, self.wire)
        power = self.model.board.power
        if power and power.backlight and self.volts is None:
            power = None
        self.battery = battery = Battery(power, self.volts) if power else None
        self.display = Display(self.model, cpu, bool(power and power.backlight))
        self.speaker = Speaker()
        parts = Parts()
        vars(parts).update(
            kind=self.model.name,
            board=self.model.board,
            uid=self.uid,
            entropy=self._rng.getrandbits(30),
            ticks_ms=cpu.ticks_ms,
            eighths=self._read_fine_clock,
            keys=self.keys,
            event=SimpleNamespace(),
            knob=self.knob if self.model.knob else None,
            uart=self.uart,
            display=self.display,
            send_rows=self.display.send_rows if self.model.board.panel.controller == "SH1106" else None,
            send_block=self.display.send_block if self.model.board.panel.controller[:4] == "ST77" else None,
            pixels=neopixels(self.model.pixels, self._show) if self.model.pixels else None,
            speaker=self.speaker,
            nvm=self.nvm,
            nvm_erases=self.model.flash.always_erases,
            battery=battery,
            runtime=battery,
            switch_off=battery and battery.switch_off,
        )
        self._program: Program
        self._program = program = start(parts)
        self.front = program.front
        assert isinstance(self.front.view, SimulatedView)
        self.view = self.front.view
        self.front.ticker.spend = self._spend
        self.powered = True
        self.wake_at = cpu.time
        return program

    def _spend(self, piece: int) -> None:
        for listener in self.work_listeners:
            listener(piece)
        self.cpu.work(work.COSTS[piece])

    def _submitted(self, action: Action) -> None:
        for listener in self.action_listeners:
            listener(action)

    def _read_fine_clock(self) -> int:
        self.cpu.work(Cost.FINE_CLOCK)
        return self.cpu.eighths()

    def link_to_laptop(self) -> None:
        """Its wire leads to a port or a relay, which cannot follow a change of baud rate."""
        self._on_laptop = True
        if isinstance(self.node.ring, FastRing):
            self.node.ring.top_step = 0

    def power_off(self) -> None:
        self.powered = False
        self.wake_at = math.inf
        self.speaker.hertz = 0
        self._show([(0, 0, 0)] * self.model.pixels)

    def cut_power(self, time: float) -> None:
        """As `power_off`, but a write to nvm that is under way at `time` is not finished."""
        self.nvm.cut_power(time, Random(time))
        self.power_off()

    def _heard(self, hear: Callable[[str, int, int, int], None]) -> Callable[[str, int, int, int], None]:
        def heard(event: str, seat: int, a: int, b: int) -> None:
            self.cpu.work(Cost.EVENT)
            hear(event, seat, a, b)
            for listener in self.listeners:
                listener(event, seat, a, b)

        return heard

    def _show(self, pixels: list[Colour]) -> None:
        self.pixels = pixels
        for listener in self.pixel_listeners:
            listener(pixels)

    def step(self) -> None:
        """Run the firmware once, and skip the idle steps that a board would spin through after it."""
        cpu = Cpu.running = self.cpu
        started = cpu.time = self.wake_at
        wait_ms = self._program.step()
        cpu.work(Cost.IDLE_STEP)
        if wait_ms <= 0 or self.uart.unread():
            self.wake_at = cpu.time
        else:
            self.wake_at = math.inf
            self._wake(
                min(cpu.time_after(started, wait_ms), self.uart.next_arrival(), self.keys.next_event())
            )
        if self.battery and self.battery.cut_off():
            self.power_off()
        for watcher in self.after_step:
            watcher()

    def _wake(self, time: float) -> None:
        if time < self.wake_at:
            self.wake_at = min(self.wake_at, max(self.cpu.time, time + self._rng.random() * Cost.IDLE_STEP))

    def stall(self, time: float, duration_ms: float) -> None:
        """Keep the firmware from running, while keys and bytes pile up."""
        if self.powered:
            self.wake_at = self.cpu.time = max(self.cpu.time, time) + duration_ms

    def receive(self, start: float, data: bytes) -> None:
        if self.powered:
            self.uart.feed(start, data)
            self._wake(self.uart.next_arrival())

    def set_key(self, time: float, key: int, pressed: bool, bounce_ms: float = 0) -> None:
        """A key is given by its role. If it bounces, it does so three times, until `bounce_ms` later."""
        if self.powered:
            rebounds = [self._rng.uniform(0, bounce_ms) for _ in range(5)] + [bounce_ms] if bounce_ms else []
            self.keys.change(time, self._scanned_as[key], pressed, sorted(rebounds))
            self._wake(self.keys.next_event())

    def tap(self, time: float, key: int, hold_ms: float = _HOLD_MS, bounce_ms: float = 0) -> None:
        self.set_key(time, key, True, bounce_ms)
        self.set_key(time + hold_ms, key, False, bounce_ms)

    def touch(self, time: float, action: str, value: object) -> None:
        """One of the screen's actions, as a mouse does it."""
        if self.powered:
            self.keys.tap(time, action, value)
            self._wake(self.keys.next_event())

    def deaf_ms(self, time: float, key: int) -> float:
        return deaf_ms(self.app, self.cpu, time, key)

    def turn(self, time: float, steps: int) -> None:
        """Turn the knob clockwise."""
        if self.powered:
            self.knob.position -= steps
            self._wake(time)

    @property
    def table(self) -> Table:
        return self.node.table

    @property
    def game(self) -> Any:  # noqa: ANN401
        return self.table.contest.game if self.table.contest else None

    def image(self) -> Image.Image:
        return self.display.image() if self.powered else Image.new("RGB", self.model.screen)

    def texts(self) -> list[str]:
        """The words that are on the screen now, from the top."""
        things = [
            thing for thing in self.view.shown if thing and thing[0] in (renderer.TEXT, renderer.HEADLINE)
        ]
        return [thing[5] for thing in sorted(things, key=lambda thing: (thing[2], thing[1])) if thing[5]]
