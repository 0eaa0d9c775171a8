"""tools/run.py's decisions. Making a venv and running pip are stood in for; CI does both for real."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest

from host_tests.thorough import sample

SCRIPT = Path(__file__).parents[2] / "tools" / "run.py"
PROJECT = """[project]
dependencies = ["adafruit-circuitpython-neopixel==6", "mpy-cross==1", "pygame-ce>=2"]
optional-dependencies = { test = ["pytest"], emulator = ["rp2040py"], lint = ["ruff"], browser = [] }
"""
BARE = "--no-deps adafruit-circuitpython-neopixel==6 --editable ."
ALL = ["mpy-cross==1 pygame-ce>=2", BARE]


@pytest.fixture
def run(tmp_path, monkeypatch):
    script = tmp_path / "tools" / "run.py"
    script.parent.mkdir()
    script.write_bytes(SCRIPT.read_bytes())
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    spec = importlib.util.spec_from_file_location("run", script)
    run = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(run)
    run.calls, run.pip_status, run.pip_says = [], 0, ""
    real_popen = subprocess.Popen

    def call(command, **_options):
        if command[1:3] == ["-m", "venv"]:
            run.calls.append("venv")
            run.PYTHON.parent.mkdir(parents=True)
            (run.VENV / "pyvenv.cfg").touch()
            run.PYTHON.touch()
            return 0
        return 0 if Path(command[0]).exists() else 1

    def popen(command, stdout=None, **options):
        if command[1:4] != ["-m", "pip", "install"]:
            return real_popen(command, stdout=stdout, **options)
        run.calls.append(" ".join(command[command.index("--no-warn-conflicts") + 1 :]))
        pip = f"import sys; sys.stderr.write({run.pip_says!r}); sys.exit({run.pip_status})"
        return real_popen([sys.executable, "-IS", "-c", pip], **options)

    monkeypatch.setattr(run.subprocess, "call", call)
    monkeypatch.setattr(run.subprocess, "Popen", popen)
    return run


def without(modules, arguments, **options):
    program = f"""import sys
