"""A handheld with a wrong part, to show that a check can fail."""

from dataclasses import replace

from hardware.cad import board


def changed(reference, value):
    handheld = board.read("handheld")
    part = replace(handheld.parts[reference], value=value)
    return replace(handheld, parts=handheld.parts | {reference: part})
