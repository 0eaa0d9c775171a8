"""All that surrounds the games: the menu, the pauses, the pages, and which screen is on."""
