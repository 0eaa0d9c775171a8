"""How a fault in a match record is told."""

import json

LATEST_MS = 10**9  # eleven days, and short of the rules' "never"


class BadRecord(Exception):
    def __init__(self, number: int, problem: str) -> None:
        super().__init__(f"line {number}: {problem}")
        self.number = number
        self.problem = problem


def quoted(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 60 else text[:57] + "..."
