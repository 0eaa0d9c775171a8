"""The menu greets those whom this board has played with before, and the reigning pig."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.games.common.seat import FACES, PEOPLE, face_of, full_name
from kortkamp.shell.rivals import score_with
from kortkamp.ui.sheet import Sheet

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.files import Words

    Greeting = tuple[Sheet, str, str, str]  # a picture, a name, and a line about them


def next_greeting(shell: Shell, words: Words) -> Greeting | None:
    """For someone at the table who has not had one since power-on. The pig has an extra one, first."""
    node = shell.node
    saved = shell.front.saved
    size = shell.front.view.size
    boards = node.table.boards
    for place in sorted(range(len(boards)), key=lambda place: boards[place][0] != saved.get("pig")):
        board_id, name = boards[place]
        if board_id in shell.greeted:
            continue
        name = full_name(words, name, place)
        score = score_with(saved, board_id)
        if board_id == saved.get("pig") and -board_id not in shell.greeted:
            shell.greeted.append(-board_id)
            return Sheet("games/common/pig", size), "p", name, words["pig"]
        shell.greeted.append(board_id)
        if score:
            face = face_of(node.looks.get(board_id, 0)) or PEOPLE[place]
            won, lost = score
            line = words["lead" if won > lost else "trail" if won < lost else "level"] % score
            return Sheet(FACES, size, only=face), face, name, line
    return None
