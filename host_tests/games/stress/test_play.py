"""Stress at the keys. Cards are numbers: 0 is the ace of spades, 13 the ace of hearts."""

import pytest

from host_tests.match.scenes import heard, lay_out, press, started
from kortkamp.games.stress.controls import CALL_KEY, GRID_KEYS, MARK_KEY, PAD_KEYS, RUN_KEY
from kortkamp.ui import keys, renderer, style
from kortkamp_tools.bench import reader

FOUR, FIVE, SIX, SEVEN, TEN = 3, 4, 5, 6, 9
HEARTS = 13
USELESS = [0, 13, 26]


def duel(tops, first, second=(39, 12, 25, 38), kinds=("macropad", "macropad"), **rules):
    world = started(kinds, **rules)
    lay_out(world, tops, first, second)
    return world, *world.boards, heard(world.boards[0])


def hue(colour):
    red, green, blue = colour
    return (
        "red"
        if red and not green
        else "green"
        if green and not red + blue
        else "orange"
        if red > 2 * green
        else "other"
    )


@pytest.mark.parametrize(
    ("kind", "keys"), [("macropad", GRID_KEYS), ("pybadge", PAD_KEYS), ("pico", PAD_KEYS)]
)
@pytest.mark.parametrize("slot", range(4))
def test_one_press_lays_the_card_that_lies_as_its_key_does(kind, keys, slot):
    world, first, second, _ = duel([FOUR, TEN], USELESS[:slot] + [FIVE] + USELESS[slot:], kinds=(kind, kind))
    piles, slots, _ = reader.stress_boxes(kind, 2)
    assert reader.card_in(first.image(), slots[slot]) == FIVE
    world.tap(first, keys[slot])
    assert [reader.card_in(board.image(), piles[0]) for board in (first, second)] == [FIVE, FIVE]
    assert "24" in second.texts()
    assert hue(first.pixels[keys[slot] if kind == "macropad" else 0]) == "green"


@pytest.mark.parametrize("by_knob", [True, False])
def test_the_mark_chooses_between_two_piles_that_fit(by_knob):
    world, first, _, events = duel([FOUR, SIX], [FIVE, *USELESS])
    if by_knob:
        first.turn(world.now, 1)
        world.run(50)
    else:
        world.tap(first, GRID_KEYS[MARK_KEY])
    world.tap(first, GRID_KEYS[0])
    assert events[0] == ("play", 0, FIVE, 1)


@pytest.mark.parametrize("late_ms", [3, 20, 150])
@pytest.mark.parametrize("leader", [0, 1])
def test_a_lost_race_costs_nothing_and_is_never_sent_to_another_pile(leader, late_ms):
    tops = [FOUR, SIX] if leader else [SIX, FOUR]
    hands = [[FIVE + HEARTS, *USELESS], [FIVE, 12, 25, 38]]
    hands[leader][0] = FOUR - 1
    world, *boards, events = duel(tops, *hands)
    loser = boards[1 - leader]
    boards[leader].tap(world.now, GRID_KEYS[0])
    loser.tap(world.now + late_ms, GRID_KEYS[0])
    world.run(late_ms + 120)
    assert [event[:2] for event in events] == [("play", leader), ("lost", 1 - leader)]
    assert abs(loser.game.lost_ms[1 - leader] - late_ms) <= 2
    assert f"{loser.game.lost_ms[1 - leader]} ms late" in loser.texts()
    assert hue(loser.pixels[GRID_KEYS[0]]) == "orange"
    assert f"First by {loser.game.lost_ms[1 - leader]} ms" in boards[leader].texts()


def test_a_race_lost_to_the_card_that_stops_play_is_not_a_pick():
    world, first, second, events = duel([FOUR, TEN], [FIVE, *USELESS], [FIVE + HEARTS, 12, 25, 38])
    for board in (first, second):
        board.game.left[:] = [4, 4]
    first.tap(world.now, GRID_KEYS[0])
    second.tap(world.now + 30, GRID_KEYS[0])
    world.run(300)
    assert [event[0] for event in events] == ["play", "countdown", "lost"]
    world.tap(second, GRID_KEYS[2])
    assert events[-1][:3] == ("pick", 1, 25)


def test_a_double_tap_does_not_play_the_unseen_refill():
    world, first, _, events = duel([FOUR, TEN], [FIVE, TEN + 1, 0, 13])
    world.tap(first, GRID_KEYS[0], GRID_KEYS[0], gap_ms=100)
    assert [event[0] for event in events] == ["play"]


def test_a_second_press_before_the_first_is_confirmed_follows_it():
    world, first, _, events = duel([FOUR, TEN], [FIVE, SIX, 0, 13])
    first.tap(world.now, GRID_KEYS[0])
    first.tap(world.now + 2, GRID_KEYS[1])
    world.run(100)
    assert events[:2] == [("play", 0, FIVE, 0), ("play", 0, SIX, 0)]


