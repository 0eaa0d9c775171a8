"""The time of the work that touches no part. The firmware tells of it through `spend` and `collecting`."""

from kortkamp import memory, ticker
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.models import Cost

COSTS = {
    ticker.PRESSING: Cost.KEY,
    ticker.RELEASING: Cost.KEY,
    ticker.SUBMITTING: Cost.SUBMIT,
    ticker.POLLING: Cost.BEFORE_LINK,
    ticker.SENDING: Cost.LINK,
    ticker.FOLLOWING: Cost.SHELL,
    ticker.SERVING: Cost.AFTER_LINK,
    ticker.GLOWING: Cost.GLOW,
}

# Set once for all boards, so that a process's first pays like the rest.
memory.collecting = lambda: Cpu.running.work(Cost.COLLECTION)
