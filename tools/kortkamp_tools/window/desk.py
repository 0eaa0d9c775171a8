"""People at one laptop: their keys and mouse on a ring of virtual boards, in real time."""

import time
from collections.abc import Callable
from contextlib import suppress

from kortkamp_tools.common.words import laptop_words
from kortkamp_tools.declaration import Spot
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.world import World
from kortkamp_tools.window import help, keyboard, naming, pointer
from kortkamp_tools.window.audio import Audio
from kortkamp_tools.window.frame import Button, Frame
from kortkamp_tools.window.port import Port
from kortkamp_tools.window.presence import PRESSES, Presence, pause_round
from kortkamp_tools.window.progress import Progress
from kortkamp_tools.window.sdl import pygame
from kortkamp_tools.window.stand_in import StandIn

BOT_KEY = keyboard.scancode("b")
CABLE_KEY = keyboard.scancode("y")
FRIEND_KEY = keyboard.scancode("n")
HELP_KEYS = (keyboard.scancode("h"), pygame.KSCAN_F1)
MOVE_KEYS = (keyboard.scancode("5"), keyboard.scancode("7"))

_MOUSE = -1  # holds a key, as a scancode does
_FRAME_MS = 16
_POLL_S = 0.0005
# After a longer gap the laptop was asleep, or the window was being dragged.
_LONGEST_STEP_MS = 250
# After this long, the player's hands are no longer on the keys.
_ABSENCE_MS = 2000


