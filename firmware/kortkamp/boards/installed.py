"""Which board file serves which `board.board_id`. `build` fills this in for the board that it builds."""

BOARDS: dict[str, str] = {}
