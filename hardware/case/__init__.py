"""The handheld's printed case. Every position comes from the KiCad board; the sizes are in `sizes`."""
