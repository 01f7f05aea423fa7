"""Python's own settings, for a process that answers many commands at once."""

import gc
import sys
from functools import cache


@cache
def tune_interpreter() -> None:
    # Commands in flight hold thousands of objects, which the default would sweep again and again.
    gc.set_threshold(5_000, 10, 10)
    leave_out_of_sweeps("modules")
    # How long a thread that runs a large job keeps the event loop waiting, each time that it wakes.
    sys.setswitchinterval(0.0005)


@cache
def leave_out_of_sweeps(loaded: str) -> None:
    """A full sweep for garbage stops every command. Once for each thing that is loaded to stay."""
    gc.freeze()
