#!/usr/bin/env python3
"""Run Kortkamp from a clone. Each command installs what it needs into .venv, the first time.

python3 tools/run.py play               any `kortkamp` command; --help lists them
python3 tools/run.py test [ARGS]        the tests; ARGS go to pytest
python3 tools/run.py test --emulator    the tests on emulated boards, which need KORTKAMP_UF2_DIR
python3 tools/run.py sheets CODE        check a language, and put pictures of its screens in sheets/
python3 tools/run.py lint               ruff, mypy and import-linter
"""

# Keep to the standard library, and to syntax that Python 3.6 can read as far as the version check.
import hashlib
import importlib.util
import json
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator  # noqa: UP035

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "kortkamp-installed.json"

# A package that will not install on some laptop must not stop a command that does not use it.
FOR_BOARDS = (
    "filelock",
    "folder2uf2",
    "mpremote",
    "mpy-cross",
    "psutil",
    "tomlkit",
    "tqdm",
    "truststore",
)
FOR_WINDOWS = ("pygame-ce",)
FOR_PHONES = ("aiohttp", "anyascii", "segno", "wakepy")
UNUSED = {
    **dict.fromkeys(("simulate", "replay"), FOR_BOARDS + FOR_PHONES),
    "play": FOR_PHONES + tuple(name for name in FOR_BOARDS if name != "filelock"),
    **dict.fromkeys(("build", "flash", "doctor", "traceback", "new-game"), FOR_WINDOWS + FOR_PHONES),
    "party": FOR_WINDOWS + tuple(name for name in FOR_BOARDS if name not in ("filelock", "psutil")),
    **dict.fromkeys(("", "-h", "--help", "--version"), FOR_BOARDS + FOR_WINDOWS + FOR_PHONES),
}
# These run on a board or on our stand-ins. What they ask pip for is Blinka, which can need a C compiler.
WITHOUT_DEPENDENCIES = "adafruit-circuitpython-"

# What pip says, and the cause. A dead network also ends in "No matching distribution", so it comes first.
PIP_CAUSES = (
    ("No space left on device", "The disk is full. Make room, then run this again."),
    ("CERTIFICATE_VERIFY_FAILED", "pip does not trust the server. Check the clock and any proxy."),
    (
        "ConnectionError|ProxyError|ConnectTimeout|ReadTimeout|Connection broken",
        "Check the network, then run this again.",
    ),
    (
        r"No matching distribution found for ([\w.-]+)",
        "pip found no {0} for {python}. {other_python}",
    ),
    (
        r"(?:Failed building wheel for|Could not build wheels for) ([\w.-]+)",
        "{0} has no ready build for {python}, and compiling it failed. {other_python}",
    ),
)


class SetupError(Exception):
    """The venv cannot be made. The message says what to do."""


