"""What the rules and bots of all games share. No input, output or clock."""
