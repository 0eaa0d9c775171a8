"""The one place where the simulator reaches into the firmware: to charge for work that touches no part."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from kortkamp import memory
from kortkamp.app import App
from kortkamp.ui.front import Front
from kortkamp_tools.sim.cpu import Cpu
from kortkamp_tools.sim.models import Cost

# Each cost is spent as that method is called.
_OF_A_FRONT = {
    "key": Cost.KEY,
    "serve": Cost.AFTER_LINK,
    "lights.show": Cost.GLOW,
    "view.rush": Cost.FIRST_LISTING,
    "view.paint_next": Cost.NEXT_THING,
}
_OF_AN_APP = {
    "node.submit": Cost.SUBMIT,
    "node.poll": Cost.BEFORE_LINK,
    "node.ring.transmit": Cost.LINK,
    "shell.serve": Cost.SHELL,
}

# On a laptop the firmware's own does nothing. Set here, so that a process's first board pays like the rest.
vars(memory).update(collect=lambda: Cpu.running.work(Cost.COLLECTION))


def charged(cpu: Cpu, work: Callable[..., Any], cost_ms: float) -> Callable[..., Any]:
    def paid_for(*args: object, **named: object) -> Any:  # noqa: ANN401
        cpu.work(cost_ms)
        return work(*args, **named)

    return paid_for


def _charge(cpu: Cpu, root: object, costs: dict[str, float]) -> None:
    for path, cost_ms in costs.items():
        owner, _, name = path.rpartition(".")
        setattr(
            attrgetter(owner)(root) if owner else root, name, charged(cpu, attrgetter(path)(root), cost_ms)
        )


def charge_app(cpu: Cpu, app: App) -> None:
    _charge(cpu, app, _OF_AN_APP)


def charge_front(cpu: Cpu, front: Front) -> None:
    _charge(cpu, front, _OF_A_FRONT)
    view, finish = front.view, front.view.finish

    def listed() -> None:
        finish()
        cpu.work(Cost.LISTING * (len(view.wanted) - view.wanted.count(None)))

    vars(view).update(finish=listed)
