"""Every screen in real Chromium: at each size, in each language, to a finger and to a screen reader."""

import re

import pytest

from host_tests.tools.party.browser import Staged, as_phone, chromium
from host_tests.tools.party.tour import tour
from host_tests.tools.party.words import OF_A_BOARD
from kortkamp import LANGUAGES

SMALLEST = [(320, 550), (550, 320)]
LARGER = [(390, 740), (780, 360), (768, 1024), (1366, 768)]
EACH_LANGUAGE = [LANGUAGES[0]] + [pytest.param(one, marks=pytest.mark.thorough) for one in LANGUAGES[1:]]
LOCALES = {"en": "en-GB", "nb": "nb-NO"}
INVITATION = {"join": "http://192.168.1.20:8152/Pr0p9UIE4_hXotbH/", "addresses": ["10.0.0.4"], "notes": []}

# A list may scroll to show a target. Nothing else may, and nothing may lie over one.
_FAULTS = """(least) => {
  const faults = [];
  const named = (e) => `${e.className.baseVal ?? e.className} "${e.ariaLabel ?? e.textContent}"`;
  const onScreen = ({ left, top, right, bottom }) =>
    Math.min(left, top, innerWidth - right, innerHeight - bottom) > -1;
  for (const target of document.querySelectorAll("button, input")) {
    const list = target.closest(".rows, #people");
    if (list) target.scrollIntoView({ block: "nearest" });
    const box = target.getBoundingClientRect();
    if (Math.min(box.width, box.height) < least - 0.1) faults.push(`small: ${named(target)}`);
    const reached = [0.15, 0.5, 0.85].every((down) =>
      target.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height * down)));
    if (!(onScreen(box) && reached)) faults.push(`out of reach: ${named(target)}`);
  }
  for (const body of document.querySelectorAll(".body")) body.scrollTop = 0;
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const parent = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || parent.closest("svg, .name, .way, .reveal, .count")) continue;
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    const box = range.getBoundingClientRect();
    if (!box.width) continue;
    const frame = parent.closest("button, .hub, .tray, .row, .game, .plate, li, .body, footer")
      ?.getBoundingClientRect();
    const spills = frame && (box.left < frame.left - 1 || box.right > frame.right + 1);
    const scrolls = parent.closest(".list .body, .reading .body, .result .body");
    const clipped = parent.closest(".body")?.getBoundingClientRect().bottom < box.bottom - 1;
    if (spills || (!scrolls && (clipped || !onScreen(box)))) faults.push(`spills: ${named(parent)}`);
  }
  for (const card of document.querySelectorAll(".place > .card")) {
    const { width, height } = card.getBoundingClientRect();
    if (Math.min(width, height / 1.4) < 38) faults.push(`a card is ${width}x${height}`);
  }
  return faults;
}"""


def report(faults):
    return "\n".join(f"{name}: {found}" for name, found in faults.items() if found)


@pytest.fixture(scope="module")
def browser():
    with chromium() as started:
        yield started


def phone_screens(browser, language, size):
    phone = Staged(browser, "phone", **as_phone({"width": size[0], "height": size[1]}, LOCALES[language]))
    yield "door", phone.page
    phone.tell_once_asked(refused="asked")
    yield "door, asked", phone.page
    phone.page.wait_for_function("!!socket.onmessage")  # it asks again
    phone.tell(welcome="Anna")
    for name, shown in tour(language).phones.items():
        phone.tell(show=shown)
        phone.settle()
        yield name, phone.page
    assert not phone.page.faults
    phone.page.close()


def table_screens(browser, language):
    table = Staged(browser, "table", viewport={"width": 1366, "height": 768}, locale=LOCALES[language])
    panels = {"menu for 8": "options", "gris match": "finale"}
    for name, shown in tour(language).tables.items():
        table.tell(show=shown | INVITATION)
        table.settle()
        yield name, table.page
        if name in panels:
            table.page.click(f"""[data-tap='{{"open":"{panels[name]}"}}']""")
            table.settle()
            yield panels[name], table.page
            table.page.click("""[data-tap='{"open":""}']""")
    assert not table.page.faults
    table.page.close()


@pytest.mark.parametrize("language", EACH_LANGUAGE)
@pytest.mark.parametrize(
    "size", SMALLEST + [pytest.param(one, marks=pytest.mark.thorough) for one in LARGER], ids=str
)
def test_every_target_is_large_and_in_reach_and_no_word_is_a_boards(browser, language, size):
    faults = {}
    for name, page in phone_screens(browser, language, size):
        words = page.inner_text("body")
        faults[name] = (
            page.evaluate(_FAULTS, 44) + OF_A_BOARD.findall(words) + re.findall("undefined|null|%[sd]", words)
        )
    assert len(faults) > 80 and not report(faults), report(faults)


_OVERLAPS = """() => {
  const parts = [...document.querySelectorAll(".plate, .game, .middle > :is(p, h2), .cards, .race, .button")];
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return parts.flatMap((one, at) => parts.slice(at + 1)
    .filter((other) => meet(one.getBoundingClientRect(), other.getBoundingClientRect()))
    .map((other) => `${one.textContent} meets ${other.textContent}`));
}"""
_SEATS_NAMES = """() => [...document.querySelectorAll(":is(.seat, .chain, #tally) .name")].map((name) =>
  [name.scrollWidth <= name.clientWidth, Number.parseFloat(getComputedStyle(name.firstChild).fontSize)])"""


@pytest.mark.parametrize("language", EACH_LANGUAGE)
def test_the_table_reads_from_a_sofa(browser, language):
    faults, names = {}, []
    for name, page in table_screens(browser, language):
        faults[name] = page.evaluate(_FAULTS, 20) + page.evaluate(_OVERLAPS)
        names += page.evaluate(_SEATS_NAMES)
    assert not report(faults), report(faults)
    assert len(names) > 50 and all(whole and size >= 18 for whole, size in names)


@pytest.mark.thorough
@pytest.mark.parametrize("language", LANGUAGES)
def test_axe_finds_no_serious_fault(browser, language):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    faults = {}
    for screens in (phone_screens(browser, language, SMALLEST[0]), table_screens(browser, language)):
        for name, page in screens:
            if not page.evaluate("'axe' in window"):
                page.evaluate(axe.axe_script)
            for violation in page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]:
                if violation["impact"] in ("serious", "critical"):
                    faults.setdefault(violation["id"], []).append((name, violation["nodes"][0]["html"]))
    assert not report(faults), report(faults)
