"""What screens are made of: boxes, words, keys, lights and sound. It knows no game, match or link."""
