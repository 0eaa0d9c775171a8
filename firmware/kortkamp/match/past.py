"""The matches that are over, so that a board which missed their end cannot bring them back."""

from __future__ import annotations

from kortkamp import const

MOST_MATCHES = const(24)
# As a count of leavers: the match was played out, or left with nobody missing.
EVERYONE = const(8)


class Past:
    def __init__(self) -> None:
        # A match's id times 16, plus how many of its boards left it together. Oldest first.
        self.entries: list[int] = []
        self.change_company()

    def change_company(self) -> None:
        self.dealt = 0  # the latest match that was begun in this company
        self._ended_here = 0  # the latest of those that is over

    def note(self, match_id: int, leavers: int) -> None:
        if not (match_id and leavers):
            return
        if match_id == self.dealt:
            # The same boards have all played since, so none of them can still hold the match before.
            self.forget(self._ended_here)
            self._ended_here = match_id
        leavers = max(leavers, self.leavers(match_id))
        self.forget(match_id)
        self.entries = self.entries[1 - MOST_MATCHES :] + [match_id << 4 | leavers]

    def leavers(self, match_id: int) -> int:
        return sum(entry & 15 for entry in self.entries if entry >> 4 == match_id)

    def forget(self, match_id: int) -> None:
        self.entries = [entry for entry in self.entries if entry >> 4 != match_id]
