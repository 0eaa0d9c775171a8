"""Snap: be the first to press when two cards in a row have the same rank."""
