"""Boards that nobody has built, to show that the game follows a description and not a list of boards."""

from kortkamp.boards.description import GRID_ROLES, PAD_ROLES, Board, Key, Panel, Pixels, Speaker


def made_up(name="made-up", screen=(160, 128, 16), roles=PAD_ROLES, under_keys=(), **changes):
    """A whole board with these changes. Its keys are scanned in the opposite order to their roles."""
    pixels = dict(zip(roles, under_keys, strict=False))
    parts = {
        "targets": (),
        "panel": Panel(*screen),
        "keys": tuple(Key(role, f"K{at}", pixels.get(role)) for at, role in enumerate(reversed(roles))),
        "link": ("TX", "RX"),
        "knob": ("A", "B") if roles == GRID_ROLES else None,
        "pixels": Pixels("P", 8, 100),
        "speaker": Speaker("S"),
    }
    return Board(name, **parts | changes)


BOARDS = {
    board.name: board
    for board in (
        made_up("wide", (320, 240, 16)),
        made_up("oled-pad", (128, 64, 1)),
        made_up("knob-and-strip", (128, 64, 1), GRID_ROLES),
        made_up("bare", (128, 64, 1), pixels=None, speaker=None),
        made_up("colour-grid", (160, 128, 16), GRID_ROLES, range(11, -1, -1), pixels=Pixels("P", 14, 200)),
        made_up("tall-mono", (240, 240, 1), knob=("A", "B"), pixels=Pixels("P", 1, 20)),
    )
}
