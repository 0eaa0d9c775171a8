"""Keeps release 1.0.0's import paths alive. `build` makes a board's forwarding files from this table."""

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

_GAMES = ("stress", "firelike", "gris", "gris_table")
_PAGES = ("howto", "records", "seats", "selftest", "settings")

# Each old module, and those that hold its names now. A folder that is gone has none.
MOVED: dict[str, tuple[str, ...]] = {
    "kortkamp.bots": (),
    "kortkamp.ui.games": (),
    "kortkamp.ui.pages": (),
    "kortkamp.ui.results": (),
    **{f"kortkamp.rules.{game}": (f"kortkamp.games.{game}.rules",) for game in _GAMES},
    **{f"kortkamp.bots.{game}": (f"kortkamp.games.{game}.bot",) for game in _GAMES},
    **{f"kortkamp.ui.results.{game}": (f"kortkamp.games.{game}.result",) for game in _GAMES},
    **{f"kortkamp.ui.pages.{page}": (f"kortkamp.shell.pages.{page}",) for page in _PAGES},
    **{f"kortkamp.ui.{name}": (f"kortkamp.shell.{name}",) for name in ("link_lost", "lobby")},
    "kortkamp.ui.holds": ("kortkamp.shell.holds", "kortkamp.shell.watching"),
    **{
        f"kortkamp.ui.games.{game}": (f"kortkamp.games.{game}.controls", f"kortkamp.games.{game}.play")
        for game in ("stress", "firelike", "gris")
    },
    "kortkamp.ui.games.gris_table": ("kortkamp.games.gris_table.play",),
    "kortkamp.bots.bot": ("kortkamp.rules.bot",),
    "kortkamp.ui.game_screen": ("kortkamp.games.common.game_screen",),
    "kortkamp.ui.games.scores": ("kortkamp.games.common.scores",),
    "kortkamp.ui.games.signs": ("kortkamp.games.common.sign_screen",),
    "kortkamp.ui.pages.practice": ("kortkamp.games.stress.lessons",),
    "kortkamp.ui.results.base": ("kortkamp.games.common.result",),
    "kortkamp.ui.results.race": ("kortkamp.games.common.race_result",),
    "kortkamp.ui.results.signs": ("kortkamp.games.common.sign_result",),
    **{f"kortkamp_tools.record.{game}": (f"kortkamp_tools.games.{game}",) for game in _GAMES},
    **{f"kortkamp_tools.sim.hands.{game}": (f"kortkamp_tools.games.{game}",) for game in _GAMES},
    "kortkamp_tools.replay.games": (
        *(f"kortkamp_tools.games.{game}" for game in _GAMES),
        "kortkamp_tools.replay.rerun",
    ),
}


class _Forwarder:
    """An import hook. It comes last, so it is asked only for modules that have no file."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED:
            return None
        return importlib.util.spec_from_loader(name, self, is_package=not MOVED[name])  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        heirs = [importlib.import_module(name) for name in MOVED[module.__name__]]
        if len(heirs) == 1:
            # The very same module, so that a program that patches it still has its effect.
            sys.modules[module.__name__] = heirs[0]
            return
        for heir in heirs:
            vars(module).update({name: value for name, value in vars(heir).items() if name[:2] != "__"})


def install() -> None:
    sys.meta_path.append(_Forwarder())
