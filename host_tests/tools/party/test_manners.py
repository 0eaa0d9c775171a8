"""How a phone's page behaves in real Chromium, with the test in the laptop's place."""

import pytest

from host_tests.thorough import sample
from host_tests.tools.party.browser import Staged, as_phone, chromium
from host_tests.tools.party.guests import deal, gather, sent, tap

SPY = """() => {
  window.felt = { notes: 0, buzzes: 0 };
  navigator.vibrate = () => ++felt.buzzes;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function () { felt.notes++; start.call(this); };
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


@pytest.fixture
def staged(browser):
    phone = Staged(browser, "phone", **as_phone())
    yield phone
    assert not phone.page.faults
    phone.page.close()


def in_play(game, **options):
    party, (anna,) = gather(["Anna"], game, **options)
    deal(party, [anna])
    party.run(3200)
    return party, anna


def taps(staged):
    return [(message["do"], message["value"]) for message in staged.heard() if "do" in message]


def test_a_card_answers_and_goes_as_the_finger_lands_and_only_once(staged):
    staged.join().tell(show=sent(in_play("stress")[1]))
    staged.settle()
    moved = staged.page.evaluate("""() => {
      const place = document.querySelectorAll(".tray .place")[2];
      const top = () => place.firstChild.getBoundingClientRect().top;
      const before = top();
      place.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
      return before - top();
    }""")
    assert moved > 4 and taps(staged) == [("lay", 2)]
    staged.page.tap(".tray .place")
    staged.page.click(".tray .place >> nth=1")
    assert taps(staged) == [("lay", 0), ("lay", 1)]


def test_a_laid_card_flies_to_its_pile(staged):
    party, anna = in_play("stress")
    assert party.run_until(lambda: anna.game.playable(0), 60_000)
    staged.join().tell(show=sent(anna))
    slot = anna.game.playable(0).bit_length() - 1
    card = anna.game.card(0, slot)
    party.run(250)
    tap(party, anna, "lay", slot)
    staged.settle()
    start = staged.page.locator(f".tray [data-card='{card}']").bounding_box()
    where = """([shown, card]) => {
      socket.onmessage({ data: JSON.stringify({ show: shown }) });
      const { y, height } = document.querySelector(`.middle [data-card='${card}']`).getBoundingClientRect();
      return y + height / 2;
    }"""
    assert abs(staged.page.evaluate(where, [sent(anna), card]) - start["y"] - start["height"] / 2) < 2


def test_a_letter_takes_two_taps_with_a_thought_between(staged):
    party, anna = in_play("gris-table")
    tap(party, anna, "decide")
    staged.join().tell(show=sent(anna))
    staged.page.locator("button.row").last.dblclick()
    assert not taps(staged) and "Sure? Letter to Green" in staged.page.inner_text("body")
    staged.page.wait_for_timeout(450)
    staged.page.locator("button.row").last.tap()
    assert taps(staged) == [("choose", "3")]


def test_mute_stops_the_vibration_too(staged):
    staged.page.evaluate(SPY)
    staged.join().tell(show=sent(in_play("stress")[1]))
    staged.page.tap(".middle h1")
    for volume, felt in ((0, [0, 0]), (2, [1, 1])):
        staged.page.wait_for_timeout(200)
        staged.tell(show={"volume": volume})
        staged.tell(tune=[440, 100])
        assert staged.page.evaluate("Object.values(felt)") == felt


def test_a_live_video_keeps_the_phone_awake_only_in_a_match(staged):
    staged.join().tell(show=sent(in_play("stress")[1]))
    staged.page.wait_for_function("document.querySelector('video').videoWidth > 0")
    assert not staged.page.evaluate("document.querySelector('video').paused")
    staged.tell(show={"in_match": False})
    assert staged.page.evaluate("document.querySelector('video').paused")


def test_a_first_call_that_fails_is_made_again_with_the_same_token(staged):
    staged.page.fill("#name", "Anna")
    staged.page.dblclick("#join")
    staged.page.wait_for_function("said.length")
    staged.page.evaluate("socket.onclose()")
    assert "Trying again" in staged.page.inner_text("#refusal")
    staged.page.wait_for_function("said.length > 1")
    first, second = staged.heard()
    assert first == second and first["name"] == "Anna"


@pytest.mark.parametrize("name", sample(["phone", "table"], ["phone"]))
def test_a_page_calls_again_after_a_silence(browser, name):
    staged = Staged(browser, name)
    if name == "phone":
        staged.join()
    staged.page.evaluate("clearInterval(heartbeat), window.silent = socket")
    staged.page.wait_for_function("socket !== silent")
    assert "Trying again" in staged.page.inner_text("body")
