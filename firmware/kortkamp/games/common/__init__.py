"""What the screens of two or more games share."""
