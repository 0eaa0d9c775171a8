"""A record that was played replays to the same end, and any other file gets a message that names a line."""

import copy
import random

import pytest

from host_tests.matches import Match
from host_tests.tools.replay.records import CONTRACT, bare, cues, encoded, sample
from kortkamp.rules import catalog
from kortkamp_tools.cli import main
from kortkamp_tools.replay import reader
from kortkamp_tools.replay.rerun import rerun
from kortkamp_tools.replay.show import schedule


def wild_match(name, seed):
    """Bots, and random presses for every seat, which bring out misses, calls, false signs and idling."""
    chance = random.Random(seed)
    kind = catalog.GAMES.index(name)
    seats = chance.randint(catalog.SEATS[kind][0], catalog.SEATS[kind][2])
    rules = {rule[0]: chance.randint(rule[2], min(rule[3], 20)) for rule in catalog.RULES[kind]}
    match = Match(name, seats, rules, seed, chance.randrange(1, 2**seats), seed % 3)
    game = match.game
    for _ in range(400):
        match.wait(chance.choice((0, 1, 50, 300, 1500)) if chance.random() < 0.98 else 31_000)
        if game.finished:
            break
        if not game.playing:
            game.deal()
        seat = chance.randrange(seats)
        held = game.active[4 * seat : 4 * seat + 4] if name == "stress" else range(chance.choice((4, 52)))
        verb = chance.randrange(6)
        if name != "gris" or verb != 1 or game.signed or chance.random() < 0.1:
            game.act(seat, verb, max(0, chance.choice(held)), chance.randrange(8))
    return match


def final_state(lines):
    (match,) = reader.read(encoded(lines)).matches
    game = rerun(match, lambda *event: None)
    for line in game.script(match.lines):
        game.follow(line)
    return game


def outcome(name, game):
    if name == "stress":
        return game.wins, game.left, [card % 52 for card in game.tops]
    if name == "firelike":
        return game.wins, game.cards, game.table
    hands = [game.hand(seat) for seat in range(game.seats)] if name == "gris" else None
    return game.letters, game.places, hands


@pytest.mark.parametrize("name", CONTRACT)
def test_wild_matches_replay_to_the_same_state_from_the_contract_alone(name):
    seen = set()
    for seed in (*range(12), 134):  # the last has a shout in Stress
        match = wild_match(name, seed)
        lines = [*match.lines, {"event": "end", "t": match.game.now}]
        seen |= {line["event"] for line in lines}
        assert outcome(name, final_state(lines)) == outcome(name, match.game), seed
        assert outcome(name, final_state(bare(lines))) == outcome(name, match.game), seed
    assert seen >= set(CONTRACT[name]) - ({"miss"} if name == "gris-table" else set())


def test_a_record_may_keep_other_time_than_this_release():
    lines = [line | {"t": 0} for line in bare(sample("stress"))]
    assert final_state(lines).wins == final_state(sample("stress")).wins != [0, 0]


@pytest.mark.parametrize("name", CONTRACT)
def test_unknown_events_fields_and_rules_are_skipped(name):
    lines = []
    for line in sample(name):
        lines += [line | {"mood": [1]}, {"event": "cheer", "t": "soon"}, {"event": "pick", "t": line["t"]}]
    lines[0]["rules"]["jokers"] = False
    assert outcome(name, final_state(lines[:-2])) == outcome(name, final_state(sample(name)))


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", " \n\n").encode(),
        lambda text: text.rstrip().encode(),
    ],
)
def test_a_record_that_an_editor_saved_reads_the_same(save):
    lines = sample("stress")
    saved = schedule(reader.read(save(encoded(lines).decode())))
    assert [(cue.at, cue.line.fields) for cue in saved] == [(cue.at, cue.line.fields) for cue in cues(lines)]


def changed(name, event, **fields):
    lines = sample(name)
    at = next(at for at, line in enumerate(lines) if line["event"] == event)
    lines[at].update(fields)
    return encoded(lines), at + 1


