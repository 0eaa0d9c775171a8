"""Pages that one board opens for itself, each exporting PAGE and loaded only while open."""
