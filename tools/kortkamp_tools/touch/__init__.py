"""What a finger or a mouse can do on a screen, for phones and the window."""
