"""The pages' files. They need no build step."""

import io
import json
from html import escape
from pathlib import Path

import segno

from kortkamp import LANGUAGES
from kortkamp_tools.common.words import laptop_words, load_words

File = tuple[bytes, str]  # with its type

_PAGES = Path(__file__).with_name("pages")
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def page_files(page: str) -> dict[str, File]:
    """All that the page `phone` or `table` loads, by its path in the address."""
    paths = [path for folder in ("common", page) for path in sorted((_PAGES / folder).glob("*.*"))]
    named = {f"{path.parent.name}/{path.name}": path for path in paths} | {"": _PAGES / f"{page}.html"}
    files = {
        name: (path.read_bytes(), _TYPES[path.suffix])
        for name, path in named.items()
        if path.suffix in _TYPES
    }
    said = {
        language: laptop_words(language, "party")
        | {"own_name": load_words(language, "shell/settings")["own_name"]}
        for language in LANGUAGES
    }
    return files | {"words.json": (json.dumps(said).encode(), "application/json")}


def qr_code(address: str) -> File:
    picture = io.BytesIO()
    segno.make_qr(address).save(picture, "svg", light="white", border=3, omitsize=True)
    return picture.getvalue(), _TYPES[".svg"]


def party_is_over() -> File:
    """For every address that is not this party's. It can load nothing, since that takes a secret."""
    parts = []
    for language in LANGUAGES:
        words = laptop_words(language, "party")
        title, text = escape(words["over"]), escape(words["over.text"])
        parts.append(f'<section lang="{language}"><h1>{title}</h1><p>{text}</p></section>')
    return (_PAGES / "over.html").read_text("utf-8").replace(
        "<!-- words -->", "".join(parts)
    ).encode(), "text/html"
