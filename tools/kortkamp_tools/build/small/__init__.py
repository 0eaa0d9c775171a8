"""The savings that only a board short of heap gets: see Memory in docs/architecture.md."""
