"""A press meant for the screen before never acts on the next: on a grid, on a d-pad and on a phone.

Each scene brings about a change of screen. From that moment, every player presses every key that
could do harm, or taps all that the new screen offers, at each of the delays.
"""

import pytest

from host_tests.tools.party.guests import gather
from host_tests.ui.user import setup_for, switch_on
from kortkamp.games.gris.rules import SIGN
from kortkamp.match.table import BETWEEN_ROUNDS, MENU, PAUSED, PLAYING
from kortkamp.ui import keys
from kortkamp_tools.declaration import KEY, Declaration

DELAYS_MS = (0, 20, 100, 200, 300, 400, 500, 600)


class Player:
    """Acts by the names of the screen's actions, in whichever way its board takes them."""

    def __init__(self, board, run, now):
        self.board, self.run, self.now = board, run, now
        self.front = board.front
        self.last_key = None

    @property
    def on(self):
        screen = self.front.screen
        return type(getattr(screen, "menu", None) or screen).__name__, getattr(screen, "panel", "")

    def do(self, action, value=None):
        """Nothing is given time to follow the last press."""
        self.run(900)
        said = Declaration(self.front)
        assert said.allows(action, value), (action, value, self.on)
        if self.front.touch:
            return self.board.touch(self.now(), action, value)
        if said.rows and value is not None:
            for _ in range([row.name for row in said.rows.rows].index(value) - said.rows.cursor):
                self.board.tap(self.now(), self.front.meanings.index(keys.DOWN))
                self.run(150)
        offered = {(button.action, button.value): button.key for button in said.buttons}
        self.last_key = offered.get((action, value), self.front.meanings.index(keys.OK))
        self.board.tap(self.now(), self.last_key, hold_ms=8)

    def slip(self, again):
        """`again` is for the one who has changed the screen themselves, and knows it."""
        if self.front.touch:
            said = Declaration(self.front)
            offered = [one[:2] for one in said.spots + said.buttons if one.action != KEY]
            for action, value in offered + [
                ("choose", row.name) for row in (said.rows.rows if said.rows else ())
            ]:
                self.board.touch(self.now(), action, value)
        else:
            for key in [self.last_key] if again else range(len(self.front.meanings)):
                self.board.tap(self.now(), key, hold_ms=8)


def two_players(kind, game):
    if kind == "phone":
        party, phones = gather(["Anna", "Bo"], game)
        return [Player(phone.board, party.run, lambda: party.room.now) for phone in phones]
    users = switch_on(kind, kind, setup=setup_for(game))
    world = users[0].world
    return [Player(user.board, world.run, lambda: world.now) for user in users]


def deal(first, second):
    second.do("play")
    first.do("play")


def in_play(first, second):
    deal(first, second)
    first.run(1500)


def pause(first, second):
    in_play(first, second)
    first.do("pause")


def close_the_rules_in_a_pause(first, second):
    pause(first, second)
    first.do("choose", "howto")
    first.do("back")


def ask_to_end(first, second):
    pause(first, second)
    first.do("choose", "leave")


def end_the_match(first, second):
    ask_to_end(first, second)
    first.do("choose", "yes")


def end_the_round(first, second):
    in_play(first, second)
    first.board.node.submit(first.front.ticker.now, first.front.screen.seat, SIGN, 0, 1)


def next_round(first, second):
    end_the_round(first, second)
    first.run(1000)
    second.do("next_round")
    first.do("next_round")


def open_a_list(first, second):
    first.do("choose", "learn")


def open_the_options(first, second):
    first.do("choose", "options")


def close_the_options(first, second):
    open_the_options(first, second)
    first.do("back")


def read_to_the_end(first, second):
    open_a_list(first, second)
    first.do("choose", "howto")
    first.run(100)
    while first.front.screen.at < len(first.front.screen.pages) - 1:
        first.do("next")
        first.run(100)
    first.do("next")


def claim_the_last_key(first, second):
    in_play(first, second)
    for player in (second, first):
        for key in player.front.screen.keys:
            player.do("own", key)


def open_the_tables_menu(first, second):
    claim_the_last_key(first, second)
    first.do("decide")


