"""Gris with real cards: the boards show the sign and keep the letters."""
