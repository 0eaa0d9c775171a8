"""The flags of `play`, `simulate` and `replay`, and what `simulate` makes of them."""

import argparse

import pytest
from PIL import Image

from host_tests.referee.record import GAMES, check_record
from kortkamp_tools.cli import main
from kortkamp_tools.commands import match_options

WRONG = {
    "--game poker": "stress, firelike, gris, gris-table",
    "--rule spoons": "wins, runs, hidden, time-limit, handicap",
    "--game gris-table --rule tempo=3": "spoons, double, play-on",
    "--rule runs=maybe": "off, on",
    "--game gris --rule signs": "one, suit",
    "--game gris --rule collect=colour": "suit, rank",
    "--rule wins": "1 to 99",
    "--rule wins=0": "1 to 99",
    "--rule handicap=11": "-10 to 10",
    "--rule time-limit=1.5": "0 to 3600",
    "--seats 5": "2 to 4",
    "--seats two": "2 to 4",
    "--game gris --seats 2": "3 to 8",
    "--game gris --seats 9": "3 to 8",
    "--boards 0": "1 to 4",
    "--boards=": "1 to 4",
    "--seats 2 --boards 3": "1 to 2",
    "--seats 2 --board pico,pico,pico": "1 to 2",
    "--board gameboy": "macropad, pybadge, pico",
    "--board pico,": "macropad, pybadge, pico",
    "--level master": "beginner, easy, casual, keen, normal, sharp, hard, expert",
    "--game gris --level keen": "beginner, easy, normal, hard, expert",
    "--lang sv": "en, nb",
    "--seed -1": "0 to 1073741823",
    "--rounds 0": "1 to 100000",
}
WRONG_CALLS = {
    f"{command} {flags}": valid for flags, valid in WRONG.items() for command in ("play", "simulate")
}
WRONG_CALLS |= {
    "simulate --noise 2": "0 to 1",
    "simulate --noise nan": "0 to 1",
    "play --port COM1 --boards 2": "one virtual board",
    "replay match.jsonl --board gameboy": "macropad, pybadge, pico",
    "replay match.jsonl --lang sv": "en, nb",
    "replay match.jsonl --speed 3": "0.25, 0.5, 1, 2, 4, 8",
    "replay match.jsonl --from soon": "seconds",
}


@pytest.mark.parametrize("call", WRONG_CALLS)
def test_a_wrong_call_gets_one_line_that_names_what_is_valid(call, capsys):
    assert main(call.split()) == 2
    out, err = capsys.readouterr()
    (message,) = err.splitlines()
    assert WRONG_CALLS[call] in message and not out


@pytest.mark.parametrize("command", ["play", "simulate"])
def test_a_record_that_cannot_be_written_is_refused_before_play(command, tmp_path, capsys):
    assert main([command, "--record", str(tmp_path / "none" / "match.jsonl")]) == 1
    out, err = capsys.readouterr()
    assert "there is no folder" in err and not out


@pytest.mark.parametrize(
    ("flags", "in_play", "in_simulate"),
    [("", 2, 2), ("--seats 4", 4, 4), ("--game gris", 1, 4), ("--game gris --boards 8", 8, 8)],
)
def test_play_keeps_secret_hands_off_the_screen_unless_asked(flags, in_play, in_simulate):
    parser = argparse.ArgumentParser()
    match_options.add_arguments(parser, "easy")
    args = parser.parse_args(flags.split())
    assert [len(match_options.read(args, one).boards) for one in (True, False)] == [in_play, in_simulate]


def simulate(tmp_path, flags):
    record = tmp_path / "match.jsonl"
    assert main(["simulate", "--rounds", "1", "--record", str(record), *flags.split()]) == 0
    return record.read_text()


def test_the_same_arguments_give_the_same_record(tmp_path):
    first, again, other = (simulate(tmp_path, f"--noise 0.01 --rule time-limit=8 --seed {n}") for n in "556")
    assert first == again and first.splitlines()[1:] != other.splitlines()[1:]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("board", ["macropad", "pybadge", "pico", "macropad,pybadge,pico"])
def test_every_game_is_played_legally_on_each_board_and_on_a_mixed_ring(game, board, tmp_path):
    seats = "--seats 3" if game.startswith("gris") else ""
    (lines,) = check_record(simulate(tmp_path, f"--game {game} --board {board} --level hard {seats}"))
    assert (lines[0]["game"], lines[0]["bots"], lines[-1]["event"]) == (game, [], "round")
    movers = {line["seat"] for line in lines if line["event"] in ("play", "swap", "pick", "claim")}
    assert movers == set(range(lines[0]["seats"]))


def test_a_screenshot_shows_the_boards(tmp_path):
    path = tmp_path / "boards.png"
    assert main(["simulate", "--rounds", "1", "--rule", "time-limit=5", "--screenshot", str(path)]) == 0
    with Image.open(path) as image:
        assert image.width > 2 * 256 and (255, 255, 255) in [colour for _, colour in image.getcolors(9999)]
