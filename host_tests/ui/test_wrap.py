import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kortkamp.ui.fitting import wrap
from kortkamp.ui.sheet import Sheet

FONT = Sheet("font")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text("iMå.", min_size=1, max_size=20), max_size=8), st.integers(FONT.measure("M-"), 128))
@example([], 20)
def test_lines_fit_are_full_and_lose_nothing(words, width):
    lines = wrap(" ".join(words), width, FONT)
    assert "".join(lines).replace(" ", "").replace("-", "") == "".join(words)
    assert all(FONT.measure(line) <= width for line in lines)
    if all(FONT.measure(word) <= width for word in words):
        assert " ".join(lines) == " ".join(words)
        for line, following in zip(lines, lines[1:], strict=False):
            assert FONT.measure(f"{line} {following.split()[0]}") > width


@pytest.mark.parametrize("size", [0, 2])
def test_the_quick_way_to_spell_finds_the_same_letters(size):
    font = Sheet("font", size)
    for text in ("".join(map(chr, range(128))), "Blåbær ✓ ß"):
        assert font.spell(text) == [font.index(letter) for letter in text]
    assert font.measure("●") == font.height * 2 // 3  # as Box.pips() has it


def test_a_bar_breaks_the_line_and_a_long_word_gets_a_hyphen():
    width = FONT.measure("MMM-")
    assert wrap("M||å å|MMMMMMM i", width, FONT) == ["M", "", "å å", "MMM-", "MMM-", "M i"]
