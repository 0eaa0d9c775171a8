"""The sources of the circuit boards and the case. None of it is installed."""
