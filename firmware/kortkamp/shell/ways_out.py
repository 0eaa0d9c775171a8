"""What the pause menu and the wait for a board share."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.seat import full_name
from kortkamp.match.table import LEAVE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.files import Words
    from kortkamp.ui.screen import Next


def shared(shell: Shell) -> bool:
    """Whether anyone else who is here has a seat in the match."""
    table = shell.node.table
    return table.people() > (shell.node.board in table.owners)


def end_match(shell: Shell, at_ms: int) -> Next:
    if shared(shell):
        return "ending"
    shell.node.submit(at_ms, 0, LEAVE)
    return None


def flat_battery(shell: Shell, words: Words) -> str:
    """Whose battery has stopped the match, or nothing."""
    table = shell.node.table
    if not (table.paused and table.flat in table.players):
        return ""
    seat = table.players.index(table.flat)
    return words["flat_battery"] % full_name(words, table.players[seat][1], seat)
