"""The printed pieces. Every position comes from the KiCad boards; the sizes are in `sizes`."""