def main(args: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        found = ".".join(map(str, sys.version_info[:2]))
        raise SetupError(
            f"Kortkamp needs Python 3.11 or newer, and this is {found}. Get one from python.org."
        )
    if not args or args[0] in ("-h", "--help"):
        print(__doc__, flush=True)
    if args[:1] == ["test"]:
        return test(args[1:])
    if args[:1] == ["sheets"]:
        prepare(["test"])
        with running([str(PYTHON), "-m", "host_tests.ui.tour", *args[1:]], cwd=ROOT) as tour:
            return tour.wait()
    if args[:1] == ["lint"]:
        return lint(args[1:])
    prepare([], UNUSED.get(args[0] if args else "", ()))
    return become_module("kortkamp_tools", *args)


def test(args: "list[str]") -> int:
    emulator = "--emulator" in args
    has_browser = shutil.which("chromium") or shutil.which("chromium-browser")
    prepare(["test"] + ["emulator"] * emulator + ["browser"] * bool(has_browser))
    workers = min(max(2, os.cpu_count() or 2), 8)
    parallel = ("pytest", "-n", str(workers), "--dist=worksteal", "-rfEs")
    if set(args) - {"--thorough"} or not has_browser:
        return run_module(*parallel, *(["-m", "emulator"] if emulator else []), *args, cwd=ROOT)
    return run_module(*parallel, "-m", "not real_time", *args, cwd=ROOT) or run_module(
        *parallel, "-n", "0", "-m", "real_time", *args, cwd=ROOT
    )


def lint(args: "list[str]") -> int:
    if args:
        print("run.py: lint takes no arguments", file=sys.stderr)
        return 2
    prepare(["test", "emulator", "lint"])  # mypy reads the stubs and the emulator's types
    checks = [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",)]
    statuses = [run_module(*check, cwd=ROOT) for check in checks]
    # import-linter has no module to run.
    statuses.append(subprocess.call([str(PYTHON.with_name("lint-imports")), "--no-cache"], cwd=ROOT))
    return max(map(abs, statuses))


def module_command(*args: str) -> "list[str]":
    # -P keeps the current folder off the path: in firmware/, code.py would shadow Python's `code`.
    return [str(PYTHON), "-P", "-m", *args]


def become_module(*args: str) -> int:
    """The command takes this process over, so every signal and the exit status are its own."""
    if os.name != "nt":
        os.execv(PYTHON, module_command(*args))
    # Windows has no exec. Ctrl-C reaches the child too, which may need time to finish a write.
    with subprocess.Popen(module_command(*args)) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return child.wait()


def run_module(*args: str, cwd: "Path | None" = None) -> int:
    with running(module_command(*args), cwd=cwd) as child:
        status = child.wait()
    return status if status >= 0 else 128 - status  # as a shell gives the signal that ended it


@contextmanager
def running(command: "list[str]", **options: Any) -> "Iterator[subprocess.Popen[Any]]":  # noqa: ANN401
    """A child that ends before this process does."""
    with subprocess.Popen(command, **options) as child:
        try:
            yield child
        except KeyboardInterrupt:
            try:
                child.wait(1)  # a terminal's Ctrl-C has reached it too
            except subprocess.TimeoutExpired:
                if os.name != "nt":
                    child.send_signal(signal.SIGINT)
                child.wait()
            raise


def stop_on_signals() -> None:
    """`kill` and a closed terminal act as Ctrl-C, once: they often come twice."""

    def interrupt(number: int, frame: object) -> None:
        if number != signal.SIGINT:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # not under nohup
        signal.signal(signal.SIGHUP, interrupt)


def prepare(extras: "list[str]", unused: "tuple[str, ...]" = ()) -> None:
    """Leave .venv working, with the project, these extras, and its dependencies but for the unused."""
    stamp = read_stamp()
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    project = {"root": str(ROOT), "project": digest}
    is_current = project.items() <= stamp.items() and venv_runs("import hashlib")
    installed = stamp.get("installed", []) if is_current else []
    wanted = [one for one in requirements(extras) if name_of(one) not in unused]
    if is_current and set(wanted) <= set(installed):
        return
    # A venv that works is kept, even one that the user made, and even if adding to it then fails.
    if stamp.get("half_made") or not venv_runs(
        f"import pip, sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    ):
        make_venv()
        installed = []
    missing = [one for one in wanted if one not in installed]
    say("Installing into .venv; this needs the network, and happens once.")
    bare = [one for one in missing if one.startswith(WITHOUT_DEPENDENCIES)]
    whole = [one for one in missing if one not in bare]
    if whole:
        pip_install(*whole)
    if bare or not installed:
        pip_install("--no-deps", *bare, "--editable", ".")
    STAMP.write_text(json.dumps({**project, "installed": installed + missing}), encoding="utf-8")


def requirements(extras: "list[str]") -> "list[str]":
    import tomllib  # new in 3.11

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return project["dependencies"] + [
        one for extra in extras for one in project["optional-dependencies"][extra]
    ]


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0]


def pip_install(*args: str) -> None:
    # --prefer-binary takes a slightly older wheel over a newer release that would need a C compiler.
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--no-warn-conflicts"]
    command = [str(PYTHON), "-m", "pip", "install", *options, *args]
    said = ""
    with running(
        command, cwd=ROOT, stdout=sys.stderr, stderr=subprocess.PIPE, text=True, errors="replace"
    ) as pip:
        for line in pip.stderr or ():
            print(line, end="", file=sys.stderr, flush=True)
            said += line
    if pip.returncode:
        raise SetupError(f"pip failed, and says why above. {pip_cause(said)}".strip())


def pip_cause(said: str) -> str:
    python = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
    other_python = "Delete .venv, and run this with an older Python."
    if sysconfig.get_platform() == "win-arm64":
        other_python = (
            "Delete .venv, and run this with python.org's 64-bit (x64) Python, which Windows runs too."
        )
    for words, cause in PIP_CAUSES:
        found = re.search(words, said)
        if found:
            return cause.format(*found.groups(), python=python, other_python=other_python)
    return ""


def read_stamp() -> dict:
    try:
        stamp = json.loads(STAMP.read_text(encoding="utf-8"))
    except (OSError, ValueError):
        return {}
    return stamp if isinstance(stamp, dict) else {}


def make_venv() -> None:
    if not all(importlib.util.find_spec(module) for module in ("venv", "ensurepip")):
        package = f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"
        raise SetupError(
            f"This Python lacks its venv or ensurepip module. On Debian or Ubuntu, run `sudo apt install "
            f"{package}`; elsewhere, get Python from python.org. Then run this again."
        )
    if Path(sys.prefix).resolve() == VENV.resolve():
        raise SetupError(".venv must be made again, but this Python lives in it. Run `deactivate` first.")
    if VENV.exists():
        if not (VENV / "pyvenv.cfg").exists() and any(path.is_file() for path in VENV.rglob("[!.]*")):
            raise SetupError(f"{VENV} is not a virtual environment. Move it away, then run this again.")
        empty_venv()
    say("Making .venv.")
    VENV.mkdir(exist_ok=True)
    (VENV / "pyvenv.cfg").touch()
    STAMP.write_text(json.dumps({"half_made": True}), encoding="utf-8")
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)], stdout=sys.stderr):
        raise SetupError(f"Could not make {VENV}; Python says why above.")


def empty_venv() -> None:
    # pyvenv.cfg goes last: if this is interrupted, it shows that the rest is ours to delete.
    for path in sorted(VENV.iterdir(), key=lambda path: path.name == "pyvenv.cfg"):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()


def venv_runs(code: str) -> bool:
    command = [str(PYTHON), "-I", "-c", code]
    try:
        return subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def say(message: str) -> None:
    print(f"run.py: {message}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    stop_on_signals()
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetupError, OSError) as error:
        say(str(error))
    except KeyboardInterrupt:
        say("interrupted")
    sys.exit(1)
