"""People at one laptop: their keys and mouse on a ring of virtual boards, in real time."""

import time
from collections.abc import Callable

from kortkamp.rules import catalog
from kortkamp_tools.sim.world import World
from kortkamp_tools.window import keyboard
from kortkamp_tools.window.audio import Audio
from kortkamp_tools.window.frame import Button, Frame
from kortkamp_tools.window.port import Port
from kortkamp_tools.window.sdl import pygame
from kortkamp_tools.window.stand_in import StandIn
from kortkamp_tools.window.words import WORDS

BOT_KEY = keyboard.scancode("b")
CABLE_KEY = keyboard.scancode("y")
MOVE_KEYS = (keyboard.scancode("5"), keyboard.scancode("7"))

_MOUSE = -1  # holds a key, as a scancode does
_FRAME_MS = 16
_POLL_S = 0.0005
# After a longer gap the laptop was asleep, or the window was being dragged.
_LONGEST_STEP_MS = 250


class Desk:
    def __init__(self, world: World, level: int, language: str, port: Port | None = None) -> None:
        self.world = world
        self.boards = boards = world.boards
        self.frame = Frame("Kortkamp", boards)
        self.stand_ins = [StandIn(world, board, level, 2 if port else len(boards)) for board in boards]
        self.sides = list(range(min(2, len(boards))))  # the boards of the left and the right player's keys
        self.open = True
        self.more_rounds = True
        self._level = level
        self._words = WORDS.get(language, WORDS["en"])
        self._port = port
        self._audio = Audio()
        self._names = keyboard.printed_names()
        self._held: dict[int, tuple[int, int]] = {}
        self._show_at = 0.0

    def run(self, done: Callable[[], bool]) -> None:
        polled = time.perf_counter()
        while self.open and not done():
            time.sleep(_POLL_S)
            events = pygame.event.get()
            before, polled = polled, time.perf_counter()
            self.step((polled - before) * 1000, events)

    def step(self, elapsed_ms: float, events: list[pygame.event.Event]) -> None:
        """Let time pass in which these events came."""
        world = self.world
        if elapsed_ms > _LONGEST_STEP_MS and self._port:
            # The real board's clock went on, so this one's must too.
            self.boards[0].stall(world.now, elapsed_ms)
        elif elapsed_ms > _LONGEST_STEP_MS:
            elapsed_ms = _LONGEST_STEP_MS
        # pygame gives events in order but with no time, so they are spread over the gap.
        for count, event in enumerate(events, 1):
            self._hear(event, world.now + elapsed_ms * count / (len(events) + 1))
        if self._port:
            self._port.receive(world.now + elapsed_ms)
        for board, stand_in in zip(self.boards, self.stand_ins, strict=True):
            stand_in.willing = self.more_rounds and not board.table.paused  # a pause is a person's to end
        world.run(elapsed_ms)
        self._audio.follow(self.boards)
        if world.now >= self._show_at:
            self._show_at = world.now + _FRAME_MS
            self.frame.show(self.boards, self.labels(), self._buttons(), self._note(), self._plugged())

    def _hear(self, event: pygame.event.Event, at: float) -> None:
        self.frame.hear(event)
        if event.type == pygame.QUIT:
            self.open = False
        elif event.type == pygame.KEYMAPCHANGED:
            self._names = keyboard.printed_names()
        elif event.type == pygame.KEYDOWN:
            self._type(event.scancode, at)
        elif event.type == pygame.KEYUP:
            self._release(event.scancode, at)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._click(event.pos, event.button, at)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(_MOUSE, at)

    def _type(self, scancode: int, at: float) -> None:
        if scancode == BOT_KEY:
            wanted = not self._bots()
            for index, stand_in in enumerate(self.stand_ins):
                stand_in.playing = wanted and index != self.sides[0]
        elif scancode == CABLE_KEY and self._cabled():
            self._pull_or_plug()
        elif scancode in MOVE_KEYS and len(self.boards) > 2:
            self._move_keys(MOVE_KEYS.index(scancode))
        for side, index in enumerate(self.sides):
            model = self.boards[index].model
            targets = keyboard.side_keys(model, side) | ({} if side else keyboard.menu_keys(model))
            if scancode in targets and not self.stand_ins[index].playing:
                self._press(scancode, index, targets[scancode], at)

    def _click(self, point: tuple[int, int], button: int, at: float) -> None:
        under = self.frame.board_at(point)
        if not under:
            scancode = self.frame.button_at(point)
            if scancode and button == pygame.BUTTON_LEFT:
                self._type(scancode, at)
            return
        index, key = under
        if button == pygame.BUTTON_RIGHT:
            self.stand_ins[index].playing ^= True
        elif button == pygame.BUTTON_LEFT and key is not None:
            self._press(_MOUSE, index, key, at)
        elif button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN):
            self.boards[index].turn(at, 1 if button == pygame.BUTTON_WHEELDOWN else -1)

    def _press(self, holder: int, index: int, key: int, at: float) -> None:
        if key < 0:
            self.boards[index].turn(at, 1 if key == keyboard.CLOCKWISE else -1)
        else:
            self._release(holder, at)
            self._held[holder] = (index, key)
            self.boards[index].set_key(at, key, True)

    def _release(self, holder: int, at: float) -> None:
        held = self._held.pop(holder, None)
        if held and held not in self._held.values():
            self.boards[held[0]].set_key(at, held[1], False)

    def _move_keys(self, side: int) -> None:
        """On to the next board that nobody has. A bot there changes places with the player."""
        old = new = self.sides[side]
        while new in self.sides:
            new = (new + 1) % len(self.boards)
        self.sides[side] = new
        self.stand_ins[old].playing |= self.stand_ins[new].playing
        self.stand_ins[new].playing = False

    def _bots(self) -> list[int]:
        return [index for index, stand_in in enumerate(self.stand_ins) if stand_in.playing]

    def _cabled(self) -> bool:
        return len(self.boards) > 1 or self._port is not None

    def _plugged(self) -> bool:
        return self.boards[0].wire.plugged

    def _pull_or_plug(self) -> None:
        plugged = not self._plugged()
        # Between two boards, one cable carries both directions.
        for board in self.boards[: 2 if len(self.boards) == 2 else 1]:
            board.wire.plugged = plugged

    def labels(self) -> dict[int, dict[int, str]]:
        return {
            index: {
                key: self._names[scancode]
                for scancode, key in keyboard.side_keys(self.boards[index].model, side).items()
            }
            for side, index in enumerate(self.sides)
            if not self.stand_ins[index].playing
        }

    def _buttons(self) -> list[Button]:
        words = self._words
        texts = {}
        if self._bots():
            texts[BOT_KEY] = words["no_bot"]
        elif len(self.boards) > 1:
            texts[BOT_KEY] = words["bot_" + catalog.LEVELS[self._level]]
        if self._cabled():
            texts[CABLE_KEY] = words["pull" if self._plugged() else "plug"]
        if len(self.boards) > 2:
            texts.update(zip(MOVE_KEYS, (words["move_left"], words["move_right"]), strict=True))
        return [Button(scancode, self._names[scancode], text) for scancode, text in texts.items()]

    def _note(self) -> str:
        if self._port and not self._port.present:
            return self._words["port_gone"] % self._port.device
        if self._port and len(self.boards[0].table.boards) < 2:
            return self._words["port_silent"] % self._port.device
        bots = self._bots()
        return self._words["bots_on"] % ", ".join(str(index + 1) for index in bots) if bots else ""
