"""One file per board: its description as BOARD, and make(), which connects its parts."""
