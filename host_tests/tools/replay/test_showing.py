"""Replays on the firmware's own screens, and as GIFs."""

import pytest
from PIL import Image, ImageChops, ImageStat

from host_tests.matches import Match
from host_tests.tools.replay.records import CONTRACT, FORMAT1, bare, cues, encoded, sample
from kortkamp.games.common.result import ResultScreen
from kortkamp_tools.cli import main
from kortkamp_tools.drawing.picture import picture
from kortkamp_tools.replay.show import Show

VERDICTS = {
    "stress": "Player 1 wins the round",
    "firelike": "Player 2 wins the round",
    "gris": "Player 1 gets G",
    "gris-table": "Purple gets R",
}


@pytest.mark.parametrize("name", CONTRACT)
@pytest.mark.parametrize("form", [list, bare])
def test_each_format_1_record_ends_on_its_result(name, form):
    show = Show(cues(form(sample(name))), ["macropad", "pybadge"], "en")
    show.run(show.length_ms - 1500)  # later, a small screen has gone on to the next fact
    for board in show.boards:
        assert isinstance(board.front.screen, ResultScreen)
        assert VERDICTS[name] in board.texts()
        assert not any("record" in text.lower() for text in board.texts())


@pytest.mark.parametrize("form", [list, bare])
def test_a_draw_from_before_the_shout_is_still_a_draw(form):
    show = Show(cues(form(sample("stress-draw"))), ["pico-lcd"], "en")
    show.run(show.length_ms)
    assert {"A draw!", "Two out at once"} <= set(show.boards[0].texts())


@pytest.mark.parametrize("form", [list, bare])
def test_a_shout_is_replayed(form):
    match = Match("stress", 2, {"wins": 1}, 5, 0b11, 2)
    match.play_round()
    assert [line["event"] for line in match.lines[-3:]] == ["flip", "shout", "round"]
    show = Show(cues(form(match.lines)), ["pico-lcd"], "en")
    show.run(show.length_ms)
    assert show.boards[0].front.screen.game.winner == match.lines[-2]["seat"]


def test_a_long_wait_is_cut_and_a_restart_shows_the_first_picture():
    lines = sample("gris-table")
    lines[-2]["t"] = lines[-1]["t"] = 10**9
    show = Show(cues(lines), ["pico"], "nb")
    first = show.boards[0].image()
    assert show.length_ms < 120_000
    show.run(9000)
    assert show.boards[0].image() != first
    show.restart()
    assert show.boards[0].image() == first


def test_a_gif_lasts_as_long_as_asked_and_its_last_frame_is_the_boards(tmp_path):
    path = tmp_path / "out.gif"
    arguments = ["--gif", str(path), "--from", "4", "--to", "8", "--speed", "2"]
    assert main(["replay", str(FORMAT1 / "stress.jsonl"), *arguments]) == 0
    with Image.open(path) as gif:
        first = gif.convert("RGB")
        total_ms = 0
        for frame in range(gif.n_frames):
            gif.seek(frame)
            total_ms += gif.info["duration"]
        last = gif.convert("RGB")
    assert 2000 <= total_ms <= 2200

    def distance(image, at_ms):
        show = Show(cues(sample("stress")), ["macropad"], "en")
        show.run(at_ms)
        return sum(ImageStat.Stat(ImageChops.difference(image, picture(show.boards, image.size))).mean)

    assert distance(first, 4000) < 1 < distance(first, 8000)
    assert distance(last, 8000) < 1


def test_matches_of_different_games_share_one_gif(tmp_path):
    path = tmp_path / "two.jsonl"
    path.write_bytes(encoded(sample("stress")[:4] + sample("gris")[:4] + sample("gris")[-1:]))
    assert main(["replay", str(path), "--gif", str(tmp_path / "two.gif"), "--speed", "8"]) == 0
    with Image.open(tmp_path / "two.gif") as gif:
        size = gif.size
        gif.seek(gif.n_frames - 1)
        assert gif.n_frames > 4 and gif.convert("RGB").size == size


def test_a_gif_never_replaces_its_record(tmp_path):
    path = tmp_path / "match.jsonl"
    path.write_bytes(encoded(sample("stress")))
    assert main(["replay", str(path), "--gif", str(path)]) == 2
    assert path.read_bytes() == encoded(sample("stress"))
