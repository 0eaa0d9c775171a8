"""The real-time counter and the watchdog, which share one 32 kHz oscillator."""

from kortkamp_tools.emulator.samd51.core import Core

_RTC = 0x40002400
_RTC_INTERRUPT = 11
_ENABLE_CLEAR, _ENABLE_SET, _FLAGS, _COUNT, _COMPARE = (_RTC + offset for offset in (8, 10, 12, 0x18, 0x20))
_PERIODIC, _COMPARED = 0x004, 0x100
_COUNTS_PER_MS = 16.384  # as CircuitPython divides it
_COUNTS_PER_TICK = 16
# CircuitPython sees an overflow if the count moves between its reading and one by the tick's handler.
# The chip's true phase is not known. Here the tick falls within a count, and `Counter.race` gives the fault.
_TICK_DELAY_MS = 0.02
_SNAPSHOTS = (2, 3, 5, 9, 17, 33)

_WATCHDOG = 0x40002000
_PERIOD, _CLEAR = _WATCHDOG + 1, _WATCHDOG + 12
_RUNNING = 2
_CLEAR_KEY = 0xA5


class Counter:
    """Also puts the core to sleep while the program does nothing but wait for the next tick."""

    def __init__(self, core: Core, clock_ppm: float, head_start_ms: float) -> None:
        self._core = core
        self._registers = registers = core.registers
        self.counts_per_ms = _COUNTS_PER_MS * (1 + clock_ppm / 1e6)
        self._head_start_ms = head_start_ms
        self._zero_ms = 0.0
        self._racing = False
        self._idling = _Idling(core)
        registers.resettable(_RTC, self._start)
        registers.pair(_ENABLE_CLEAR, _ENABLE_SET)
        registers.flags(_FLAGS)
        registers.readers[_COUNT] = self._read
        registers.writers[_COMPARE] = self._compare

    def race(self) -> None:
        """Make one reading stale, so that CircuitPython's clock leaps by 262,144,000 ms."""
        self._racing = True

    def _start(self) -> None:
        self._zero_ms = self._core.now_ms - self._head_start_ms
        self._head_start_ms = 0
        self._await_tick()

    def _count(self) -> int:
        # The small addition keeps rounding from putting a tick's own moment before that tick.
        return int((self._core.now_ms - self._zero_ms) * self.counts_per_ms + 1e-4)

    def _delay_ms(self, count: int) -> float:
        return self._zero_ms + count / self.counts_per_ms - self._core.now_ms

    def _read(self) -> int:
        count = self._count() & 0xFFFFFFFF
        if self._racing:
            self._racing = False
            return self._idling.last_count - 1
        if not self._core.asleep and self._idling.goes_round(count):
            self._core.asleep = True
        return count

    def _await_tick(self) -> None:
        self._core.after(self._delay_ms((self._count() | _COUNTS_PER_TICK - 1) + 1), self._tick)

    def _tick(self) -> None:
        self._core.wake()  # also from a WFI, which may end early, in case the core had only jumped past one
        self._core.after(_TICK_DELAY_MS, self._raise, _PERIODIC)
        self._await_tick()

    def _compare(self, target: int) -> None:
        self._registers.values[_COMPARE] = target
        count = self._count()
        self._core.after(self._delay_ms(count + (target - count & 0xFFFFFFFF)), self._match, target)

    def _match(self, target: int) -> None:
        if self._registers[_COMPARE] == target:
            self._raise(_COMPARED)

    def _raise(self, flag: int) -> None:
        self._registers.set_bits(_FLAGS, flag)
        self._core.request(_RTC_INTERRUPT, self._interrupting)

    def _interrupting(self) -> int:
        return self._registers[_FLAGS] & self._registers[_ENABLE_SET]


class _Idling:
    """Finds a loop that polls the clock to no effect: the count has moved, and all else is as it was.

    Such a loop can only end at a tick or an interrupt, so leaving it out changes nothing.
    """

    def __init__(self, core: Core) -> None:
        self._ram = core.ram
        self._registers = core.registers
        self._before = bytearray(core.ram)
        self._count_before = self.last_count = 0
        self._readings = 0  # since the last output or tick
        self._copy = slice(0, 4)  # where CircuitPython keeps its last reading, to notice an overflow

    def goes_round(self, count: int) -> bool:
        ram, last = self._ram, self.last_count.to_bytes(4, "little")
        self.last_count = count
        if ram[self._copy] != last and (at := ram.find(last)) >= 0:
            self._copy = slice(at, at + 4)
        if self._registers.last_written not in (0, _CLEAR) or count ^ self._count_before >= _COUNTS_PER_TICK:
            self._registers.last_written = self._readings = 0
            self._count_before = count
        self._before[self._copy] = last
        found = self._readings > 1 and count != self._count_before and ram == self._before
        self._readings += 1
        # A loop may read the clock many times a lap, so each snapshot is kept longer than the last.
        if self._readings in _SNAPSHOTS:
            self._before[:] = ram
            self._count_before = count
        return found


class Watchdog:
    def __init__(self, core: Core, counter: Counter) -> None:
        self._core = core
        self._cycle_ms = _COUNTS_PER_TICK / counter.counts_per_ms
        self._fed_ms = 0.0
        self._starts = 0
        core.registers.writers[_WATCHDOG] = self._control
        core.registers.writers[_CLEAR] = self._clear

    def _control(self, value: int) -> None:
        self._core.registers.values[_WATCHDOG] = value
        self._starts += 1
        if value & _RUNNING:
            self._fed_ms = self._core.now_ms
            self._check(self._starts)

    def _clear(self, key: int) -> None:
        if key == _CLEAR_KEY:
            self._fed_ms = self._core.now_ms

    def _check(self, start: int) -> None:
        if start != self._starts:
            return
        core = self._core
        left_ms = self._fed_ms + (8 << (core.registers[_PERIOD] & 15)) * self._cycle_ms - core.now_ms
        if left_ms > 0.001:
            core.after(left_ms, self._check, start)
        else:
            core.watchdog_resets_ms.append(core.now_ms)
            core.reset()
