"""A board with no seat shows what everyone at the table can see, and may ask for a seat."""

from __future__ import annotations

from kortkamp import TYPE_CHECKING, const
from kortkamp.games.common.names import fit_names
from kortkamp.games.common.seat import bot_at, bot_name, full_name
from kortkamp.match.seating import can_grow, challengers, free_seats
from kortkamp.match.table import JOIN, LEAVE, PAUSED, PLAYING, READY, RESEAT, SIT_OUT, WINNER_STAYS
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE
from kortkamp.ui import effects, keys
from kortkamp.ui.screen import CHANGED, Screen
from kortkamp.ui.sheet import Sheet
from kortkamp.ui.style import BACK, BAR, GOLD, GREY, RIGHT, SKY, WHITE

if TYPE_CHECKING:
    from kortkamp.shell.shell import Shell
    from kortkamp.ui.front import Front
    from kortkamp.ui.screen import Actions, Next, Value

# Red pressed just as a match ends was meant for the match, and must not end the others' run of rematches.
_DEAF_AT_THE_END_MS = const(1200)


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
        self._level = contest.level
        self._trophy: Sheet | None = None
        self._names: list[str] = []
        self._name_dots = 0  # the width that they were cut to
        self._over = False  # whether it has shown that the match is over

    def _duel_of_others(self) -> bool:
        return self.game.seats == 2 and self.node.table.people() == 2

    def actions(self) -> Actions:
        asking = "rematch" if self._over else "join" if self._has_room() else "queue"
        actions: Actions = {"menu" if self._over else "sit_out": (keys.BACK,), asking: (keys.GO, keys.OK)}
        if self._duel_of_others():
            actions[asking] = (keys.GO,)
            actions[self._other_way()] = (keys.OK,)
        return actions

    def _has_room(self) -> bool:
        return bool(free_seats(self.node.table) or can_grow(self.node.table, self.game))

    def _other_way(self) -> str:
        return "all_play" if self.node.table.setup.stays else "challenge"

    def do(self, action: str, value: Value, at_ms: int) -> None:
        node = self.node
        if action == "menu":
            node.submit(at_ms, 0, LEAVE)
            return
        self.front.effect(effects.CLICK)
        self._shell.wish = SIT_OUT if action == "sit_out" else JOIN
        if action == self._other_way():
            node.submit(at_ms, 1 - node.table.setup.stays, RESEAT, WINNER_STAYS)
        node.submit(at_ms, 0, READY, self._shell.wish)

    def too_soon(self, key: int, at_ms: int) -> None:
        """Red keeps the meaning that it had while the match was on."""
        if self._over and self.front.meanings[key] == keys.BACK:
            self.do("sit_out", None, at_ms)

    def update(self) -> Next:
        node = self.node
        table = node.table
        front = self.front
        if self.game.finished and not self._over:
            self._over = True
            if self.boxes["prize"].width:
                self._trophy = Sheet("games/common/prize", front.view.size, only="t")
            self.DEAF_MS = _DEAF_AT_THE_END_MS
            return CHANGED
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
        self._fit_names()
        return None

    def _bot_at(self, seat: int) -> str:
        return bot_name(bot_at(self._level, self.game.bots, seat))

    def _columns(self) -> tuple[list[str], list[str], str, str]:
        """Each seat's note and score, and the widest of either."""
        game = self.game
        room = self.boxes["seats"].room
        notes = self._public[1] if game.playing else []
        scores = [game.score(seat) for seat in range(game.seats)]
        return notes, scores, min(notes, key=room) if notes else "", " " + min(scores, key=room)

    def _fit_names(self) -> None:
        box = self.boxes["seats"].split_right("%s%s " % self._columns()[2:])[0]
        if box.width != self._name_dots:
            table = self.node.table
            names = [
                self.words["colour.%d" % self.game.colour(seat)]
                if table.setup.real_cards()
                else full_name(self.words, name if board_id else self._bot_at(seat), seat, self.game.seats)
                for seat, (board_id, name) in enumerate(table.players)
            ]
            self._name_dots = box.width
            self._names = fit_names(box, names)

    def _standing(self) -> str:
        """The word for one who has asked for a seat."""
        node = self.node
        table = node.table
        if self.game.finished:
            return "waiting" if table.waited_for() >> node.board & 1 else "in_line"
        if self._has_room():
            return "joining"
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
        if self._trophy:
            boxes["prize"].picture(self._trophy, "t")
        else:
            for box, card in zip(boxes.all("cards"), self._public[0]):
                if box.width:
                    face_down = card < 0 or game.playing and table.phase() != PLAYING
                    box.card(NONE if face_down else card, BACK if face_down else 0)
        self._draw_seats()
        boxes["between"].fill(GREY)
        if self._duel_of_others():
            self.prompt(boxes["offer"], (self._other_way(),))
        if self._shell.wish == JOIN:
            boxes["hint"].text(words[self._standing()], GOLD)
        elif self._over:
            self.prompt(boxes["hint"], ("menu", "rematch"), GOLD)
        else:
            self.prompt(boxes["hint"], ("join" if self._has_room() else "queue",), GOLD)

    def _draw_seats(self) -> None:
        game = self.game
        rows = self.boxes.all("seats")
        notes, scores, widest_note, widest_score = self._columns()
        for seat, score in enumerate(scores):
            if not self.node.table.leaving >> seat & 1:
                rest, right = rows[seat].split_right(widest_score)
                name, note = rest.split_right(widest_note)
                name.person(seat, self._names[seat], GOLD if game.winners >> seat & 1 else SKY)
                note.text(notes[seat] if notes else "", WHITE | RIGHT)
                right.text(score, GOLD | RIGHT | BAR * (game.winners >> seat & 1))
