"""Files as a maker writes them. A board loads these modules only when it has such a file on its drive."""
