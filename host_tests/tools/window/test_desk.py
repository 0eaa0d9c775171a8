"""Keys and mouse in the window, in virtual time."""

import pytest

from host_tests.tools.replay.records import cues, sample
from kortkamp.shell.holds import Paused
from kortkamp.shell.link_lost import LinkLost
from kortkamp.ui import keys
from kortkamp_tools.replay.show import Show
from kortkamp_tools.sim.models import MODELS
from kortkamp_tools.sim.recorder import Recorder
from kortkamp_tools.sim.world import World
from kortkamp_tools.window import keyboard
from kortkamp_tools.window.audio import Audio, square_wave
from kortkamp_tools.window.desk import BOT_KEY, CABLE_KEY, FRIEND_KEY, HELP_KEYS, MOVE_KEYS, Desk
from kortkamp_tools.window.sdl import pygame
from kortkamp_tools.window.viewer import Viewer

pytestmark = pytest.mark.usefixtures("display")


def key_event(kind, name):
    return pygame.event.Event(kind, scancode=keyboard.scancode(name))


def mouse_event(kind, desk, box, button=pygame.BUTTON_LEFT):
    return pygame.event.Event(kind, pos=desk.frame.area(box).center, button=button)


def wait(desk, duration_ms):
    for _ in range(duration_ms // 200):
        desk.step(200, [])


def tap(desk, *names):
    for name in names:
        desk.step(1, [key_event(pygame.KEYDOWN, name)])
        desk.step(60, [key_event(pygame.KEYUP, name)])
        wait(desk, 200)


def open_desk(*kinds, seed=1):
    desk = Desk(World(kinds, seed), 0, "en")
    wait(desk, 2400)
    assert desk.world.linked()
    return desk


def test_no_keyboard_key_has_two_jobs_and_every_board_key_has_one():
    for left in MODELS.values():
        for right in MODELS.values():
            sides = keyboard.side_keys(left, 0), keyboard.side_keys(right, 1)
            used = [*sides[0], *sides[1], *keyboard.menu_keys(left), BOT_KEY, CABLE_KEY, *MOVE_KEYS]
            used += [FRIEND_KEY, *HELP_KEYS]
            assert len(used) == len(set(used))
            assert {*sides[0], *sides[1]} <= set(keyboard.printed_names())
            assert set(sides[0].values()) >= set(range(left.keys))
            assert set(sides[1].values()) >= set(range(right.keys))


@pytest.mark.parametrize("first", [0, 1])
def test_of_two_presses_in_one_poll_the_earlier_gets_the_pile(first):
    desk = open_desk("macropad", "macropad")
    tap(desk, "c", "/")
    wait(desk, 3400)
    for board in desk.boards:
        board.game.tops[:] = [4, 10]
        board.game.active[:] = [5, 0, 13, 26, 18, 1, 14, 27]  # a six each, for the one five
    recorder = []
    desk.boards[0].listeners.append(lambda event, seat, a, b: recorder.append((event, seat)))
    desk.step(9, [key_event(pygame.KEYDOWN, name) for name in ("ak", "ka")[first]])
    wait(desk, 400)
    assert [entry for entry in recorder if entry[0] in ("play", "lost")] == [
        ("play", first),
        ("lost", 1 - first),
    ]


def test_the_bot_takes_the_other_board_respects_a_pause_and_gives_the_board_back():
    desk = open_desk("macropad", "macropad", seed=3)
    recorder = Recorder(desk.boards[0])
    tap(desk, "b", "c")
    own, bots = (place.body for place in desk.frame.layout.places)
    assert list(desk.labels()) == [0] and own.width >= 3 * bots.width
    wait(desk, 12_000)
    assert {line["seat"] for line in recorder.lines if line["event"] == "play"} == {1}
    tap(desk, "4")
    wait(desk, 3000)
    assert isinstance(desk.boards[0].front.screen, Paused)
    tap(desk, "b", "/")
    count = len(recorder.lines)
    wait(desk, 15_000)
    assert not desk.boards[0].table.paused and desk.labels()[1][6] == "K"
    assert not any("seat" in line for line in recorder.lines[count:])


def test_help_names_the_keys_and_stops_time_until_any_key():
    desk = open_desk("macropad", "pybadge")
    tap(desk, "c", "o")
    wait(desk, 1000)
    tap(desk, "h")
    now = desk.world.now
    assert {("A S Z X", "The cards"), ("4", "Pause"), ("O", "Pause")} <= set(desk._help)
    wait(desk, 1000)
    assert desk.world.now == now
    tap(desk, "4")
    assert desk.world.now > now and not desk.boards[0].table.paused


def test_the_cable_key_pulls_and_replugs():
    desk = open_desk("macropad", "pybadge")
    tap(desk, "c", "o", "y")
    wait(desk, 2000)
    assert all(isinstance(board.front.screen, LinkLost) for board in desk.boards)
    tap(desk, "y")
    wait(desk, 3000)
    assert desk.world.linked() and desk.boards[0].table.live()


def test_the_mouse_holds_every_key_and_the_wheel_turns_the_knob():
    desk = open_desk("macropad", "pico")
    pressed = []
    for board, place in zip(desk.boards, desk.frame.layout.places, strict=True):
        board.front.screen.press = lambda key, at_ms: pressed.append(key)
        for key, box in enumerate(place.keys):
            desk.step(60, [mouse_event(pygame.MOUSEBUTTONDOWN, desk, box)])
            assert board.front.held == 1 << key
            desk.step(60, [mouse_event(pygame.MOUSEBUTTONUP, desk, place.screen)])
            assert not board.front.held
    assert pressed == [*range(13), *range(8)]
    knob = desk.frame.layout.places[0].keys[keys.KNOB]
    desk.step(100, [mouse_event(pygame.MOUSEBUTTONDOWN, desk, knob, pygame.BUTTON_WHEELDOWN)] * 2)
    assert desk.boards[0].front.screen.cursor == 2


def test_the_keys_move_round_a_ring_and_a_held_key_is_let_go_where_it_was_pressed():
    desk = open_desk("macropad", "macropad", "pybadge")
    desk.step(60, [key_event(pygame.KEYDOWN, "1")])
    tap(desk, "5", "e")
    assert desk.boards[0].front.held and desk.boards[0].table.ready == 0b100
    desk.step(60, [key_event(pygame.KEYUP, "1")])
    assert not desk.boards[0].front.held
    tap(desk, "7", "/")
    assert desk.boards[0].table.ready == 0b101


@pytest.mark.parametrize(
    ("pad", "num_lock", "twin"),
    [("enter", False, "return"), ("enter", True, "return"), ("2", False, "down"), ("6", False, "right")]
    + [("1", True, "1"), ("8", True, "8"), ("divide", False, "/"), ("period", True, ".")],
)
def test_a_key_of_the_number_pad_is_its_twin(pad, num_lock, twin, monkeypatch):
    monkeypatch.setattr(keyboard.sys, "platform", "linux")
    desk = Desk(World(["macropad"] * 2), 0, "en")
    wait(desk, 200)
    held = []
    for name in (f"kp_{pad}", twin):
        code = keyboard.scancode(name)
        desk.step(100, [pygame.event.Event(pygame.KEYDOWN, scancode=code, mod=pygame.KMOD_NUM * num_lock)])
        wait(desk, 200)
        held.append([board.front.held for board in desk.boards])
        desk.step(200, [key_event(pygame.KEYUP, name)])
        assert not any(board.front.held for board in desk.boards)
    assert held[0] == held[1] != [0, 0]


def test_a_board_s_tone_sounds_until_it_ends():
    wave = square_wave(440, 1)
    assert sum(a < 0 < b for a, b in zip(wave, wave[1:] + wave[:1], strict=True)) * 44100 // len(wave) == 440
    audio = Audio()
    (board,) = World(["macropad"]).boards
    for hertz in (440, 0):
        board.speaker.tone(hertz, 2)
        audio.follow([board])
        assert pygame.mixer.get_busy() == bool(hertz)


def test_no_sound_device_is_no_fault(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    (board,) = World(["macropad"]).boards
    board.speaker.tone(440, 2)
    Audio().follow([board])
    assert not pygame.mixer.get_init() and capfd.readouterr() == ("", "")


def test_a_replay_pauses_speeds_up_and_restarts():
    show = Show(cues(sample("stress")), ["macropad"], "en")
    viewer = Viewer(show, "stress.jsonl", "en", 1.0)
    times = []
    for name in ("a", "space", "space", "up", "down", "down", "r"):
        viewer.step(100, [key_event(pygame.KEYDOWN, name)])
        times.append(show.now)
    assert times == [100, 100, 200, 400, 500, 550, 50]
