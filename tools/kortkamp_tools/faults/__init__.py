"""Seeded evenings played through every kind of fault, which must be fair, heal, agree and end."""