@pytest.mark.parametrize(("gap_ms", "winner"), [(0, -1), (8, 0)])
def test_two_last_cards_give_one_result(gap_ms, winner):
    world, first, second, events = duel([FOUR, TEN], [FIVE, *USELESS], [TEN + 1, 12, 25, 38])
    for board in (first, second):
        board.game.left[:] = [1, 1]
        board.game.active[:] = [FIVE, -1, -1, -1, TEN + 1, -1, -1, -1]
    first.tap(world.now, GRID_KEYS[0])
    second.tap(world.now + gap_ms, GRID_KEYS[0])
    world.run(1500)
    assert [event[1] for event in events if event[0] == "round"] == [winner]
    verdict = "Ada wins the round" if winner == 0 else "Two out at once"
    assert verdict in first.texts() and verdict in second.texts()


def test_a_miss_turns_the_keys_red_for_a_second():
    world, first, _, _ = duel([FOUR, TEN], [FIVE, *USELESS])
    world.tap(first, GRID_KEYS[1])
    assert {hue(first.pixels[key]) for key in GRID_KEYS[:4]} == {"red"}
    world.run(1000)
    assert "red" not in {hue(first.pixels[key]) for key in GRID_KEYS[:4]}


def test_a_missed_key_is_red_before_the_others_are():
    world, first, _, _ = duel([FOUR, TEN], [FIVE, *USELESS])
    first.tap(world.now, GRID_KEYS[1])
    frames = []
    first.pixel_listeners.append(lambda pixels: frames.append([hue(pixels[key]) for key in GRID_KEYS[:4]]))
    world.run(50)
    assert [frame.count("red") for frame in frames if frame[1] == "red"] == [1, 4]


def test_holding_the_run_key_lays_a_run():
    world, first, _, events = duel([FOUR, TEN], [SEVEN, FIVE, SIX, 0], runs=1)
    first.set_key(world.now, GRID_KEYS[RUN_KEY], True)
    world.run(50)
    world.tap(first, GRID_KEYS[1])
    assert [event[2] for event in events[:3]] == [FIVE, SIX, SEVEN]


def test_a_hidden_card_takes_one_press_to_turn_and_one_to_play():
    world, first, _, events = duel([FOUR, TEN], [FIVE, *USELESS], hidden=1)
    box = reader.stress_boxes("macropad", 2)[1][0]
    assert reader.card_in(first.image(), box) is None
    world.tap(first, GRID_KEYS[0])
    assert reader.card_in(first.image(), box) == FIVE
    world.tap(first, GRID_KEYS[0])
    assert [event[0] for event in events[:2]] == ["turn", "play"]


def test_a_standstill_brings_a_hint_and_then_a_call():
    world, first, second, events = duel([FOUR, TEN], [0, FIVE, 13, 26])
    world.run(5200)
    assert [sum(first.pixels[key]) > 50 for key in GRID_KEYS[:4]] == [False, True, False, False]
    world.run(5000)
    world.tap(second, GRID_KEYS[CALL_KEY])
    assert events[-1][:2] == ("countdown", 1)


def test_sounds_stop_by_themselves():
    world, first, _, _ = duel([FOUR, TEN], [FIVE, TEN + 1, 0, 13])
    first.tap(world.now, GRID_KEYS[0])
    assert world.run_until(lambda: first.speaker.hertz, 60, every_ms=1)
    assert world.run_until(lambda: not first.speaker.hertz, 150, every_ms=1)


def card_styles(board):
    """Of the piles, and then of the hand."""
    return [thing[6] for thing in board.front.view.shown if thing and thing[0] == renderer.CARD]


def prefer(world, board, **settings):
    """As from the pause menu: the play screen is made anew."""
    for name, value in settings.items():
        board.front.saved.set(name, value)
    board.app.shell.preferences.apply()
    world.tap(board, board.front.screen.pause_key())
    press(world, board, keys.GO)
    world.run(3600)


def test_the_countdown_shows_no_face_on_a_pile_and_the_flip_shows_them_whole():
    world, first, _, _ = duel([FOUR, TEN], [FIVE, *USELESS])
    world.tap(first, GRID_KEYS[0])
    world.run(600)
    looks = []
    while card_styles(first)[0] & style.BACK:
        looks.append(card_styles(first)[0] >> 8)
        world.run(5)
    assert sorted(set(looks)) == [0, 2, 4, 6] and looks == sorted(looks)
    assert (
        reader.card_in(first.image(), reader.stress_boxes("macropad", 2)[0][0]) == first.game.tops[0] != FIVE
    )


