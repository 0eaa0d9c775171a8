"""The table that all boards share, and the actions that every board applies to it in one order."""
