"""A board can make a module only by importing one, so running.py imports this and fills it."""

namespace = globals()
