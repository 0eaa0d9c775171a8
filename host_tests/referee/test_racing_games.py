"""The referees of Stress and Four Alike, and the whole-record check, turn down tampered records."""

import copy
import functools
import json
import random

import pytest

from host_tests.matches import Match
from host_tests.referee.record import check_record
from kortkamp.games.stress.rules import PLAY, UNAIMED

END = {"event": "end", "t": 10**8}


@functools.cache
def played(name, rule=None):
    match = Match(name, 3, {rule: 1} if rule else {}, seed=4, bots=0b111, level=2)
    game = match.game
    chance = random.Random(1)
    while not game.finished:
        game.deal()
        while game.playing:
            match.wait(900)
            if name == "stress":
                game.act(0, PLAY, max(0, chance.choice(game.active[:4])), UNAIMED)
    return match.lines


def text(lines):
    return "".join(json.dumps(line) + "\n" for line in lines)


def first(lines, event):
    return next(line for line in lines if line["event"] == event)


def test_several_matches_pass_even_if_cut_short_or_with_unknown_events():
    lines = [*played("stress", "runs")[:50], *played("firelike"), {"event": "pause", "t": 10**7}]
    assert [match[0]["game"] for match in check_record(text([*lines, END]))] == ["stress", "firelike"]


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda lines: "", "cut off"),
        (lambda lines: text(lines), "cut off"),
        (lambda lines: text([*lines, END])[:-5], "not JSON"),
        (lambda lines: text([*lines[1:], END]), "does not begin"),
        (lambda lines: text([*lines, END, END]), "not the last line"),
        (lambda lines: text([*lines, {"event": "end", "t": 5}]), "backwards"),
        (lambda lines: text([*lines, {"event": "end"}]), "no time"),
        (lambda lines: text([{**lines[0], "format": 2}, END]), "unknown format"),
        (lambda lines: text([{**lines[0], "game": "poker"}, END]), "unknown game"),
        (lambda lines: text([{**lines[0], "bots": [3]}, END]), "impossible bots"),
    ],
)
def test_a_broken_file_is_refused(damage, reason):
    with pytest.raises(AssertionError, match=reason):
        check_record(damage(played("firelike")))


def other_seat(seat):
    return (seat + 1) % 3


@pytest.mark.parametrize(
    ("name", "rule", "event", "field", "change"),
    [
        ("stress", None, "deal", "hands", lambda hands: [hands[0]] * 3),
        ("stress", None, "flip", "cards", lambda cards: cards[1:] + cards[:1]),
        ("stress", None, "flip", "called", lambda called: not called),
        ("stress", None, "flip", "t", lambda t: t - 1),
        ("stress", None, "play", "seat", other_seat),
        ("stress", None, "play", "pile", other_seat),
        ("stress", None, "play", "card", lambda card: card[0] + "X"),
        ("stress", None, "miss", "lock_ms", lambda lock_ms: 2 * lock_ms),
        ("stress", None, "lost", "by_ms", lambda by_ms: by_ms + 1),
        ("stress", None, "lost", "event", lambda _: "miss"),
        ("stress", None, "miss", "event", lambda _: "turn"),
        ("stress", None, "countdown", "caller", lambda _: 0),
        ("stress", None, "round", "winners", lambda _: [0, 1]),
        ("stress", None, "round", "reason", lambda _: "time"),
        ("stress", None, "match", "rules", lambda rules: {**rules, "wins": 1}),
        ("stress", None, "match", "rules", lambda rules: {**rules, "hidden": True}),
        ("stress", None, "match", "rules", lambda rules: {**rules, "time-limit": 5}),
        ("stress", "runs", "match", "rules", lambda rules: {**rules, "runs": False}),
        ("stress", "hidden", "turn", "seat", other_seat),
        ("firelike", None, "deal", "table", lambda table: table[:1] * 4),
        ("firelike", None, "swap", "seat", other_seat),
        ("firelike", None, "swap", "pile", lambda pile: (pile + 1) % 4),
        ("firelike", None, "swap", "took", lambda card: card[0] + "X"),
        ("firelike", None, "down", "pile", lambda pile: (pile + 1) % 4),
        ("firelike", None, "lost", "by_ms", lambda _: 9999),
        ("firelike", None, "round", "winners", lambda seats: [other_seat(seats[0])]),
        ("firelike", None, "match", "rules", lambda _: {"wins": 1}),
    ],
)
def test_a_changed_field_is_caught(name, rule, event, field, change):
    lines = [dict(line) for line in played(name, rule)]
    check_record(text([*lines, END]))
    line = first(lines, event)
    line[field] = change(copy.deepcopy(line[field]))
    with pytest.raises(AssertionError):
        check_record(text([*lines, END]))


@pytest.mark.parametrize(
    ("name", "event"),
    [("stress", event) for event in ("deal", "flip", "play", "countdown", "round")]
    + [("firelike", event) for event in ("deal", "go", "swap", "down", "round")],
)
def test_a_dropped_or_doubled_line_is_caught(name, event):
    lines = played(name)
    at = lines.index(first(lines, event))
    for tampered in (lines[:at] + lines[at + 1 :], lines[: at + 1] + lines[at:]):
        with pytest.raises(AssertionError):
            check_record(text([*tampered, END]))
