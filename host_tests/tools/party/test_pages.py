"""The real command, and its pages in real Chromium at a phone's size."""

import json
import time

import pytest

from host_tests.referee.record import check_record
from host_tests.tools.party.browser import SIDEWAYS, Phone, chromium, open_page
from host_tests.tools.party.command import party

pytestmark = pytest.mark.real_time

RANKS = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
SOFA = {"width": 1366, "height": 768}
WATCH_FOR_PAUSE = """() => {
  const note = () => { window.cardsWent ||= !document.querySelector(".round"); };
  new MutationObserver(note).observe(document.getElementById("stage"), { childList: true });
}"""
# A round can end in a draw, and a busy machine can pause it. Looking and clicking are one step, since
# the button goes as soon as the table has taken an earlier click.
GO_ON_IF_ASKED = (
    """document.querySelector('[data-key="host.next_round"], [data-key="host.resume"]')?.click()"""
)


@pytest.fixture
def browser():
    with chromium() as started:
        yield started


def judged(path):
    text = path.read_text(encoding="utf-8")
    check_record(text)
    return [json.loads(line) for line in text.splitlines()]


def ranks(cards):
    return [(RANKS.index(name.split()[0]), place) for name, place in cards if name.split()[0] in RANKS]


def lay_a_card(phone):
    piles = [rank for rank, _ in ranks(phone.look().piles)]
    for rank, place in ranks(phone.hand):
        if any((rank - pile) % 13 in (1, 12) for pile in piles):
            phone.touch(place)
            return


def reload_and_pause(phone, other):
    other.page.evaluate(WATCH_FOR_PAUSE)
    phone.page.reload()
    other.until(lambda: other.page.evaluate("window.cardsWent"))


def click(table, label):
    table.get_by_role("button", name=label, exact=True).click()


def port_of(running):
    return int(running.join.split(":")[2].split("/")[0])


@pytest.mark.thorough
def test_a_stress_duel_with_a_reload_and_a_laptop_that_is_killed(browser, tmp_path):
    record = tmp_path / "duel.jsonl"
    with party("--record", str(record)) as running:
        table = open_page(browser, running.table, viewport=SOFA)
        anna = Phone(browser, running.join, "<b>Anna")
        anna.sees("Options")
        bo = Phone(browser, running.join, "Bjørn Łukasz", SIDEWAYS, "nb-NO")
        bo.sees("<b>Anna")
        assert bo.says("Valg")
        loaded = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
        assert 10_000 < bo.page.evaluate(loaded) < 100_000

        anna.sees("Bjørn Łukasz")
        anna.tap("Options")
        anna.tap("Less: Rounds to win")
        anna.page.keyboard.press("Numpad4", delay=30)  # without Num Lock, that is an arrow too
        bo.sees("Først til: 1")
        anna.tap("I'm ready")
        anna.tap("Got it, play")
        click(table, "Start")
        bo.tap("Skjønner, spill")
        bo.until(lambda: len(ranks(bo.look().piles)) == 2)
        hand = [name for name, _ in bo.hand]
        reload_and_pause(bo, anna)
        bo.until(lambda: [name for name, _ in bo.look().hand] == hand)
        assert not (anna.page.faults or bo.page.faults or table.faults)
        running.process.kill()
        anna.sees("Trying again")

    with party("--record", str(record)) as running:
        ends_by = time.monotonic() + 180
        while table.inner_text("#phase") != "The match is over":
            assert time.monotonic() < ends_by
            lay_a_card(anna)
            lay_a_card(bo)
            table.evaluate(GO_ON_IF_ASKED)
        winner = table.inner_text(".seat.won .name")
        anna.sees(f"{winner} wins the match")
        assert table.locator("#people .name").all_inner_texts() == ["<b>Anna", "Bjørn Łukasz"]
    anna.sees("The host has stopped the party")
    assert table.locator("#tally .name").first.inner_text() == winner
    lines = judged(record)
    assert {line["seat"] for line in lines if line["event"] == "play"} == {0, 1}
    assert ["<b>Anna", "Bjørn Łukasz"][lines[-2]["winners"][0]] == winner
    assert not running.errors

    with party("--new", port=port_of(running)) as running:
        anna.page.get_by_text("This party is over").wait_for()
        table.get_by_text("This party is over").wait_for()
        anna.page.goto(running.join)
        assert anna.page.input_value("#name") == "<b>Anna"


@pytest.mark.thorough
def test_a_gris_match_with_a_latecomer_and_a_new_browser(browser, tmp_path):
    record = tmp_path / "gris.jsonl"
    with party("--record", str(record)) as running:
        table = open_page(browser, running.table, viewport=SOFA)
        anna = Phone(browser, running.join, "Anna")
        anna.sees("Options")
        bo = Phone(browser, running.join, "Bo", SIDEWAYS)
        anna.until(lambda: anna.page.locator(".chip").count() == 2 and anna.says("I'm ready"))
        click(table, "Gris")
        bo.sees("Pass cards")
        click(table, "Start")
        for phone in (anna, bo):
            phone.tap("Got it, play")

        def passed_by_touch(phone):
            phone.sees("Pick a card to pass")
            time.sleep(0.7)
            name, place = phone.look().hand[-1]
            phone.touch(place)
            return name

        passed_by_touch(bo)
        passed = passed_by_touch(anna)
        bo.until(lambda: passed in dict(bo.look().hand))
        assert anna.page.evaluate("!document.querySelector('video').paused")

        bo.page.close()
        anna.sees("Waiting for Bo")
        bo = Phone(browser, running.join, "bo")
        bo.sees("ask the host")
        click(table, "Hand seat back")
        bo.until(lambda: passed in dict(bo.look().hand))

        late = Phone(browser, running.join, "Cato")
        late.sees("when this round ends")
        # Anna signs with no full hand until she is the pig.
        for letters in ("G", "G R", "G R I", "G R I S"):
            anna.tap("Sign")
            table.wait_for_selector(f".seat:first-child .letters[aria-label='{letters}']")
            if letters == "G":
                late.tap("Join in")
                late.sees("next deal")
            if letters != "G R I S":
                anna.sees("gets")
                click(table, "Next round")
        late.sees("Anna is the pig!")
        assert table.locator(".seat .name").all_inner_texts() == ["Anna", "Bo", "Cato", "Bamse"]
        assert not (anna.page.faults or bo.page.faults or late.page.faults or table.faults)
    lines = judged(record)
    assert [line["bots"] for line in lines if line["event"] == "match"] == [[2, 3], [3]]
    assert lines[-2]["finished"] and lines[-2]["pigs"] == [0]
    assert not running.errors
