"""Records to replay. Those in format1/ are never rewritten: every later release must open them."""

import json
from pathlib import Path

from kortkamp_tools.replay import reader
from kortkamp_tools.replay.show import schedule

FORMAT1 = Path(__file__).parent / "format1"
_MATCH = {"match": "format game seats seed bots rules", "end": ""}
_SIGNS = {"sign": "seat suit", "miss": "seat lock_ms", "round": "letters reason"}
# The events and fields that docs/formats.md promises.
CONTRACT = {
    "stress": {
        "deal": "hands",
        "flip": "cards called",
        "play": "seat card pile",
        "turn": "seat card",
        "miss": "seat card lock_ms",
        "lost": "seat card pile by_ms",
        "shout": "seat",
        "round": "winners reason",
    },
    "firelike": {"deal": "piles table", "swap": "seat pile gave took", "round": "winners"},
    "gris": {"deal": "hands stock", "pass": "cards direction picked_for", "swap": "seat card drawn"} | _SIGNS,
    "gris-table": _SIGNS,
}


def sample(game):
    return [json.loads(row) for row in (FORMAT1 / f"{game}.jsonl").read_text().splitlines()]


def bare(lines):
    promised = CONTRACT[lines[0]["game"]] | _MATCH
    return [
        {name: line[name] for name in line if name in ("event", "t", *promised[line["event"]].split())}
        for line in lines
        if line["event"] in promised
    ]


def encoded(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


def cues(lines):
    return schedule(reader.read(encoded(lines)))
