"""The ladders' steps, on a tenth of the manual's rounds and so with wider bounds, and the bots' habits."""

import itertools
import statistics

import pytest

from host_tests.games.gris.figures import first_copy_ms
from host_tests.games.ladders import MEASURES, slow_players_share, steps
from host_tests.matches import Match
from host_tests.referee import firelike, gris, stress
from kortkamp.games.stress.bot import BOT
from kortkamp.rules import catalog
from kortkamp.rules.game import NONE

LEVEL = {name: level for level, name in enumerate(catalog.ALL_LEVELS)}
REFEREES = {"stress": stress.referee, "firelike": firelike.referee, "gris": gris.referee}


def test_the_released_levels_keep_their_numbers():
    assert catalog.ALL_LEVELS[:3] == ("easy", "normal", "hard")


@pytest.mark.parametrize("game", MEASURES)
def test_each_rung_usually_beats_the_one_below_but_not_always(game):
    shares = [MEASURES[game](weaker, stronger, 100) for weaker, stronger in steps(game)]
    assert len(shares) >= 4 and all(0.6 <= share <= 0.9 for share in shares), shares


def test_a_player_who_needs_5_s_a_card_beats_the_beginner():
    assert slow_players_share(40) >= 0.5


@pytest.mark.parametrize("game", MEASURES)
def test_every_level_plays_every_game_by_the_rules(game):
    for level in range(3, len(catalog.ALL_LEVELS)):
        rules = {"hidden": level % 2, "runs": 1} if game == "stress" else {}
        match = Match(game, 3, rules, level, 0b111, level)
        match.play_round()
        REFEREES[game](match.lines)


def thinking_ms(level, card, left):
    game = Match("stress").game
    game.deal()
    game.flip_at, game.tops, game.left = 0, [3, 3], left
    game.active = [card] + [NONE] * 7
    bots = [BOT(game, 0, LEVEL[level], seed) for seed in range(9)]
    return statistics.mean(bot.think(game) or bot.due - game.now for bot in bots)


@pytest.mark.parametrize(
    ("level", "quick", "slow"),
    [
        ("beginner", (4, [12, 11]), (4, [12, 12])),
        ("casual", (4, [17, 17]), (4, [16, 16])),
        ("keen", (4, [12, 11]), (4, [12, 12])),
        ("sharp", (17, [12, 12]), (43, [12, 12])),
        ("expert", (4, [10, 10]), (4, [11, 11])),
    ],
)
def test_a_stress_bot_s_habit_changes_its_pace_plainly(level, quick, slow):
    assert 2 * thinking_ms(level, *quick) < thinking_ms(level, *slow)


def test_the_beginner_naps_after_laying_a_pile_down():
    match = Match("firelike", bots=0b11, level=LEVEL["beginner"])
    match.play_round()
    own = [line for line in match.lines if line.get("seat") == 0]
    naps = [after["t"] - down["t"] for down, after in itertools.pairwise(own) if down["event"] == "down"]
    assert naps and min(naps) >= 8000


@pytest.mark.parametrize(("level", "dreams"), [("beginner", True), ("easy", False)])
def test_only_the_beginner_signs_too_soon(level, dreams):
    reasons = set()
    for seed in range(12):
        match = Match("gris", 4, seed=seed, bots=0b1111, level=LEVEL[level])
        match.play_round()
        reasons.add(match.lines[-1]["reason"])
    assert "last" in reasons and ("false" in reasons) == dreams


@pytest.mark.parametrize(("look_up", "plain"), [(0, True), (1, False)])
def test_under_look_up_a_person_s_sign_never_becomes_plain_to_a_bot(look_up, plain):
    assert (max(first_copy_ms(LEVEL["easy"], 0, 20, {"look-up": look_up})) < 8000) == plain
