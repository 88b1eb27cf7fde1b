"""Makes a witness's input simple."""

from collections.abc import Callable
from itertools import islice

from poracle_py.harness.inputs.base import Input, Raw


def shrink(space: Input, raw: Raw, still_fails: Callable[[Raw], bool], tries: int) -> Raw:
    """The simplest failing input that a greedy search finds in at most `tries` runs."""
    tried = {raw}
    # After a success the scan goes on from the same place, so that later parts get their turn too.
    position, improved = 0, False
    while len(tried) <= tries:
        for candidate in islice(space.shrink(raw), position, None):
            if len(tried) > tries:
                return raw
            if candidate not in tried:
                tried.add(candidate)
                if still_fails(candidate):
                    raw, improved = candidate, True
                    break
            position += 1
        else:
            if not improved:
                break
            position, improved = 0, False
    return raw
