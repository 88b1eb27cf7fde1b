"""The options of the calls that seed bugs. The command line imports this, so it stays light."""

from enum import StrEnum

from poracle_py.errors import PoracleError

DEFAULT_COUNT = 10
DEFAULT_STRENGTH_COUNT = 40
MOST_BUGS = 10_000


class Operators(StrEnum):
    LEARNED = "learned"
    CLASSIC = "classic"
    MIXED = "mixed"
    """One of each in turn."""

    @classmethod
    def _missing_(cls, value: object) -> Operators:
        raise PoracleError(f"--operators must be one of {', '.join(cls)}, not {value!r}.")


def bug_count(value: int) -> int:
    if not (isinstance(value, int) and 1 <= value <= MOST_BUGS):
        raise PoracleError(f"--count must be a whole number from 1 to {MOST_BUGS:,}, not {value!r}.")
    return value
