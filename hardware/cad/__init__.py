"""Reads, checks and exports the KiCad projects. `python -m hardware.cad --help` lists the commands."""