def close_the_tables_menu(first, second):
    open_the_tables_menu(first, second)
    first.do("choose", "close")


def end_a_race(first, second):
    claim_the_last_key(first, second)
    presses = [(player, key) for player in (first, second) for key in player.front.screen.keys]
    for player, key in presses[:-1]:
        player.do("own", key)


# The game, the way there, the screen that comes, the table's phase, and whose it changes by itself.
SCENES = [
    ("gris", deal, "Play", PLAYING, "both"),
    ("gris", pause, "Paused", PAUSED, "both"),
    ("stress", pause, "Paused", PAUSED, "both"),
    ("gris", close_the_rules_in_a_pause, "Paused", PAUSED, "neither"),
    ("gris", ask_to_end, "Ending", PAUSED, "neither"),
    ("gris", end_the_match, "Lobby", MENU, "both"),
    ("gris", end_the_round, "Result", BETWEEN_ROUNDS, "both"),
    ("gris", next_round, "Play", PLAYING, "both"),
    ("gris", open_a_list, "Lobby", MENU, "neither"),
    ("gris", open_the_options, "Options", MENU, "neither"),
    ("gris", close_the_options, "Lobby", MENU, "neither"),
    ("stress", read_to_the_end, "Lobby", MENU, "neither"),
    ("gris-table", open_the_tables_menu, "Decisions", PLAYING, "first"),
    ("gris-table", close_the_tables_menu, "Play", PLAYING, "first"),
    ("gris-table", end_a_race, "Decisions", PLAYING, "both"),
]


def at_stake(player):
    table, game = player.board.table, player.board.game
    match = game and (game.round, list(getattr(game, "letters", ())), getattr(game, "signed", 0))
    return table.phase(), table.ready, table.setup.kind, table.edits, match, player.on


def slip_after(change, players, again):
    """Each from the moment that `change` first holds for them. Returns what was at stake at that moment."""
    first = players[0]
    since, before = {}, {}
    due = {player: list(DELAYS_MS) for player in players}
    for _ in range(3000):
        for player in players:
            if player not in since and change(player):
                since[player], before[player] = first.now(), at_stake(player)
            if player in since and due[player] and first.now() >= since[player] + due[player][0]:
                due[player].pop(0)
                player.slip(again)
        if not any(due.values()):
            first.run(300)
            return [before[player] for player in players]
        first.run(1)
    raise AssertionError(f"it never came to that, but to {[player.on for player in players]}")


KINDS = pytest.mark.parametrize("kind", ["macropad", "pybadge", "phone"])


@KINDS
@pytest.mark.parametrize(
    ("game", "way", "screen", "phase", "whose"), SCENES, ids=lambda one: getattr(one, "__name__", None)
)
def test_a_second_press_does_nothing(kind, game, way, screen, phase, whose):
    players = two_players(kind, game)
    way(*players)
    was = {player: (player.on, player.front.screen) for player in players}

    def changed(player):
        return player.on[0] == screen and (player.on, player.front.screen) != was[player]

    slipping = players if whose == "both" else players[:1]
    before = slip_after(changed, slipping, again=whose == "neither")
    assert [at_stake(player) for player in slipping] == before
    assert players[0].board.table.phase() == phase


@KINDS
def test_two_who_change_the_game_together_change_it_once(kind):
    first, second = two_players(kind, "stress")
    first.do("next")
    before = slip_after(lambda player: player.board.table.setup.kind == 1, [second], again=False)
    assert [at_stake(second)] == before


@KINDS
def test_the_last_claim_made_twice_is_no_sign(kind):
    players = two_players(kind, "gris-table")
    claim_the_last_key(*players)
    game = players[0].board.game
    before = slip_after(lambda player: player.board.game.claimed == game.everyone, players, again=False)
    assert [at_stake(player) for player in players] == before and not game.signed


@pytest.mark.parametrize("kind", ["macropad", "pybadge"])
def test_one_who_has_opened_a_page_can_use_its_other_keys_at_once(kind):
    (user,) = switch_on(kind)
    user.choose("options")
    user.press(keys.DOWN, looking=False)
    assert user.screen.cursor == 1