_STRESS = sample("stress")
_WHOLE = encoded(_STRESS)
_BAD = {
    "is empty": (b"", 1),
    "not UTF-8": (b"GIF89a\n\xff\xfe\x00", 2),
    "not a match record": (b"name,score\nKari,3\n", 1),
    "begins with a `match`": (b'{"level": "info"}\n{"level": "warn"}\n', 1),
    "with an `event`": (encoded(_STRESS[:2]) + b"[" * 100_000 + b"\n" + _WHOLE, 3),
    "middle of this line, before anything was played": (encoded(_STRESS[:2])[:-9], 2),
    "after this line, before anything was played": (encoded(_STRESS[:1]), 1),
    "holds no text": (bytes(4096), 1),
    "must be the last line": (_WHOLE * 2, len(_STRESS)),
    "nothing was played": (encoded([_STRESS[0], _STRESS[-1]]), 1),
    "before a deal": (encoded([_STRESS[0], *_STRESS[2:]]), 2),
    'event "Deal" on line 2 was skipped': (_WHOLE.replace(b'"deal"', b'"Deal"'), 3),
    "format 2": changed("stress", "match", format=2),
    '"gris-table", not "poker"': changed("stress", "match", game="poker"),
    "from 2 to 4, not 5": changed("stress", "match", seats=5),
    "`wins` must be": changed("stress", "match", rules={"wins": 0}),
    "dealt too many times": changed("stress", "deal", hands=[["AS"] * 26] * 2),
    "time runs backwards": changed("stress", "play", t=1),
    "active cards": changed("stress", "play", card=_STRESS[2]["cards"][0]),
    "`cards` must be": changed("stress", "flip", cards=_STRESS[2]["cards"][::-1]),
    "`winners` must be": changed("stress", "round", winners=[0, 1]),
    "dealt complete": changed("firelike", "deal", piles=[[["AS", "AH", "AD", "AC"]] * 4] * 3),
    "do not allow this `swap`": changed("firelike", "swap", gave="AS", took="AS"),
    "does not hold": changed("gris", "pass", cards=["AS"] * 3),
    "do not allow this `round`": changed("gris-table", "round", letters=[0, 1, 2]),
}


@pytest.mark.parametrize("words", _BAD)
def test_a_bad_record_gets_one_message_that_names_the_line(words, tmp_path, capsys):
    data, number = _BAD[words]
    path = tmp_path / "bad.jsonl"
    path.write_bytes(data)
    assert main(["replay", str(path), "--gif", str(tmp_path / "out.gif")]) == 1
    (message,) = capsys.readouterr().err.splitlines()
    assert f"bad.jsonl, line {number}: " in message and words in message
    assert not (tmp_path / "out.gif").exists()


@pytest.mark.parametrize("depth", [32, *range(940, 1000, 8), 988, 100_000])
def test_a_deeply_nested_field_is_refused_with_the_limit(depth):
    deep = _WHOLE.replace(b'"stress"', b"[" * depth + b"]" * depth, 1)
    with pytest.raises(reader.BadRecord, match="line 1: .* nested more than 32 deep"):
        reader.read(deep)


def test_an_unknown_field_may_nest_up_to_the_limit():
    deep = _WHOLE.replace(b"{", b'{"mood": ' + b"[" * 31 + b"]" * 31 + b", ", 1)
    assert len(reader.read(deep).matches[0].lines) == len(_STRESS) - 2


def test_a_huge_file_is_refused_with_the_limit(tmp_path, capsys):
    with (tmp_path / "film.mp4").open("wb") as file:
        file.truncate(reader.LARGEST_BYTES + 1)
    assert main(["replay", str(tmp_path / "film.mp4")]) == 1
    assert "film.mp4 is larger than 32 MB, the limit for a match record" in capsys.readouterr().err


@pytest.mark.parametrize("name", CONTRACT)
def test_no_damage_to_a_line_gets_past_as_another_error(name):
    chance = random.Random(1)
    junk = (None, True, -1, 0, 1, 7, 2**40, 0.5, "", "AS", "left", [], [[]], [0], [None] * 3, {}, {"a": []})
    original = sample(name)
    refused = 0
    for _ in range(150):
        lines = copy.copy(original)
        at = chance.randrange(chance.choice((3, len(lines))))
        if chance.random() < 0.3:
            lines[at] = chance.choice(lines) | {"t": lines[at]["t"]}
        else:
            lines[at] = lines[at] | {chance.choice(list(lines[at])): chance.choice(junk)}
        try:
            cues(lines)
        except reader.BadRecord:
            refused += 1
    assert refused > 40
