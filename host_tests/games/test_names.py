"""Names on a crowded screen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tests.ui.user import setup_for, start, switch_on
from kortkamp.games.common.names import fit_names
from kortkamp.match.table import SEAT_BOTS
from kortkamp.ui.box import Box

VIEW = switch_on("macropad")[0].front.view


@pytest.mark.parametrize(
    ("names", "fitted"),
    [
        (["Marit", "Marius", "Bo"], ["Mt.", "Mu.", "Bo"]),
        (["Marit", "Henrik"], ["Ma.", "He."]),
        (["Robot 3", "Robot 4"], ["R3.", "R4."]),
        (["Marit", "Marit"], ["Ma.", "Ma."]),
    ],
)
def test_a_cut_keeps_a_letter_from_where_names_part(names, fitted):
    assert fit_names(Box(VIEW, 0, 0, VIEW.font.measure("Ma."), 9), names) == fitted


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.text("Mai", min_size=1, max_size=8), max_size=8, unique=True), st.integers(13, 45))
def test_names_that_differ_still_differ_and_fit(names, width):
    box = Box(VIEW, 0, 0, width, 9)
    fitted = fit_names(box, names)
    assert len(set(fitted)) == len(names) and all(box.room(name) >= 0 for name in fitted)


def test_a_seven_seat_result_names_the_bot_and_tells_like_names_apart():
    names = ["Ada", "Marit", "Marius", "Martin", "Bo", "Eir", "Gro"]
    users = switch_on(*["macropad"] * 7, names=names, setup=setup_for("gris"))
    start(*users)
    ada = users[0]
    ada.world.connect(ada.world.boards[:6])
    ada.wait(1500)
    ada.board.node.submit(ada.board.app.ticker.now, 0, SEAT_BOTS)
    ada.wait(3600)  # the countdown, and the first moment of a deal, when no press is a sign
    assert [text for text in ada.board.texts() if text.startswith("M")] == ["Mt", "M1", "Mi."]
    ada.tap(0)
    ada.wait(4000)
    rows = ada.board.texts()
    assert "Ulla" in rows and len({text for text in rows if text.startswith("M")}) == 3
