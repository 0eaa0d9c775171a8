"""Stress: lay your cards one up or one down, faster than the others."""
