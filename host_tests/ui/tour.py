"""A walk through every screen, by the scenes in scenes/. `run.py sheets` writes its contact sheets."""

import argparse
import importlib
import pkgutil
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from PIL import Image

import kortkamp_tools.sim  # noqa: F401  # its displayio must be in place before the screens load
from host_tests.ui import scenes
from host_tests.ui.inspector import Inspector
from host_tests.ui.scenes.base import Scenes
from kortkamp import LANGUAGES
from kortkamp_tools.build import FIRMWARE, checks
from kortkamp_tools.build.checks.words import read_words
from kortkamp_tools.common.errors import Failure
from kortkamp_tools.sim.models import MODELS


def stops():
    """(file, name, class) of each see_NAME method in scenes/."""
    for module in pkgutil.iter_modules(scenes.__path__):
        importlib.import_module(f"{scenes.__name__}.{module.name}")
    return sorted(
        (group.__module__.rpartition(".")[2], name.removeprefix("see_"), group)
        for group in Scenes.__subclasses__()
        for name in vars(group)
        if name.startswith("see_")
    )


class Tour:
    def __init__(self, inspector, language):
        self.inspector = inspector
        self.language = language

    def walk(self, only=()):
        for file, name, group in stops():
            if not only or name in only or file + ".py" in only:
                getattr(group(self.inspector, self.language), "see_" + name)()


def write_sheets(pictures, folder, name, scale=2):
    folder.mkdir(parents=True, exist_ok=True)
    width, height = (scale * side + 8 for side in pictures[0].size)
    columns, rows = 1640 // width, 1330 // height
    for number, first in enumerate(range(0, len(pictures), columns * rows)):
        sheet = Image.new("RGB", (columns * width, rows * height), (60, 60, 90))
        for place, picture in enumerate(pictures[first : first + columns * rows]):
            enlarged = picture.resize((width - 8, height - 8), Image.Resampling.NEAREST)
            sheet.paste(enlarged, (place % columns * width + 4, place // columns * height + 4))
        sheet.save(folder / f"{name}-{number + 1}.png")


def photograph(kind, language, only, folder):
    inspector = Inspector(kind, keep_pictures=True)
    Tour(inspector, language).walk(only)
    write_sheets(inspector.pictures, folder, f"{kind}-{language}")
    return len(inspector.pictures), sorted(inspector.faults)


def untranslated(language):
    """By file, the keys that are shown in English."""
    for english in sorted(FIRMWARE.glob("**/text/en/*.txt")):
        file = english.parent.with_name(language) / english.name
        own = read_words(file)[0] if file.exists() else {}
        if keys := [key for key in read_words(english)[0] if not own.get(key, (0, ""))[1]]:
            yield f"{file.relative_to(FIRMWARE).as_posix()}: {', '.join(keys) if own else 'all'}"


def main():
    names = sorted({name for stop in stops() for name in (stop[0] + ".py", stop[1])})
    parser = argparse.ArgumentParser(prog="run.py sheets", description=__doc__)
    parser.add_argument("language", type=str.lower, choices=LANGUAGES)
    parser.add_argument("--folder", type=Path, default=Path("sheets"))
    parser.add_argument("--boards", nargs="+", default=["macropad", "pybadge"], choices=list(MODELS))
    parser.add_argument("--only", nargs="+", default=(), choices=names, help="files or single scenes")
    asked = parser.parse_args()
    try:
        checks.check()
    except Failure as failure:
        return str(failure)
    for line in untranslated(asked.language):
        print("Still in English:", line, flush=True)
    one_board = partial(photograph, language=asked.language, only=asked.only, folder=asked.folder)
    with ProcessPoolExecutor(len(asked.boards)) as pool:
        results = list(pool.map(one_board, asked.boards))
    for kind, (count, faults) in zip(asked.boards, results, strict=True):
        print(f"{asked.folder / kind}-{asked.language}-*.png: {count} screens", *faults, sep="\n  ")
    return int(any(faults for _, faults in results))


if __name__ == "__main__":
    sys.exit(main())
