"""Two emulated MacroPads with no cable between them, and a phone, at one party."""

from collections import Counter

import pytest

import host_tests.needs_emulator  # noqa: F401
from host_tests.referee.record import check_record
from kortkamp.games.gris.grid import GRID_CARDS, GRID_SIGNS
from kortkamp.ui import keys
from kortkamp_tools.bench import reader
from kortkamp_tools.bench.usb import RelayedStage
from kortkamp_tools.party.rehearsal import SimulatedPhone

GO = keys.GRID.index(keys.GO)
GRIS_FOR_THREE = [
    keys.GRID.index(meaning)
    for meaning in (keys.RIGHT, keys.RIGHT, keys.DOWN, keys.DOWN, keys.OK, keys.LEFT, keys.BACK)
]


def play_a_round_of_gris(stage, phone):
    """Returns who was last to sign. All feed the one who is nearest to a full hand, to keep it short."""

    def until(condition, timeout_ms):
        for _ in range(0, timeout_ms, 50):
            if condition():
                return
            stage.run(50)
        raise AssertionError(f"still waiting at {stage.now} ms")

    def tap(seat, key):
        player = phone.table.players[seat]
        member = stage.room.member_with(player[0])
        if member is phone.board:
            phone.tap(stage.now, key)
        else:
            stage.tap(stage.room.members.index(member), key, stage.now)

    until(lambda: len(phone.table.boards) == 3, 3000)
    stage.run(1800)
    for key in GRIS_FOR_THREE:
        stage.tap(0, key, stage.now)
        stage.run(150)
    stage.run(900)  # until a new screen takes presses
    for pause_ms in (1000, 600):  # to ask for a match, and to answer the question about looking up
        stage.tap(0, GO, stage.now)
        stage.run(pause_ms)
    phone.tap(stage.now, GO)
    stage.tap(1, GO, stage.now)
    until(lambda: phone.game and phone.game.playing, 5000)

    game, seats = phone.game, range(3)
    suit = Counter(card // 13 for seat in seats for card in game.hand(seat)).most_common(1)[0][0]
    starter = max(seats, key=lambda seat: sum(card // 13 == suit for card in game.hand(seat)))
    before = [[], [], []]
    while any(card // 13 != suit for card in game.hand(starter)):
        assert game.passes < 15
        stage.run(800 if game.passes else 1400)
        hands, passes = [list(game.hand(seat)) for seat in seats], game.passes
        for seat, hand in enumerate(hands):
            spare = [((card // 13 == suit) != (seat == starter), card not in before[seat]) for card in hand]
            tap(seat, GRID_CARDS + spare.index(max(spare)))
        until(lambda passes=passes: game.passes > passes, 1500)
        before = hands
    for seat in (starter, (starter + 1) % 3):
        stage.run(600)
        tap(seat, GRID_SIGNS[1])
    until(lambda: not game.playing, 3000)
    stage.run(1500)
    return (starter + 2) % 3


@pytest.mark.emulator("macropad")
def test_two_boards_on_usb_and_a_phone_finish_a_round(tmp_path):
    record = tmp_path / "party.jsonl"
    stage = RelayedStage(["macropad"] * 2, record=record)
    phone = SimulatedPhone(stage.room, "Ada", jitter_ms=20)
    last = play_a_round_of_gris(stage, phone)

    for place, board in enumerate(stage.rig.boards):
        stage.image(place).save(tmp_path / f"board{place}.png")
        assert "Traceback" not in board.console.text, board.console.text[-800:]
    name = phone.table.players[last][1] or f"Player {last + 1}"
    assert all(reader.shows(stage.image(board), f"{name} gets G") for board in range(2))
    ((heading, *lines),) = check_record(record.read_text(encoding="utf-8"))
    assert (heading["game"], heading["seats"], heading["bots"]) == ("gris", 3, [])
    assert {line["seat"] for line in lines if line["event"] == "pick"} == {0, 1, 2}
    assert [line["event"] for line in lines].count("round") == 1
    assert not any(wire.plugged for wire in stage.rig.wires)
