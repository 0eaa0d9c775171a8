"""What the boards should have saved, against what their nvm holds; and power cuts in mid-write."""

from collections import defaultdict
from functools import partial
from random import Random

from kortkamp.rules import catalog
from kortkamp.saved import FIELDS, Saved
from kortkamp_tools.faults.witness import Broken
from kortkamp_tools.saves import Image, brought_back
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.handheld import Handheld
from kortkamp_tools.sim.world import World

_SAVED_WITHIN_MS = 2000
_LARGEST_SAVE = 256
_FOREIGN = b"another program's high score"
_DEFAULTS = {name: default for name, default, _, _ in FIELDS}


def _values(board: Handheld) -> dict[str, int]:
    """As the board would find them at power-on, without those that only describe the bytes."""
    return _DEFAULTS | Image(bytes(board.nvm)).contents.values | {"damage": 0, "spare": 0}


def _wins(board: Handheld) -> int:
    return sum(count for name, count in _values(board).items() if name.startswith("wins_"))


def _change_a_setting(saved: Saved) -> None:
    saved.set("volume", saved.get("volume") % 4 + 1)
    saved.write()


class Ledger:
    def __init__(self, world: World, rng: Random) -> None:
        self._world = world
        self._rng = rng
        self._won: defaultdict[int, set[int]] = defaultdict(set)  # matches, by board id
        self._sharing: list[Handheld] = []  # their nvm with another program
        self.cuts = 0
        for board in world.boards:
            board.listeners.append(partial(self._hear, board))
            self._age(board)

    def _age(self, board: Handheld) -> None:
        """An RP chip's nvm may hold another program's bytes, or a log that is all but full."""
        nvm, saved = board.nvm, board.front.saved
        chance = 1 if nvm.flash.always_erases else self._rng.random()
        if chance < 0.2:
            self._sharing.append(board)
            nvm.preset(_FOREIGN + nvm[len(_FOREIGN) :])
        elif chance < 0.5:
            Cpu.running = Cpu(0, 0)  # it happened on earlier evenings
            room = self._rng.randrange(40, 100)
            while nvm.endswith(b"\xff" * room):
                _change_a_setting(saved)
            nvm.preset(bytes(nvm))

    def _hear(self, board: Handheld, event: str, seat: int, a: int, b: int) -> None:
        table = board.table
        if event != "round" or not catalog.ABOUT[table.setup.kind].records:
            return
        winners = [player[0] for at, player in enumerate(table.players) if board.game.winners >> at & 1]
        for board_id in winners:
            self._won[board_id].add(table.match_id)
        if board.node.me[0] in winners:
            self._world.after(_SAVED_WITHIN_MS, partial(self._check_win, board, board.app, table.match_id))

    def _check_win(self, board: Handheld, app: object, match_id: int) -> None:
        if board.powered and board.app is app and _values(board)["counted_match"] != match_id:
            raise Broken(f"the win in match {match_id} was not saved within {_SAVED_WITHIN_MS} ms")

    def switch_off(self, board: Handheld) -> None:
        """More often than not, in the middle of a save."""
        if self._rng.random() < 0.4:
            board.cut_power(max(self._world.now, board.cpu.time))
            return
        self.cuts += 1
        cpu = Cpu.running = board.cpu
        start = cpu.time = max(self._world.now, cpu.time)
        copy, before, erases = Image(bytes(board.nvm)), _values(board), board.nvm.erases
        _change_a_setting(board.front.saved)
        after = _values(board)
        board.cut_power(self._rng.uniform(start, cpu.time))
        if board.nvm.erases > erases:
            if not board.nvm.flash.always_erases and copy.data.endswith(b"\xff" * _LARGEST_SAVE):
                raise Broken("nvm was erased, though there was room to add to it")
            # `flash` brings back the laptop's copy.
            left = Image(bytes(board.nvm))
            board.nvm.preset(left.with_values(brought_back(left.contents.values, copy.contents.values)).data)
        if _values(board) not in (before, after):
            raise Broken(f"a power cut turned the saved data {before} into {_values(board)}")

    def check(self) -> None:
        for board in self._world.boards:
            if _wins(board) > len(self._won[_values(board)["id"]]):
                raise Broken("a board has saved a win that it did not earn")
            if board in self._sharing and not board.nvm.startswith(_FOREIGN):
                raise Broken("another program's bytes were lost")
