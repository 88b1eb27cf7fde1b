"""Runs a test on one of many made-up variants, some of which loop for ever."""

from poracle_py.jvm.suite import Suite, SuiteRun
from poracle_py.jvm.variants import Variant

_LEAST_FUEL = 20_000_000
_LEAST_SECONDS = 5
_SLOWER = 10


def run_hastily(suite: Suite, selector: str, variant: Variant, before: SuiteRun) -> SuiteRun:
    """`before` is the original's run. Fuel ends most loops, since a timeout costs a new JVM and depends on the load."""
    return suite.run(selector, variant, _LEAST_SECONDS + _SLOWER * before.seconds, _LEAST_FUEL + _SLOWER * before.fuel)
