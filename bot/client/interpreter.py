"""Python's own settings, for a process that answers many commands at once."""

import gc
import sys
from functools import cache


@cache
def tune_interpreter() -> None:
    # Commands in flight hold thousands of objects, which the default would sweep again and again.
    gc.set_threshold(5_000, 10, 10)
    # A full sweep stops every command, so leave out the modules, which are never garbage.
    gc.freeze()
    # How long a thread that runs a large job keeps the event loop waiting, each time that it wakes.
    sys.setswitchinterval(0.0005)
