"""Asking the person at the keyboard."""

from collections.abc import Collection

from kortkamp_tools.common.errors import Failure
from kortkamp_tools.flash.laptop import Laptop
from kortkamp_tools.flash.words import say


class Owner:
    def __init__(self, laptop: Laptop, says_yes: bool = False) -> None:
        self._laptop = laptop
        self._says_yes = says_yes

    def choose(self, question: str, answers: Collection[str]) -> str | None:
        """One of `answers`, in lower case, or None with no terminal. --yes makes no choice."""
        while (answer := self._laptop.ask(f"  {question} ")) is not None:
            if (word := answer.strip().lower()) in answers:
                return word
        return None

    def confirm(self, loss: str) -> None:
        """Say what cannot be kept or undone, and end this board's turn unless the owner accepts it."""
        say(loss)
        if self._says_yes:
            return
        answer = self.choose("Go on? [y/N]", ("y", "yes", "n", "no", ""))
        if answer is None:
            raise Failure("left as it was, with no terminal to ask in; give --yes to accept the above")
        if not answer.startswith("y"):
            raise Failure("left as it was, as you chose")
