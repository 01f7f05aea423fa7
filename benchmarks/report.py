"""The two tables, in Markdown."""

import statistics
import sys
from collections.abc import Sequence

MIB = 1024 * 1024


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{2 if seconds < 0.1 else 0}f} ms"


def mib(size: float) -> str:
    return f"{size / MIB:,.0f} MiB"


def p99(samples: Sequence[float]) -> float:
    return statistics.quantiles(samples, n=100, method="inclusive")[-1]


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


class Report:
    def __init__(self) -> None:
        self.cases: list[tuple[str, ...]] = []
        self.targets: list[tuple[str, ...]] = []

    def case(
        self,
        what: str,
        small: str = "",
        large: str = "",
        to_floor: Sequence[float] = (),
        note: str = "",
    ) -> None:
        ratios = ", ".join(f"{ratio:,.2f}" for ratio in to_floor)
        self.cases.append((what, small, large, ratios, note))

    def target(self, what: str, goal: str, measured: str, met: bool) -> None:
        self.targets.append((what, goal, measured, "met" if met else "**missed**"))

    def at_least(self, what: str, goal: float, ratio: float) -> None:
        self.target(what, f"at least {goal}", f"{ratio:,.2f}", ratio >= goal)

    def at_most(self, what: str, goal: float, ratio: float) -> None:
        self.target(what, f"at most {goal}", f"{ratio:,.2f}", ratio <= goal)

    def __str__(self) -> str:
        cases = _table(("Case", "Small", "Large", "Ratio to floor", "Notes"), self.cases)
        targets = _table(("What", "Target", "Measured", "Result"), self.targets)
        return f"{cases}\n\n{targets}"