def test_only_someone_elses_card_is_pointed_at_and_only_for_a_moment():
    world, *boards, _ = duel([FOUR, TEN], [TEN + 1, FIVE, 0, 13])
    world.tap(boards[0], GRID_KEYS[0])

    def pointed(board):
        places = [(box.x, box.y, box.x + box.width, box.y + box.height) for box in pointers]
        return [bool(board.image().crop(place).convert("L").getbbox()) for place in places]

    pointers = boards[0].front.screen.boxes.all("pointers")
    assert [pointed(board) for board in boards] == [[False, False], [False, True]]
    world.run(1000)
    assert pointed(boards[1]) == [False, False]


@pytest.mark.parametrize("hidden", [0, 1])
def test_the_rivals_ranks_are_shown_unless_they_are_hidden(hidden):
    _, first, _, _ = duel([FOUR, TEN], [FIVE, *USELESS], [TEN + HEARTS, 12, 11, 39], hidden=hidden)
    assert [text for text in first.texts() if text in ("10", "K", "Q", "A")] == (
        [] if hidden else ["10", "K", "Q", "A"]
    )


def test_a_hint_and_a_lock_out_look_different():
    world, first, _, _ = duel([FOUR, TEN], [0, FIVE, 13, 26])
    world.run(5200)
    assert card_styles(first)[2:] == [0, style.HINT, 0, 0]
    world.tap(first, GRID_KEYS[0])
    assert card_styles(first)[2:] == [style.DARK] * 4


def test_helper_mode_hints_at_once_and_hides_milliseconds_on_its_own_board_alone():
    world = started(("pybadge", "pybadge"))
    first, second = world.boards
    prefer(world, first, helper=1)
    lay_out(world, [FOUR, TEN], [FIVE, *USELESS], [FIVE + HEARTS, TEN + 1, 25, 38])
    assert card_styles(first)[2:] == [style.HINT, 0, 0, 0] and card_styles(second)[2:] == [0] * 4
    assert ["A 2 3 4 5 6 7 8 9 10 J Q K A" in board.texts() for board in world.boards] == [True, False]
    first.tap(world.now, PAD_KEYS[0])
    second.tap(world.now + 60, PAD_KEYS[0])
    world.run(300)
    assert "You were first!" in first.texts() and any(text.endswith("ms late") for text in second.texts())
    assert first.table.digest == second.table.digest


@pytest.mark.parametrize(
    ("kind", "cards"),
    [
        ("macropad", (keys.LOWER_MIDDLE, keys.LOWER_RIGHT, keys.BOTTOM_MIDDLE, keys.BOTTOM_RIGHT)),
        ("pybadge", (keys.PAD_SELECT, keys.PAD_START, keys.PAD_B, keys.PAD_A)),
    ],
)
def test_left_handed_keys_lay_every_card_and_can_still_pause(kind, cards):
    world = started((kind, kind))
    first = world.boards[0]
    prefer(world, first, left_handed=1)
    lay_out(world, [FOUR, TEN], [FIVE, SIX, SEVEN, SEVEN + 1], [TEN + 1, 12, 25, 38])
    events = heard(first)
    world.tap(first, *cards)
    assert [event[2] for event in events if event[0] == "play"] == [FIVE, SIX, SEVEN, SEVEN + 1]
    world.tap(first, keys.KNOB if kind == "macropad" else keys.PAD_UP)
    assert first.table.paused


def test_a_match_ends_differently_for_each_and_its_counts_outlast_a_pause_and_a_rematch():
    world, first, second, _ = duel(
        [FOUR, TEN], [FIVE, *USELESS], [FIVE + HEARTS, TEN + 1, 25, 38], ("pico-lcd", "pico-lcd"), wins=1
    )
    first.tap(world.now, PAD_KEYS[0])
    second.tap(world.now + 30, PAD_KEYS[0])
    world.run(300)
    margin_ms = first.game.lost_ms[1]
    prefer(world, first)

    def go_out():
        for board in world.boards:
            board.game.flip_at = 0
            board.game.tops[0], board.game.active[0], board.game.left[:] = FOUR, FIVE, [1, 3]
        world.tap(first, PAD_KEYS[0])
        world.run(1200)
        seen = set(), set()
        for _ in range(6):  # the facts take turns
            for texts, board in zip(seen, (first, second), strict=True):
                texts.update(board.texts())
            world.run(2000)
        return seen

    winner, loser = go_out()
    closest = f"Closest race: {margin_ms} ms"
    assert {"STRESS!", "You won by 3 cards", "Matches: 1-0"} <= winner
    assert {"You lost!", "3 cards behind", "Matches: 0-1", "Races won: 0 of 1", closest} <= loser
    for board in world.boards:
        press(world, board, keys.GO)
    world.run(3500)
    assert "Matches: 0-2" in go_out()[1]


def test_stuck_leaves_ones_own_count_on_a_small_screen():
    world, first, _, _ = duel([FOUR, TEN], [FIVE, *USELESS])
    world.tap(first, GRID_KEYS[0])
    assert world.run_until(lambda: "Stuck!" in first.texts(), 1000)
    assert "24" in first.texts()
