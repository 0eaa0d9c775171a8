"""A match waits for a player who has left the window."""

import time
from itertools import count
from types import SimpleNamespace

import pytest

from host_tests.tools.window.test_desk import key_event, open_desk, tap, wait
from kortkamp.match.setup import Setup
from kortkamp.rules import catalog
from kortkamp.shell.holds import Countdown, Paused
from kortkamp_tools.sim.world import World
from kortkamp_tools.window import desk as desk_module
from kortkamp_tools.window.desk import Desk
from kortkamp_tools.window.sdl import pygame

pytestmark = pytest.mark.usefixtures("display")
WAYS = [
    (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED),
    (pygame.WINDOWHIDDEN, pygame.WINDOWSHOWN),
    (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED),
]


def send(desk, *kinds):
    desk.step(1, [pygame.event.Event(kind) for kind in kinds])


def in_a_round(game="stress", port=None):
    desk = Desk(World(["macropad"], 1, Setup(catalog.GAMES.index(game))), 0, "en", port)
    wait(desk, 2400)
    tap(desk, "c")
    wait(desk, 4000)
    assert desk.boards[0].game.playing
    return desk, desk.boards[0]


@pytest.mark.parametrize(
    ("game", "way"), [*(("stress", way) for way in WAYS), *((game, WAYS[0]) for game in catalog.GAMES[1:])]
)
def test_the_round_waits_with_its_cards_hidden_and_goes_on_after_a_countdown(game, way):
    desk, board = in_a_round(game)
    send(desk, way[0])
    left_at, events = board.game.now, board.table.events
    assert isinstance(board.front.screen, Paused)
    wait(desk, 4000)
    send(desk, way[1])
    wait(desk, 2000)
    tap(desk, "space")
    assert isinstance(board.front.screen, Countdown)
    wait(desk, 2400)
    assert (board.game.now, board.table.events) == (left_at, events)
    wait(desk, 1000)
    assert board.table.origin_ms is not None


@pytest.mark.parametrize("wait_ms", [0, 4000])
def test_a_bot_on_another_board_waits_too_even_if_the_round_is_about_to_begin(wait_ms):
    desk = open_desk("macropad", "pybadge")
    tap(desk, "o", "b")
    desk.step(1, [key_event(pygame.KEYDOWN, "c")])
    wait(desk, wait_ms)
    assert bool(desk.boards[0].game) == bool(wait_ms)
    send(desk, pygame.WINDOWFOCUSLOST)
    send(desk, pygame.WINDOWFOCUSGAINED)
    wait(desk, 2000)
    assert all(isinstance(board.front.screen, Paused) for board in desk.boards)


def test_outside_a_round_time_stands_still_until_every_way_out_is_taken_back():
    desk = open_desk("macropad")
    send(desk, pygame.WINDOWMINIMIZED, pygame.WINDOWFOCUSLOST)
    now = desk.world.now
    send(desk, pygame.WINDOWRESTORED)
    wait(desk, 1000)
    assert desk.world.now == now
    tap(desk, "c")
    assert desk.boards[0].game.playing and not desk.boards[0].table.paused


@pytest.mark.parametrize("linked", [False, True])
def test_held_keys_are_let_go_and_only_a_real_board_s_match_goes_on(linked):
    port = SimpleNamespace(receive=lambda until: None, present=True, device="") if linked else None
    desk, board = in_a_round(port=port)
    knob = pygame.event.Event(
        pygame.MOUSEBUTTONDOWN, pos=desk.frame.area(desk.frame.layout.places[0].keys[1]).center, button=1
    )
    desk.step(100, [key_event(pygame.KEYDOWN, "1"), knob])
    assert board.front.held == 0b11
    send(desk, pygame.WINDOWFOCUSLOST)
    events = board.table.events
    wait(desk, 10_000)
    send(desk, pygame.WINDOWFOCUSGAINED)
    wait(desk, 200)
    assert not board.front.held and (board.table.events > events) == linked


def test_bots_that_play_alone_wait_for_nobody():
    desk, board = in_a_round()
    desk.stand_ins[0].playing = True
    send(desk, pygame.WINDOWMINIMIZED)
    events = board.table.events
    wait(desk, 10_000)
    assert board.table.events > events


def test_a_long_stall_is_a_pause_and_presses_that_were_made_in_it_do_nothing():
    desk, board = in_a_round()
    events = board.table.events
    desk.step(30_000, [key_event(pygame.KEYDOWN, name) for name in "aszxc"])
    wait(desk, 1000)
    assert isinstance(board.front.screen, Paused) and board.table.events == events


def test_a_sleep_that_only_the_time_of_day_shows_is_a_pause(monkeypatch):
    desk, board = in_a_round()
    clock = SimpleNamespace(sleep=time.sleep, perf_counter=time.perf_counter, time=count(0, 3600).__next__)
    monkeypatch.setattr(desk_module, "time", clock)
    desk.run(iter((False, True)).__next__)
    assert isinstance(board.front.screen, Paused)
