"""How much one job may use of the shared writer, or of the interpreter if it runs apart."""

import sqlite3
import time
from typing import Any, Protocol

# In microseconds, estimated from counts, so that a job is judged the same on any machine.
ALLOWANCE = 10_000
QUERY = 75
READ_AGAIN = 500  # Of a caller's state, which an earlier job of the batch has changed.
ROW_READ = 10
ROW_WRITTEN = 20
BYTES_PER_MICROSECOND = 150
STEPS_AT_A_TIME, STEPS = 50_000, 1_500  # Of SQLite's virtual machine, and what that many cost.

STRIDE = 200  # Spent by a large job between two pauses.
PAUSE_SECONDS = 0.0005


class TooLarge(Exception):
    """The job has overspent. What it did is taken back, and it runs again away from the writer."""


class Meter(Protocol):
    def spend(self, cost: int, size: int = 0) -> None: ...


def _microseconds(cost: int, size: int) -> int:
    return cost + size // BYTES_PER_MICROSECOND


class Pace:
    """Makes a large job's thread pause, so that other threads get the interpreter lock.

    Python would not see to that. A short system call, as for a die, frees the lock too briefly for
    another thread to wake, and yet starts that thread's wait for its turn again.
    """

    def __init__(self) -> None:
        self._spent = 0

    def spend(self, cost: int, size: int = 0) -> None:
        self._spent += _microseconds(cost, size)
        if self._spent >= STRIDE:
            self._spent = 0
            time.sleep(PAUSE_SECONDS)


class Budget:
    def __init__(self) -> None:
        self.spent = 0
        self.may_interrupt = False  # Interrupting a write would end the whole transaction.
        self._limit = ALLOWANCE

    def allow(self) -> None:
        """Start a new allowance."""
        self._limit = self.spent + ALLOWANCE

    def spend(self, cost: int, size: int = 0) -> None:
        self.spent += _microseconds(cost, size)
        if self.spent > self._limit:
            raise TooLarge

    def count_row(self, cursor: sqlite3.Cursor, row: tuple[Any, ...]) -> tuple[Any, ...]:
        """The writer's row factory, which ends a large read early."""
        try:
            if self.may_interrupt:
                self.spend(ROW_READ, sum([len(value) for value in row if type(value) is str]))
        except TooLarge:
            cursor.close()
            raise
        return row

    def count_steps(self) -> bool:
        """The writer's progress handler, which interrupts a long query."""
        self.spent += STEPS * self.may_interrupt
        return self.may_interrupt and self.spent > self._limit
