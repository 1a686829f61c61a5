"""One measured line, and the table that they make."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

BASELINE = "B: Django's stock admin list"
BASELINE_SHIPS = 10_000
PAGE_AT_100_000 = 3.0


@dataclass(slots=True)
class Result:
    name: str
    times: list[float]
    """In milliseconds."""
    queries: int | None = None
    target: float | None = None
    """At 10,000 ships, as a multiple of the baseline."""
    megabytes: float | None = None
    baseline: float | None = None
    """As it was while this line was timed."""

    @property
    def median(self) -> float:
        return statistics.median(self.times)

    @property
    def p95(self) -> float:
        return sorted(self.times)[math.ceil(0.95 * len(self.times)) - 1]

    def target_at(self, ships: int) -> float | None:
        if ships <= BASELINE_SHIPS or self.target is None:
            return self.target
        return PAGE_AT_100_000 if self.target < PAGE_AT_100_000 else None


def table(results: Sequence[Result], ships: int, baseline: float | None) -> str:
    """Markdown. Without a baseline there are no ratios."""
    lines = ["| What | Median ms | p95 ms | Queries | Peak MB | × B | Target |", "|---|" + "--:|" * 6]
    for each in results:
        unit, target = each.baseline or baseline, each.target_at(ships)
        ratio = each.median / unit if unit else None
        cells = (
            each.name,
            f"{each.median:,.1f}",
            f"{each.p95:,.1f}",
            "" if each.queries is None else f"{each.queries:,}",
            f"{each.megabytes:.0f}" if each.megabytes else "",
            f"{ratio:.2f}" if ratio else "",
            f"{target:g}{' MISSED' * (ratio > target)}" if ratio and target else "",
        )
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines)
