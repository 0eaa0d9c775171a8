"""How flashing's lines are put."""

NAMED = 3


def say(text: str) -> None:
    print(f"  {printable(text)}", flush=True)


def printable(text: str) -> str:
    """A file's name comes from a board, and must not steer the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def count(files: int) -> str:
    return "1 file" if files == 1 else f"{files} files"


def some(paths: list[str]) -> str:
    more = f" and {len(paths) - NAMED} more" if len(paths) > NAMED else ""
    return printable(", ".join(paths[:NAMED])) + more
