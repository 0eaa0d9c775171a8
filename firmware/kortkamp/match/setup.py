"""What the next match will be: the menu's choices."""

from __future__ import annotations

from kortkamp import const
from kortkamp.rules import catalog

# The menu's rows; the game's rules follow.
GAME_ROW = const(0)
SEATS_ROW = const(1)
LEVEL_ROW = const(2)
RULE_ROW = const(3)
STAYS_ROW = const(255)

# Steps from this up are an answer to the table's question, and give its value.
ANSWER = const(100)

_FIRST_RUNG = const(4)  # in `rung`'s lowest four bits: `beginner`, plus 1


class Setup:
    def __init__(self, kind: int = 0, level: int = 0) -> None:
        self.level = level
        # This board's own note of the ladder's rung that `level` last followed. Below 0, it follows none.
        self.rung = 0
        self.choose(kind)

    def choose(self, kind: int) -> None:
        self.kind = kind
        if self.level not in catalog.ABOUT[kind].ladder:
            self.level = catalog.COMMON_LEVELS[self.level]
        self.seats = catalog.SEATS[kind][1]
        self.rules = catalog.default_rules(kind)
        self.stays = 0  # 1 for duels in which the winner stays on, and the others take turns
        self.undecided = 0  # 1 from when the game is chosen in the menu until `look-up` is

    def real_cards(self) -> bool:
        """Whether people share the boards, with no bots."""
        return catalog.ABOUT[self.kind].real_cards

    def seats_with(self, boards: int) -> int:
        """Every board gets a seat while the game has one."""
        if self.real_cards():
            return self.seats
        if self.stays:
            return 2
        return min(max(self.seats, boards), catalog.SEATS[self.kind][2])

    def next_rules(self, alone: bool) -> dict[str, int]:
        """For a quick first win, a match alone is one round until a bot is beaten or a rule is changed."""
        rules = self.rules
        newcomer = alone and self.rung & 15 == _FIRST_RUNG and rules == catalog.default_rules(self.kind)
        return dict(rules, wins=1) if newcomer and "wins" in rules else rules

    def adjust(self, row: int, steps: int, boards: int) -> None:
        """Named choices go round; numbers stop at their ends."""
        rules = catalog.RULES[self.kind]
        if row == GAME_ROW:
            self.choose((self.kind + steps) % len(catalog.GAMES))
            self.undecided = 1
        elif row == SEATS_ROW:
            fewest, _, most = catalog.SEATS[self.kind]
            self.seats = max(fewest, min(most, self.seats_with(boards) + steps))
            self.stays = 0
        elif row == STAYS_ROW:
            self.stays = int(not self.stays and catalog.SEATS[self.kind][0] == 2)
        elif row == LEVEL_ROW:
            ladder = catalog.ABOUT[self.kind].ladder
            place = ladder.index(self.level) if self.level in ladder else 0
            self.level = ladder[(place + steps) % len(ladder)]
        elif row - RULE_ROW < len(rules):
            name, _, low, high, step, words = rules[row - RULE_ROW]
            value = self.rules[name] + steps * step
            if steps >= ANSWER:  # only the first counts
                value = steps - ANSWER if self.undecided else self.rules[name]
            if name == "look-up":
                self.undecided = 0
            self.rules[name] = value % len(words) if words else max(low, min(high, value))