sys.modules.update(dict.fromkeys({modules}))
from kortkamp_tools.cli import main
sys.exit(main(sys.argv[1:]))"""
    return subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True, **options
    )


def test_it_installs_only_when_something_is_new(run):
    for extras in ([], [], ["test"], [], ["emulator"], ["test"]):
        run.prepare(extras)
    assert run.calls == ["venv", *ALL, "pytest", "rp2040py"]
    (run.ROOT / "pyproject.toml").write_text(PROJECT + "# changed")
    run.prepare([])
    assert run.calls[5:] == ALL


@pytest.mark.parametrize(
    ("commands", "first", "then"),
    [("play flash", "pygame-ce>=2", "mpy-cross==1"), ("flash play", "mpy-cross==1", "pygame-ce>=2")],
)
def test_a_command_installs_only_what_it_uses_and_never_blinka(run, commands, first, then):
    run.become_module = lambda *args: 0
    for command in commands.split() * 2:
        run.main([command])
    assert run.calls == ["venv", first, BARE, then]


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        ("play", "--help"),
        ("replay", "--help"),
        ("simulate", "--game gris-table --rounds 1"),
        ("flash", "--help"),
        ("party", "--help"),
    ],
)
def test_a_command_runs_without_what_is_not_installed_for_it(run, command, arguments):
    modules = {"mpy-cross": "mpy_cross", "pygame-ce": "pygame"}
    absent = [modules.get(name, name) for name in run.UNUSED[command]]
    absent += [
        "adafruit_blinka",
        "adafruit_bitmap_font",
        "adafruit_ticks",
        "circuitpython_typing",
        "micropython",
    ]
    done = without(absent, [command, *arguments.split()])
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("module", "command"),
    sample([("mpy_cross", "build out"), ("mpremote", "doctor")], [("mpremote", "doctor")]),
)
def test_a_package_that_is_missing_is_named_in_one_line(tmp_path, module, command):
    done = without([module], command.split(), cwd=tmp_path)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 1 and module in line.replace("-", "_")


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("Retrying after NewConnectionError\nNo matching distribution found for pillow", "Check the network"),
        ("ERROR: No matching distribution found for mpy-cross==1.29", "no mpy-cross for Python 3"),
        ("  ERROR: Failed building wheel for psutil", "psutil has no ready build"),
        ("Connection broken by SSLError: CERTIFICATE_VERIFY_FAILED", "does not trust"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("something new", "says why above"),
    ],
)
def test_a_failed_install_names_its_true_cause(run, capsys, said, cause):
    run.pip_status, run.pip_says = 1, said
    with pytest.raises(run.SetupError, match=cause) as caught:
        run.prepare([])
    assert ("network" in str(caught.value)) == ("network" in cause) and said in capsys.readouterr().err


def test_a_failed_install_is_made_again(run):
    run.pip_status = 1
    with pytest.raises(run.SetupError, match="pip failed"):
        run.prepare([])
    (debris := run.VENV / "half a package").touch()
    run.pip_status = 0
    run.prepare([])
    assert run.calls == ["venv", ALL[0], "venv", *ALL]
    assert not debris.exists()


def test_a_venv_whose_python_is_gone_is_made_again(run):
    run.prepare([])
    run.PYTHON.unlink()
    run.prepare([])
    assert run.calls == ["venv", *ALL, "venv", *ALL]


@pytest.mark.parametrize("stamp", [None, "{", '{"root": "elsewhere"}'], ids=["users", "cut off", "moved"])
def test_a_working_venv_is_added_to(run, stamp):
    run.prepare([])
    run.STAMP.unlink()
    if stamp:
        run.STAMP.write_text(stamp)
    run.prepare([])
    assert run.calls == ["venv", *ALL, *ALL]


def test_failing_to_add_an_extra_offline_leaves_the_game_playable(run):
    run.prepare([])
    run.pip_status = 1
    with pytest.raises(run.SetupError):
        run.prepare(["lint"])
    run.prepare([])
    assert run.calls == ["venv", *ALL, "ruff"]


def test_a_folder_that_is_no_venv_is_left_alone(run):
    run.VENV.mkdir()
    (mine := run.VENV / "notes.txt").touch()
    with pytest.raises(run.SetupError, match="not a virtual environment"):
        run.prepare([])
    assert mine.exists()


def test_a_missing_ensurepip_is_explained(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(run.SetupError, match=r"apt install python3\.\d+-venv"):
        run.prepare([])


def test_an_old_python_is_explained(run):
    run.OLDEST_PYTHON = (99, 0)
    with pytest.raises(run.SetupError, match="or newer, and this is 3"):
        run.main(["play"])
    assert run.calls == []


@pytest.mark.parametrize(
    ("browser", "last"), [("chromium", ["not real_time", "real_time"]), (None, ["-rfEs"])]
)
def test_the_browser_has_the_machine_to_itself(run, monkeypatch, browser, last):
    monkeypatch.setattr(run.shutil, "which", lambda name: browser)
    started = []
    run.run_module = lambda *args, cwd: started.append(args[-1]) or 0
    assert run.main(["test"]) == 0
    assert started == last


def test_commands_reach_their_tools_and_a_failure_is_passed_on(run):
    started = []
    run.run_module = lambda *args, cwd=None: started.append(args) or int(args == ("ruff", "check"))
    run.become_module = run.run_module
    assert run.main(["simulate", "--seed", "1"]) == 0
    assert started.pop() == ("kortkamp_tools", "simulate", "--seed", "1")
    run.main(["test", "--emulator", "-k", "ring"])
    assert started.pop()[-5:] == ("-m", "emulator", "--emulator", "-k", "ring")
    assert run.main(["lint"]) == 1
    assert started == [("ruff", "check"), ("ruff", "format", "--check"), ("mypy",)]
