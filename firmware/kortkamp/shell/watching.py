"""A board with no seat shows what everyone at the table can see, and may ask for a seat."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.names import fit_names
from kortkamp.games.common.seat import bot_name, full_name
from kortkamp.match.seating import can_grow, challengers, free_seats
from kortkamp.match.table import JOIN, LEAVE, PAUSED, PLAYING, READY, RESEAT, SIT_OUT, WINNER_STAYS
from kortkamp.rules import catalog
from kortkamp.rules.game import NEVER, NONE
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import Screen
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BACK, BAR, GOLD, GREY, RIGHT, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.box import Box
    from kortkamp.ui.front import Front

# Red pressed just as a match ends was meant for the match, and must not end the others' run of rematches.
_DEAF_MS = const(1200)


class Watching(Screen):
    LAYOUTS = ("shell/watching",)
    WORDS: tuple[str, ...] = ("common", "shell/menu", "shell/watching")

    def __init__(self, front: Front, shell: Shell) -> None:
        self._shell = shell
        self.node = shell.node
        contest = shell.node.table.contest
        assert contest
        self.game = game = contest.game
        self._public = game.public()
        if shell.node.table.setup.real_cards():
            self.WORDS += (catalog.folder(contest.kind) + "/play",)
        super().__init__(front, "crowded" if game.seats > 4 else "cards%d" % len(self._public[0]))
        self._bot = bot_name(contest.level)
        self._trophy: Sheet | None = None
        self._fitted: tuple[int, list[str]] = (0, [])  # the names, for a width
        self._over_at = NEVER  # when it first showed that the match is over

    def _duel_of_others(self) -> bool:
        return self.game.seats == 2 and self.node.table.people() == 2

    def navigate(self, meaning: int) -> None:
        node = self.node
        now = self.front.ticker.now
        if meaning == keys.BACK and now - self._over_at >= _DEAF_MS:
            node.submit(now, 0, LEAVE)
        elif meaning in (keys.GO, keys.OK, keys.BACK):
            self.front.effect(effects.CLICK)
            self._shell.wish = SIT_OUT if meaning == keys.BACK else JOIN
            if meaning == keys.OK and self._duel_of_others():
                node.submit(now, 1 - node.table.setup.stays, RESEAT, WINNER_STAYS)
            node.submit(now, 0, READY, self._shell.wish)

    def update(self) -> None:
        node = self.node
        table = node.table
        front = self.front
        if self.game.finished:
            self._over_at = min(self._over_at, front.ticker.now)
        self.LIT = (keys.GO, keys.BACK) + (keys.OK,) * self._duel_of_others()
        # The table forgets wishes at every deal, and whenever the ring changes. With the players gone,
        # a wish to join them must not start a match with bots.
        wish = table.people() and self._shell.wish
        if wish and not (table.ready if wish == JOIN else table.sitting_out) >> node.board & 1:
            if not node.pending:
                node.submit(front.ticker.now, 0, READY, wish)
            front.wake(front.ticker.now + 100)
        public = self.game.public()
        if public != self._public:
            self._public = public
            front.keep_awake()

    def _bot_at(self, seat: int) -> str:
        return self._bot if self.game.bots == 1 << seat else "%s %d" % (self._bot, seat + 1)

    def _names(self, box: Box) -> list[str]:
        if self._fitted[0] != box.width:
            table = self.node.table
            names = [
                self.words["colour.%d" % self.game.colour(seat)]
                if table.setup.real_cards()
                else full_name(self.words, name if board_id else self._bot_at(seat), seat, self.game.seats)
                for seat, (board_id, name) in enumerate(table.players)
            ]
            self._fitted = (box.width, fit_names(box, names))
        return self._fitted[1]

    def _advice(self) -> str:
        node = self.node
        table = node.table
        joining = self._shell.wish == JOIN
        if self.game.finished:
            if not joining:
                return "rematch"
            return "waiting" if table.waited_for() >> node.board & 1 else "in_line"
        if free_seats(table) or can_grow(table, self.game):
            return "joining" if joining else "join"
        if not joining:
            return "queue"
        return "play_next" if table.setup.stays and challengers(table)[:1] == [node.board] else "in_line"

    def draw(self) -> None:
        boxes = self.boxes
        words = self.words
        game = self.game
        table = self.node.table
        boxes["heading"].text(
            words["match_over" if game.finished else "paused" if table.phase() == PAUSED else "match_on"],
            GOLD,
        )
        cards, notes = self._public
        if game.finished and boxes["prize"].width:
            self._trophy = self._trophy or Sheet("games/common/prize", self.front.view.size, only="t")
            boxes["prize"].picture(self._trophy, "t")
        else:
            for box, card in zip(boxes.all("cards"), cards):
                if box.width:
                    face_down = card < 0 or game.playing and table.phase() != PLAYING
                    box.card(NONE if face_down else card, BACK if face_down else 0)
        self._draw_seats(notes if game.playing else [])
        boxes["between"].fill(GREY)
        if self._duel_of_others():
            boxes["offer"].text(words["all_play" if table.setup.stays else "challenge"])
        boxes["hint"].text(words[self._advice()], GOLD)

    def _draw_seats(self, notes: list[str]) -> None:
        game = self.game
        rows = self.boxes.all("seats")
        scores = [game.score(seat) for seat in range(game.seats)]
        widest_score = " " + min(scores, key=rows[0].room)
        widest_note = min(notes, key=rows[0].room) if notes else ""
        names = self._names(rows[0].split_right(widest_note + widest_score + " ")[0])
        for seat, score in enumerate(scores):
            if not self.node.table.leaving >> seat & 1:
                rest, right = rows[seat].split_right(widest_score)
                name, note = rest.split_right(widest_note)
                name.text(names[seat], GOLD if game.winners >> seat & 1 else SKY)
                note.text(notes[seat] if notes else "", WHITE | RIGHT)
                right.text(score, GOLD | RIGHT | BAR * (game.winners >> seat & 1))
