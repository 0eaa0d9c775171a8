"""The screens that teach, and the countdown."""

from kortkamp.rules import catalog
from kortkamp.rules.game import NONE, RANKS
from kortkamp.shell.climbing import beaten
from kortkamp_tools.party import people
from kortkamp_tools.party.guest import LESSONS
from kortkamp_tools.party.people import Data
from kortkamp_tools.party.screens.sight import Sight, card


def goal(sight: Sight) -> Data:
    lessons = {"do": LESSONS, "value": None, "key": NONE, "label": sight.words["try_lessons"], "look": "sky"}
    watching = bool(sight.table.contest)
    timer = sight.filling("time").value
    return {
        "kind": "poster",
        "title": sight.game()["title"],
        "picture": sight.game()["name"],
        "rules": sight.table.setup.rules,
        "headline": sight.text("goal"),
        "lines": [sight.text("rule")],
        "timer": timer or None,
        "buttons": sight.buttons("back")
        + [lessons] * sight.guest.is_offered_lessons()
        + sight.buttons("play", play="do.join" if watching else "got_it"),
    }


def rules(sight: Sight) -> Data:
    """All at once. The last page is about the menus, which need none on a phone."""
    screen = sight.screen
    pages = [page.split("|") for page, _ in screen.pages[:-1]]
    return {
        "kind": "reading",
        "title": sight.words["rules"] % sight.game()["title"],
        "picture": sight.game()["name"],
        "parts": [
            {"title": title, "lines": lines, "cursor": at == screen.at}
            for at, (title, *lines) in enumerate(pages)
            if title != "keys"
        ],
        "buttons": sight.buttons("back"),
    }


def lesson(sight: Sight) -> Data:
    screen = sight.screen
    ranks = screen.EXAMPLES[screen.lesson] if screen.lesson < len(screen.EXAMPLES) else ""
    done = screen.lesson == screen.COUNT
    return {
        "kind": "poster",
        "title": sight.words["learn"] % sight.game()["title"],
        "picture": "trophy" if done else "" if ranks else sight.game()["name"],
        "cards": [card(RANKS.index(rank) + 13 * at) for at, rank in enumerate(ranks) if not done],
        "headline": sight.text("heading"),
        "lines": sight.text("body").split("|"),
        "steps": (screen.lesson, screen.COUNT),
        "weather": "confetti" * done,
        "buttons": sight.buttons("leave", "go_on", leave="do.back", go_on="finish" if done else "try_it"),
    }


def ladder(sight: Sight) -> Data:
    screen = sight.screen
    words = screen.words
    behind = beaten(sight.front.saved, sight.table.setup.kind)
    rungs = [
        {
            "name": rung,
            "type": "rung",
            "who": people.bot(level),
            "label": people.bot(level)["name"],
            "value": words[catalog.ALL_LEVELS[level]],
            "why": words.get("habit_" + catalog.ALL_LEVELS[level]),
            "state": "beaten" if rung < behind else "locked" if rung > behind else "next",
            "chosen": rung == screen.cursor,
            "cursor": rung == screen.cursor,
        }
        for rung, level in enumerate(screen.levels)
    ]
    back, challenge = sight.buttons("back", "challenge")
    challenge["label"] = sight.words["challenge"] % rungs[min(screen.cursor, behind)]["label"]
    return {"kind": "list", "title": sight.words["ladder"], "rows": rungs, "buttons": [back, challenge]}


def countdown(sight: Sight) -> Data:
    return {
        "kind": "poster",
        "headline": sight.screen.words["get_ready"],
        "count": int(sight.text("count") or 0),
        "buttons": [],
    }
