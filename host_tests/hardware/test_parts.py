"""The shopping list adds up, and every price says where it came from."""

import csv
import re
from decimal import Decimal
from pathlib import Path

import pytest

from kortkamp_tools.common.boards import BOARDS

HARDWARE = Path(__file__).parents[2] / "hardware"


def shopping_text():
    return (HARDWARE / "shopping.md").read_text(encoding="utf-8")


def parts(folder):
    with (HARDWARE / folder / "parts.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("folder", [*BOARDS, "cables"])
def test_every_part_has_a_number_and_every_price_a_source_with_an_address(folder):
    sources = re.findall(r"^\| `(\w+)` \|.*\(https://", shopping_text(), re.MULTILINE)
    assert parts(folder)
    for part in parts(folder):
        assert part["maker"] and part["part_number"] and part["quantity"].isdigit(), part
        assert part["source"] in (sources if part["usd_each"] else [""]), part


def test_the_shopping_list_is_two_macropads_and_a_link():
    wanted = {}
    for folder, times in (("macropad", 2), ("cables", 1)):
        for part in parts(folder):
            # One pack of resistors serves both boards.
            quantity = int(part["quantity"]) * (1 if "pack of" in part["part"] else times)
            if quantity:
                wanted[part["part_number"]] = (quantity, part["usd_each"])
    rows = re.findall(r"^\| (\d+) \|.*?\| \[(\d+)\].*?\| ([\d.]*) ?\|", shopping_text(), re.MULTILINE)
    assert {number: (int(quantity), price) for quantity, number, price in rows} == wanted
    assert f"${sum(quantity * Decimal(price or 0) for quantity, price in wanted.values())}" in shopping_text()
