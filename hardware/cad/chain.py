"""How cables and empty jacks join the nets of a row of boards."""

from collections.abc import Iterator, Sequence

from hardware.cad.board import Board

CONDUCTORS = ("T", "R", "S")  # tip, ring and sleeve

Net = tuple[int, str]  # a board's place in the row, and one of its nets
Jack = tuple[int, str]  # a board's place in the row, and "IN" or "OUT"
Cable = tuple[Jack, Jack]


def in_a_row(count: int) -> list[Cable]:
    return [((place, "OUT"), (place + 1, "IN")) for place in range(count - 1)]


def contact(boards: Sequence[Board], jack: Jack, name: str) -> Net:
    place, label = jack
    return place, boards[place].named(f"LINK {label}").nets[name]


def closed_switches(
    boards: Sequence[Board], cables: Sequence[Cable], other_plugs: Sequence[Jack] = ()
) -> Iterator[tuple[Net, Net]]:
    """A jack with no plug in it joins its tip to its tip switch."""
    plugged = {jack for cable in cables for jack in cable} | set(other_plugs)
    for place in range(len(boards)):
        for jack in ((place, "IN"), (place, "OUT")):
            if jack not in plugged:
                yield contact(boards, jack, "T"), contact(boards, jack, "TN")
