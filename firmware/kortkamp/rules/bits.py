"""Sets of seats, slots, piles or ranks, each kept as one number with a bit per member.

A number takes no heap, and fits in a snapshot as it is. `a | b` is the members of either set,
`a & b` those of both, and `a & ~b` those of `a` that are not in `b`. The empty set is 0.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const

if TYPE_CHECKING:
    Bits = int
    Seats = int

ANY_SEATS = const(255)  # all eight, and so the highest value of a set of seats


def only(member: int) -> Bits:
    """The set with this one member."""
    return 1 << member


def all_below(limit: int) -> Bits:
    """The set of 0 to `limit` - 1."""
    return (1 << limit) - 1


def has(bits: Bits, member: int) -> bool:
    return bits >> member & 1 == 1


def count(bits: Bits) -> int:
    total = 0
    while bits:
        bits &= bits - 1  # drops the lowest member
        total += 1
    return total


def seats_in(seats: Seats) -> list[int]:
    return [seat for seat in range(8) if seats >> seat & 1]
