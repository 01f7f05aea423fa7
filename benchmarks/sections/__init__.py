"""The parts of a run. Each starts fresh processes, so that it can be run alone."""
