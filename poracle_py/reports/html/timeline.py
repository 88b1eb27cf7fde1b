"""The plot of patches left over time. Positions are percentages of its width and height."""

import math
from dataclasses import dataclass

from poracle_py.reports.model import Report

_MOST_TICKS = 5


@dataclass(frozen=True)
class Timeline:
    steps: str
    """An SVG path."""
    times: list[tuple[float, str]]
    counts: list[tuple[float, str]]
    last_drop: float
    """The second at which the last patch fell."""


def timeline(report: Report) -> Timeline | None:
    """None if no patch fell, or if the patches were only read and never run."""
    drops = sorted(patch.seconds for patch in report.patches if not patch.verdict.is_left)
    end, total = max([report.seconds, *drops]), len(report.patches)
    if (report.budget is None and report.runs is None) or not drops or not 0 < end < math.inf:
        return None
    # Drops that fall on one point of the plot are one step.
    steps = {round(100 * second / end, 1): 100 * fallen / total for fallen, second in enumerate(drops, 1)}
    return Timeline(
        "M0 0" + "".join(f"H{x}V{y:.1f}" for x, y in steps.items()) + "H100",
        [(round(100 * tick / end, 1), f"{tick:g} s") for tick in _ticks(end, 0.001)],
        [(round(100 - 100 * tick / total, 1), f"{tick:,.0f}") for tick in _ticks(total, 1)],
        drops[-1],
    )


def _ticks(end: float, least_step: float) -> list[float]:
    rough = max(end / _MOST_TICKS, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * index for index in range(int(end / step) + 1)]
