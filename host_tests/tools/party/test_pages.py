"""The real command, and its pages in real Chromium at a phone's size."""

import json
import time
from contextlib import suppress

import pytest

from host_tests.referee.record import check_record
from host_tests.tools.party.browser import RANKS, SIDEWAYS, Phone, chromium, open_page
from host_tests.tools.party.command import party

pytestmark = pytest.mark.real_time

ONWARD = ("Play", "Spill", "Next round", "Ny runde")
SPY = """() => {
  window.felt = { notes: 0, buzzes: 0 };
  navigator.vibrate = () => ++felt.buzzes;
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function () { felt.notes++; start.call(this); };
}"""
WATCH_FOR_PAUSE = """() => {
  const note = () => { window.cardsWent ||= !document.querySelector("#things .card"); };
  new MutationObserver(note).observe(document.getElementById("things"), { childList: true });
}"""


@pytest.fixture
def browser():
    with chromium() as started:
        yield started


def judged(path):
    text = path.read_text(encoding="utf-8")
    check_record(text)
    return [json.loads(line) for line in text.splitlines()]


def lay_a_card(phone):
    ranks = [(RANKS.index(name[:-1]), place) for name, place in phone.look().cards]
    middle = phone.page.viewport_size["height"] * 0.45
    piles = [rank for rank, place in ranks if place[1] < middle]
    for rank, place in ranks:
        if place[1] > middle and any((rank - pile) % 13 in (1, 12) for pile in piles):
            phone.touch(place)
            return


def reload_and_pause(phone, other):
    other.page.evaluate(WATCH_FOR_PAUSE)
    phone.page.reload()
    other.until(lambda: other.page.evaluate("window.cardsWent"))


def go(*phones):
    """Like people, they tap again if nothing comes of it: a new screen ignores its first moment."""

    def green(phone):
        return next((place for label, place in phone.look().buttons.items() if label in ONWARD), None)

    for phone in phones:
        phone.until(lambda phone=phone: green(phone))
    for _ in range(5):
        time.sleep(0.7)
        for phone in phones:
            if (place := green(phone)) and not any(text.startswith(("Wait", "Vent")) for text in phone.texts):
                phone.touch(place)
        with suppress(AssertionError):
            return phones[0].until(lambda: not green(phones[0]), seconds=3)
    raise AssertionError("no round began")


def test_a_stress_duel_with_a_reload(browser, tmp_path):
    record = tmp_path / "duel.jsonl"
    with party("--record", str(record)) as running:
        table = open_page(browser, running.table)
        anna = Phone(browser, running.join, "<b>Anna")
        anna.page.evaluate(SPY)
        anna.sees("Options")
        bo = Phone(browser, running.join, "Bjørn", SIDEWAYS, "nb-NO")
        bo.sees("<b>Anna")
        assert bo.says("Valg")
        loaded = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
        assert 10_000 < bo.page.evaluate(loaded) < 100_000

        anna.sees("Bjørn")
        anna.tap("Options")
        anna.sees("Rounds to win")
        time.sleep(0.7)
        for key in ("ArrowDown", "ArrowLeft", "Numpad4"):  # without Num Lock, that is an arrow too
            anna.page.keyboard.press(key, delay=30)
        bo.sees("Først til: 1")
        go(anna, bo)
        bo.until(lambda: len(bo.look().cards) == 6)
        hand = [name for name, _ in bo.cards[2:]]
        reload_and_pause(bo, anna)
        bo.until(lambda: len(bo.look().cards) == 6)
        assert [name for name, _ in bo.cards[2:]] == hand

        ends_by = time.monotonic() + 180
        while table.inner_text("#phase") != "The match is over":
            assert time.monotonic() < ends_by
            lay_a_card(anna)
            lay_a_card(bo)
            if "Next round" in anna.buttons and anna.says("No winner"):
                go(anna, bo)
        winner = table.inner_text(".seat.won .name")
        anna.sees(f"{winner} wins the match")
        assert table.inner_text("#podium > :first-child").split() == [winner, "1"]
        assert table.locator("#people .name").all_inner_texts() == ["<b>Anna", "Bjørn"]
        assert all(anna.page.evaluate("Object.values(felt)"))
        assert not (anna.page.faults or bo.page.faults or table.faults)
    lines = judged(record)
    assert {line["seat"] for line in lines if line["event"] == "play"} == {0, 1}
    assert ["<b>Anna", "Bjørn"][lines[-2]["winners"][0]] == winner
    assert not running.errors


@pytest.mark.thorough
def test_a_gris_match_with_a_reload_and_a_latecomer(browser, tmp_path):
    record = tmp_path / "gris.jsonl"
    with party("--record", str(record)) as running:
        table = open_page(browser, running.table)
        anna = Phone(browser, running.join, "Anna")
        anna.sees("Options")
        bo = Phone(browser, running.join, "Bo", SIDEWAYS)
        anna.until(lambda: "Bo" in anna.look().texts)
        bo.sees("Anna")
        for game in ("Fire like", "Gris"):
            anna.tap("▶")
            anna.sees(game)
        go(anna, bo)

        def passed_by_touch(phone):
            phone.sees("Pick a card to pass")
            time.sleep(0.7)
            name, place = phone.look().cards[-1]
            phone.touch(place)
            return name

        passed_by_touch(bo)
        passed = passed_by_touch(anna)
        bo.until(lambda: passed in dict(bo.look().cards))
        reload_and_pause(bo, anna)
        bo.until(lambda: passed in dict(bo.look().cards))

        late = Phone(browser, running.join, "Cato")
        late.sees("when this round ends")
        phones = [anna, bo]
        # Anna signs with no full hand until she is the pig.
        for letters in ("G", "GR", "GRI", "GRIS"):
            anna.until(lambda: anna.look().cards)
            time.sleep(0.7)
            anna.tap("Sign")
            anna.until(lambda: "gradient" in anna.page.get_attribute("#board", "style"))
            table.wait_for_selector(f".seat:first-child .score:text-is('{letters}')")
            if letters == "G":
                late.tap("Join in")
                late.sees("next deal")
            if letters != "GRIS":
                go(*phones)
                phones = [anna, bo, late]
        late.sees("is the pig!")
        assert table.locator(".seat .name").all_inner_texts() == ["Anna", "Bo", "Cato", "Ulla"]
        assert not (anna.page.faults or bo.page.faults or late.page.faults or table.faults)
    lines = judged(record)
    assert [line["bots"] for line in lines if line["event"] == "match"] == [[2, 3], [3]]
    assert lines[-2]["finished"] and lines[-2]["pigs"] == [0]
    assert not running.errors
