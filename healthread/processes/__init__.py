"""Work in child processes: time limits, memory caps, progress and cancelling."""
