"""How long a six-byte message takes over one noisy wire, with nothing but the link at each end."""

from random import Random
from typing import Any

from kortkamp.link.ring import Ring
from kortkamp.rules.rng import Rng
from kortkamp.ticker import Ticker
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.models import MODELS
from kortkamp_tools.sim.uart import Uart, Wire


class BareLink:
    """One board's link, polled once a millisecond."""

    def __init__(self, rng: Random, noise: float) -> None:
        self.poll_at = rng.random()
        self.cpu = Cpu(self.poll_at - rng.uniform(0, 60_000), 0)
        self.cpu.time = self.poll_at
        self.wire = Wire(Random(rng.random()), noise)
        uart: Any = Uart(MODELS["macropad"], self.cpu, self.wire)
        self.uart: Uart = uart
        self.ticker = Ticker(self.cpu.ticks_ms, self.cpu.eighths)
        self.ring = Ring(uart, self.ticker, Rng(rng.getrandbits(30)), self._deliver)
        self.received: list[tuple[float, int, bytes]] = []  # time, origin, message

    def _deliver(self, origin: int, data: bytearray, at: int, length: int) -> None:
        self.received.append((self.cpu.time, origin, bytes(data[at : at + length])))

    def poll(self) -> None:
        self.cpu.time = max(self.cpu.time, self.poll_at)
        self.ticker.update()
        self.ring.receive()
        if stream := self.ring.stream:
            stream.promise = stream.clock.at(self.ticker.now) >> 3
        self.ring.transmit()
        while self.poll_at <= self.cpu.time:
            self.poll_at += 1


class BareRing:
    def __init__(self, size: int, noise: float, seed: int) -> None:
        self.rng = Random(seed)
        self.links = [BareLink(self.rng, noise) for _ in range(size)]
        for at, link in enumerate(self.links):
            link.wire.deliver = self.links[(at + 1) % size].uart.feed
        self.now = 0.0

    def run(self, duration_ms: float) -> None:
        self.now += duration_ms
        while (link := min(self.links, key=lambda link: link.poll_at)).poll_at <= self.now:
            link.poll()


def message_delays(count: int, noise: float, seed: int) -> list[float]:
    ring = BareRing(2, noise, seed)
    sender, receiver = ring.links
    ring.run(2000)
    delays = []
    for number in range(count):
        ring.run(ring.rng.uniform(20, 60))
        message = number.to_bytes(6)
        if not sender.ring.stream:
            raise Failure("the link went down")
        posted_at = ring.now
        sender.ring.stream.post(message)
        while not receiver.received and ring.now < posted_at + 1000:
            ring.run(1)
        if [data for _, _, data in receiver.received] != [message]:
            raise Failure(f"message {number} did not arrive exactly once")
        delays.append(receiver.received.pop()[0] - posted_at)
    return delays
