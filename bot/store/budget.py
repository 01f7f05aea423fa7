"""How much of the shared writer one job may use."""

import sqlite3
from typing import Any

# In microseconds, estimated from counts, so that a job is judged the same on any machine.
ALLOWANCE = 10_000
QUERY = 75
READ_AGAIN = 500  # Of a caller's state, which an earlier job of the batch has changed.
ROW_READ = 10
ROW_WRITTEN = 20
BYTES_PER_MICROSECOND = 150
STEPS_AT_A_TIME, STEPS = 50_000, 1_500  # Of SQLite's virtual machine, and what that many cost.


class TooLarge(Exception):
    """The job has overspent. What it did is taken back, and it runs again away from the writer."""


class Budget:
    def __init__(self) -> None:
        self.spent = 0
        self.may_interrupt = False  # Interrupting a write would end the whole transaction.
        self._limit = ALLOWANCE

    def allow(self) -> None:
        """Start a new allowance."""
        self._limit = self.spent + ALLOWANCE

    def spend(self, cost: int, size: int = 0) -> None:
        self.spent += cost + size // BYTES_PER_MICROSECOND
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
