"""A few statements around a place. The model reads real code through these, however long the method is."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from poracle_py.learning.repair.words import ENDS_STATEMENT, Tokens
from poracle_py.source.edits import changed_spans

_WIDEST = 64
_APART = 24
"""Changes with more tokens than this between them get a window each."""


class Statements:
    def __init__(self, tokens: Sequence[str]) -> None:
        ends = {place + 1 for place, token in enumerate(tokens) if token in ENDS_STATEMENT}
        self.cuts = sorted({0, len(tokens), *ends})

    def around(self, begin: int, end: int, context: int) -> range:
        """The statements that hold these tokens, and up to `context` more on each side while that stays short."""
        cuts = self.cuts
        first, last = bisect_right(cuts, begin) - 1, bisect_left(cuts, end)
        for _ in range(context):
            if first and cuts[last] - cuts[first - 1] <= _WIDEST:
                first -= 1
            if last + 1 < len(cuts) and cuts[last + 1] - cuts[first] <= _WIDEST:
                last += 1
        return range(cuts[first], cuts[last])


def changed_windows(buggy: Sequence[str], fixed: Sequence[str], context: int) -> Iterator[tuple[Tokens, Tokens]]:
    """For each cluster of changes, its window before and after."""
    clusters: list[tuple[int, int, int, int]] = []
    for begin, end, new_begin, new_end in changed_spans(buggy, fixed):
        if clusters and begin - clusters[-1][1] <= _APART:
            begin, _, new_begin, _ = clusters.pop()
        clusters.append((begin, end, new_begin, new_end))
    statements = Statements(buggy)
    for begin, end, new_begin, new_end in clusters:
        window = statements.around(begin, end, context)
        before, after = buggy[window.start : begin], buggy[end : window.stop]
        yield (*before, *buggy[begin:end], *after), (*before, *fixed[new_begin:new_end], *after)
