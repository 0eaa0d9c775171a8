"""A folder per game. `rules.catalog` finds each by its about.py, and nothing else names one."""
