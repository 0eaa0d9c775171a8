"""What the pause menu and the wait for a board share."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.table import LEAVE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell


def shared(shell: Shell) -> bool:
    """Whether anyone else who is here has a seat in the match."""
    table = shell.node.table
    return table.people() > (shell.node.board in table.owners)


def end_match(shell: Shell) -> None:
    if shared(shell):
        shell.open("ending")
    else:
        shell.node.submit(shell.front.ticker.now, 0, LEAVE)
