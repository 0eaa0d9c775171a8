"""People leave and join a match. It goes on as a new one, which starts from the old one's scores.

Loaded only between rounds, and by watchers.
"""

from __future__ import annotations

from kortkamp import TYPE_CHECKING
from kortkamp.match.table import ADD_PERSON, BOT, DROP_MISSING, GIVE_UP, WINNER_STAYS
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE

if TYPE_CHECKING:
    from kortkamp.match.contest import Contest
    from kortkamp.match.table import Player, Table
    from kortkamp.rules.game import Game, Scores

    Place = tuple[Player, int]  # who is to sit there, and the seat whose score they have, or NONE


def _enough_to_play(table: Table, game: Game, seats: list[int]) -> bool:
    still_in = [seat for seat in seats if seat == NONE or not game.out() >> seat & 1]
    return len(seats) >= catalog.SEATS[table.setup.kind][0] and len(still_in) >= 2


def can_spare(table: Table, game: Game, seats: int) -> bool:
    """Whether the match can go on without these seats, a bit each, and with no bot in their place."""
    gone = seats | table.leaving
    return _enough_to_play(table, game, [seat for seat in range(game.seats) if not gone >> seat & 1])


def can_grow(table: Table, game: Game) -> bool:
    return game.seats < catalog.SEATS[table.setup.kind][2] and not table.setup.stays


def free_seats(table: Table) -> list[int]:
    """Those that have been left, and then the bots'."""
    seats = range(len(table.players))
    left = [seat for seat in seats if table.leaving >> seat & 1]
    return left + [seat for seat in seats if not table.players[seat][0] and seat not in left]


def challengers(table: Table) -> list[int]:
    """The boards that wait for a duel's winner, in turn: round the cable from the latest, in seat 1."""
    count = len(table.boards)
    boards = [(table.owners[1] + 1 + step) % count for step in range(count)]
    return [board for board in boards if not (board in table.owners or table.sitting_out >> board & 1)]


def next_duel(table: Table) -> list[int]:
    """The boards of the winner and the challenger, or none if nobody waits."""
    waiting = challengers(table)
    if not (table.contest and waiting and len(table.owners) == 2):
        return []
    winner = table.contest.game.winners >> 1
    boards = [table.owners[winner]] + waiting + [table.owners[1 - winner]]
    return [board for board in boards if board != NONE][:2]


def news(table: Table) -> list[tuple[str, str, int]]:
    """Who leaves or joins at the next deal: a key of the common words, a name, and a number for namesakes."""
    if not table.live():
        waiting = challengers(table)[:1] if table.setup.stays else []
        return [("challenges", table.boards[board][1], board) for board in waiting]
    left = [("has_left", who[1], at) for at, who in enumerate(table.players) if table.leaving >> at & 1]
    return left + [("joins", name, board_id) for board_id, name in _newcomers(table)]


def change(table: Table, game: Game, time_ms: int, board: int, seat: int, what: int) -> None:
    """Apply a RESEAT. One that is not possible does nothing."""
    setup = table.setup
    if what == WINNER_STAYS:
        if game.seats == 2:
            setup.stays = seat & 1
            table.edits += 1
            if game.finished:
                table.ready = 0
        return
    if game.finished or board not in table.owners or bool(table.missing) != (what == DROP_MISSING):
        return
    newcomers = _newcomers(table)
    gone = 0
    if what == ADD_PERSON and setup.real_cards() and can_grow(table, game):
        newcomers.insert(0, table.boards[board])
    elif what == DROP_MISSING:
        gone = table.missing
    elif what == GIVE_UP and seat < game.seats and table.owners[seat] == board and table.people() > 1:
        gone = 1 << seat
    else:
        return
    if setup.real_cards() and not can_spare(table, game, gone):
        return
    table.leaving |= gone
    table.renew_id(time_ms, table.match_id if table.missing else table.parent_id)
    if game.playing or setup.real_cards():
        table.begin(*_take_seats(table, game, _line_up(table, game, newcomers)))
        table.deal(time_ms, True)
    else:
        table.find_owners()


def seat_bots(table: Table, contest: Contest, time_ms: int) -> None:
    """In place of the boards that are missing."""
    events, dealt = table.events, table.past.dealt
    table.renew_id(time_ms, table.match_id)
    table.events, table.past.dealt = events, dealt  # it is the same match that goes on
    table.tally = [0] * 8
    for seat in range(len(table.players)):
        if table.missing >> seat & 1:
            table.players[seat] = BOT
            contest.seat_bot(seat)
            table.hear("takeover", seat, 0, 0)
    table.find_owners()


def before_deal(table: Table, game: Game, time_ms: int) -> None:
    """Close up after those who have left, and seat those who have asked."""
    newcomers = _newcomers(table)
    if table.leaving or (newcomers and (free_seats(table) or can_grow(table, game))):
        table.renew_id(time_ms, table.parent_id)
        table.begin(*_take_seats(table, game, _line_up(table, game, newcomers)))


def _newcomers(table: Table) -> list[Player]:
    asking = table.ready & ~table.waited_for()
    return [player for board, player in enumerate(table.boards) if asking >> board & 1]


def _line_up(table: Table, game: Game, newcomers: list[Player]) -> list[Place]:
    places = [(player, seat) for seat, player in enumerate(table.players)]
    free = free_seats(table)
    # Whoever changes their mind before the deal has not left.
    back = [seat for seat in free if table.players[seat][0] in [player[0] for player in newcomers]]
    free = [seat for seat in free if seat not in back]
    for player in newcomers:
        if player[0] in [table.players[seat][0] for seat in back]:
            continue
        if free:
            places[free.pop(0)] = (player, NONE)
        elif can_grow(table, game) and len(places) < catalog.SEATS[table.setup.kind][2]:
            places.append((player, NONE))
    for seat in reversed(free):
        if table.leaving >> seat & 1:
            del places[seat]
            if not _enough_to_play(table, game, [place[1] for place in places]):
                places.insert(seat, (BOT, seat))
    return places


def _take_seats(table: Table, game: Game, places: list[Place]) -> tuple[list[Player], Scores]:
    """What the match begins again with. The caller does that, since a board's stack has no room here."""
    # So that a rematch does not fill the seat of one who left with a bot.
    table.setup.seats = len(places)
    return [place[0] for place in places], game.scores_for([place[1] for place in places])
