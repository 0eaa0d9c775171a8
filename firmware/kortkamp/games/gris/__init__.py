"""Gris: pass cards until a hand is complete, and do not be the last to see the sign."""
