"""Clicks on the boards' screens."""

import pytest

from host_tests.tools.window.test_desk import tap, wait
from host_tests.ui.user import setup_for
from kortkamp.ui import renderer
from kortkamp_tools.sim.world import World
from kortkamp_tools.window.desk import Desk
from kortkamp_tools.window.sdl import pygame

pytestmark = pytest.mark.usefixtures("display")
KINDS = pytest.mark.parametrize("kind", ["macropad", "pybadge"])


def alone(kind, game="stress", **options):
    desk = Desk(World([kind], 1, setup_for(game), **options), 0, "en")
    wait(desk, 2000)
    return desk


def in_play(kind, game):
    desk = alone(kind, game)
    tap(desk, "space")
    desk.boards[0].table.contest.bots.clear()
    wait(desk, 3600)
    return desk, desk.boards[0].game, desk.boards[0].front.screen


def click(desk, x, y):
    place = desk.frame.layout.places[0]
    left, top = desk.frame.area(place.screen).topleft
    point = (left + x * place.zoom, top + y * place.zoom)
    desk.step(1, [pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=point, button=pygame.BUTTON_LEFT)])
    wait(desk, 800)


def click_box(desk, box):
    click(desk, box.x + box.width // 2, box.y + box.height // 2)


def click_text(desk, words, eighths=4):
    shown = [thing for thing in desk.boards[0].front.view.shown if thing]
    (thing,) = [
        thing for thing in shown if thing[0] in (renderer.TEXT, renderer.HEADLINE) and words in thing[5]
    ]
    click(desk, thing[1] + thing[3] * eighths // 8, thing[2] + thing[4] // 2)


@KINDS
def test_a_click_lays_a_stress_card(kind):
    desk, game, screen = in_play(kind, "stress")
    game.flip_at, game.tops[:], game.active[:4] = 0, [4, 10], [0, 13, 5, 26]
    desk.boards[0].table.changes += 1
    wait(desk, 400)
    click_box(desk, screen.boxes.all("slots")[2])
    assert game.tops == [5, 10]


@KINDS
def test_clicks_swap_the_last_chosen_card_with_the_table_s(kind):
    desk, game, screen = in_play(kind, "firelike")
    hand, table = game.pile(0, 0), list(game.table)
    for name, place in (("table", 0), ("hand", 1), ("hand", 3), ("table", 2)):
        click_box(desk, screen.boxes.all(name)[place])
    assert (game.pile(0, 0), game.table) == ([*hand[:3], table[2]], [*table[:2], hand[3], table[3]])


@KINDS
def test_a_click_picks_a_card_to_pass(kind):
    desk = alone(kind, "gris")
    desk.boards[0].table.setup.rules["tempo"] = 0
    tap(desk, "space")
    desk.boards[0].table.contest.bots.clear()
    wait(desk, 3600)
    screen = desk.boards[0].front.screen
    click_box(desk, screen.boxes.all("hand")[4])
    assert screen.game.picks[0] == screen.hand[4]


@KINDS
def test_the_mouse_alone_gets_a_new_board_to_the_game_of_its_choice(kind):
    desk = alone(kind, brand_new=[0])
    board = desk.boards[0]
    wait(desk, 2000)
    click_text(desk, "Norsk")
    assert board.front.language == "nb" and desk._buttons()[0].text == "Hjelp"
    for _ in range(3):
        click_box(desk, board.front.screen.boxes["hint"])
    click_box(desk, board.front.screen.boxes.all("arrows")[1])
    click_box(desk, board.front.screen.boxes["rows"].rows()[0])
    click_box(desk, board.front.screen.boxes["hint"])
    assert board.table.contest.kind == 1


@pytest.mark.parametrize(
    ("kind", "eighths", "paused"),
    [("macropad", 1, 1), ("macropad", 7, 0), ("pybadge", 1, 1), ("pybadge", 7, 0)],
)
def test_each_half_of_a_prompt_is_its_own_key(kind, eighths, paused):
    desk, game, _ = in_play(kind, "stress")
    game.left[1] = 0
    desk.world.after(0, lambda: game._finish(0, game.now))
    wait(desk, 1600)
    click_text(desk, "pause", eighths)
    assert (desk.boards[0].table.paused, game.round) == (paused, 2 - paused)


def test_a_click_points_at_a_rung_and_a_second_challenges():
    desk = alone("pybadge")
    board = desk.boards[0]
    board.front.saved.set("ladder_stress", 1 + 6)
    board.app.shell.navigator.open("ladder")
    wait(desk, 800)
    rung = board.front.screen.boxes["faces"].columns(8)[2]
    click_box(desk, rung)
    assert not board.game
    click_box(desk, rung)
    assert board.table.contest.level == 5