class Desk:
    def __init__(
        self,
        world: World,
        level: int,
        language: str,
        port: Port | None = None,
        progress: Progress | None = None,
        typing: bool = False,
    ) -> None:
        """If the last of two boards is switched off, it is a spare for a second player to switch on.

        The window speaks the first board's language, or else `language`. With `typing`, the keyboard
        writes a name while a board asks for one, and works no board's keys.
        """
        self.world = world
        self.boards = boards = world.boards
        self.helping = False  # time stands still meanwhile, unless a real board is linked
        self.unrecorded = False  # the match record cannot be written
        self._presence = Presence()
        self._help: list[help.Line] = []
        self._spare = not boards[-1].powered
        self._progress = progress
        self._typing = typing
        self._hand = False
        self.frame = Frame("Kortkamp", boards)
        company = 2 if port else len(self._shown())
        self.stand_ins = [StandIn(world, board, level, company) for board in boards]
        self.sides = list(range(min(2, len(boards))))  # the boards of the left and the right player's keys
        self.open = True
        self.more_rounds = True
        self._port = port
        self._audio = Audio()
        self._names = keyboard.printed_names()
        self._held: dict[int, tuple[int, int]] = {}
        self._show_at = 0.0

    @property
    def _words(self) -> dict[str, str]:
        return laptop_words(self.boards[0].front.language, "window")

    def _shown(self) -> list[Handheld]:
        return [board for board in self.boards if board.powered]

    def _may_wait(self) -> bool:
        """A real board's player plays on, and bots that play alone wait for nobody."""
        return not self._port and bool(set(range(len(self._shown()))) - set(self._bots()))

    def _waiting(self) -> bool:
        return self._presence.away and self._may_wait()

    def run(self, done: Callable[[], bool]) -> None:
        polled, dated = time.perf_counter(), time.time()
        while self.open and not done():
            time.sleep(_FRAME_MS / 1000 if self._waiting() else _POLL_S)
            events = pygame.event.get()
            before, polled = polled, time.perf_counter()
            elapsed_ms = (polled - before) * 1000
            # On Linux and macOS, only the time of day goes on while the laptop sleeps.
            before, dated = dated, time.time()
            if (dated - before) * 1000 > _ABSENCE_MS and not self._port:
                elapsed_ms = (dated - before) * 1000
            self.step(elapsed_ms, events)

    def step(self, elapsed_ms: float, events: list[pygame.event.Event]) -> None:
        """Let time pass in which these events came."""
        was_waiting = self._waiting()
        left = any([self._presence.hear(event) for event in events])
        if elapsed_ms > _ABSENCE_MS and self._may_wait():
            left = True
            events = [event for event in events if event.type not in PRESSES]  # they were made blind
            elapsed_ms = 0
        self._pass_time(0 if was_waiting else elapsed_ms, events)
        if left:
            if self._may_wait():
                for stand_in in self.stand_ins:
                    stand_in.willing = False  # or it would end the pause
                pause_round(self.world)
            for holder in list(self._held):  # their release goes to another window
                self._release(holder, self.world.now)
        still = self.helping or self._waiting()
        self._audio.follow([] if still else self.boards)
        if self._progress:
            self._progress.store()
        if self.helping:
            self.frame.show_help(self._help, self._words["help_close"])
        elif still or self.world.now >= self._show_at:
            self._show_at = self.world.now + _FRAME_MS
            self.frame.show(
                self._shown(), self.labels(), self._buttons(), self._note(), self._plugged(), self._bots()
            )
            self._shape_cursor(pygame.mouse.get_pos())

    def _pass_time(self, elapsed_ms: float, events: list[pygame.event.Event]) -> None:
        world = self.world
        if self.helping and not self._port:
            elapsed_ms = 0
        elif elapsed_ms > _LONGEST_STEP_MS and self._port:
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

    def _shape_cursor(self, point: tuple[int, int]) -> None:
        under = self.frame.board_at(point)
        hand = bool(
            under[1] is not None or self._spot_at(under[0], point) if under else self.frame.button_at(point)
        )
        if hand != self._hand:
            self._hand = hand
            with suppress(pygame.error):  # not every display has these
                pygame.mouse.set_cursor(pygame.SYSTEM_CURSOR_HAND if hand else pygame.SYSTEM_CURSOR_ARROW)

    def _spot_at(self, index: int, point: tuple[int, int]) -> Spot | None:
        dot = None if self.stand_ins[index].playing else self.frame.dot_at(index, point)
        return pointer.spot_at(self.boards[index], dot) if dot else None

    def _hear(self, event: pygame.event.Event, at: float) -> None:
        self.frame.hear(event)
        if event.type == pygame.QUIT:
            self.open = False
        elif event.type == pygame.KEYMAPCHANGED:
            self._names = keyboard.printed_names()
        elif self.helping and event.type in PRESSES:
            self.helping = False
        elif (
            event.type == pygame.KEYDOWN and event.scancode != pygame.KSCAN_F1 and (asking := self._asking())
        ):
            self._write_name(asking[0], keyboard.meant(event, self._names), at, event.scancode)
        elif event.type == pygame.KEYDOWN:
            self._type(keyboard.meant(event, self._names), at, event.scancode)
        elif event.type == pygame.KEYUP:
            self._release(event.scancode, at)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            self._click(event.pos, event.button, at)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(_MOUSE, at)

    def _type(self, scancode: int, at: float, holder: int = _MOUSE) -> None:
        spare = self.boards[-1]
        if scancode in HELP_KEYS:
            self._open_help()
        elif not spare.powered:
            if scancode == FRIEND_KEY or scancode in keyboard.side_keys(spare.model, 1):
                spare.config["lang"] = self.boards[0].front.language
                spare.power_on(at)
                return
        elif scancode == FRIEND_KEY and self._may_part():
            self.stand_ins[-1].playing = self.stand_ins[0].playing = False
            spare.power_off()
        elif scancode == BOT_KEY:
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
                self._press(holder, index, targets[scancode], at)

    def _asking(self) -> list[int]:
        """The boards that would take a typed name."""
        asking = [index for index in self.sides if naming.asks_for_name(self.boards[index])]
        return [index for index in asking if self._typing and not self.stand_ins[index].playing]

    def _write_name(self, index: int, scancode: int, at: float, holder: int) -> None:
        if (key := naming.control_key(self.boards[index], scancode)) is not None:
            self._press(holder, index, key, at)
        elif scancode in self._names:
            naming.type_letter(self.boards[index], self._names[scancode], at)

    def _may_part(self) -> bool:
        return self._spare and not self.boards[0].table.live()

    def _open_help(self) -> None:
        players = {
            side: self.boards[index] for side, index in enumerate(self.sides) if index in self.labels()
        }
        bar = [(button.key_name, button.text) for button in self._buttons()[1:]]
        self._help = help.lines(players, self._names, self._words, bar)
        self.helping = True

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
        elif button == pygame.BUTTON_LEFT and (spot := self._spot_at(index, point)):
            self.boards[index].touch(at, spot.action, spot.value)
        elif button == pygame.BUTTON_LEFT and self.boards[index].front.dark:
            self.boards[index].touch(at, "", None)  # which only wakes it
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
        return len(self._shown()) > 1 or self._port is not None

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
            if self.boards[index].powered and not (self.stand_ins[index].playing or self._asking())
        }

    def _buttons(self) -> list[Button]:
        words = self._words
        if self._asking():
            return []
        texts = {HELP_KEYS[0]: words["help"]}
        if not self.boards[-1].powered:
            texts[FRIEND_KEY] = words["join"]
        elif self._may_part():
            texts[FRIEND_KEY] = words["part"]
        if self._bots():
            texts[BOT_KEY] = words["no_bot"]
        elif len(self._shown()) > 1 and FRIEND_KEY not in texts:
            texts[BOT_KEY] = words["bot"]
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
        if self._waiting():
            return self._words["away"]
        if self._asking():
            return self._words["type_name"]
        if self.unrecorded:
            return self._words["unrecorded"]
        if self._progress and self._progress.trouble:
            return self._words[self._progress.trouble]
        bots = self._bots()
        return self._words["bots_on"] % ", ".join(str(index + 1) for index in bots) if bots else ""
