"""One command or press, from its arrival to its answer."""
