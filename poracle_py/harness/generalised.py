"""Runs a test that was generalised into a Java helper. Importing this declares the helper that records assertions."""

from importlib.resources import files
from typing import Any, NamedTuple

from poracle_py.harness.java import Java, JavaHelper, java_helper
from poracle_py.harness.outputs import ABS_TOL

_OUTPUTS = java_helper(files(__package__).joinpath("Outputs.java").read_text("utf-8"))


class Check(NamedTuple):
    actual: Any
    outcome: str
    """`passes` or `fails` for an assertion, `throws` for an exception that ends the test, else `seen`."""
    delta: float
    """The assertion's tolerance."""


def checks_of(java: Java, test_class: JavaHelper, method: str, *inputs: Any) -> list[Check]:
    """Run the method between the class's set-up and tear-down. The first check is that of the test as a whole."""
    rows = java[_OUTPUTS].run(java[test_class], method, java["java.lang.Object[]"](inputs))
    return [Check(row[0], row[1], max(float(row[2]), ABS_TOL)) for row in rows]
