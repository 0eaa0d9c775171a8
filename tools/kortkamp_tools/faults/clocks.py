"""The clocks of boards that have no crystal."""

from random import Random

from kortkamp_tools.sim.world import World

_MOST_PPM = 15_000


def loosen_clocks(world: World, seed: int) -> str:
    """In two evenings of three, each PyBadge's clock is up to 1.5% out. Returns words to describe that."""
    rng = Random(f"clocks {seed}")  # its own, so that the rest of the evening is drawn alike
    loose = [board for board in world.boards if board.model.name == "pybadge"]
    if not loose or rng.random() < 1 / 3:
        return ""
    for board in loose:
        board.ppm = rng.uniform(-_MOST_PPM, _MOST_PPM)
        board.cpu.drift(board.ppm)
    return ", with PyBadges' clocks out by " + ", ".join(f"{board.ppm / 1e4:+.2f}%" for board in loose)
