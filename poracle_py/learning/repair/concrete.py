"""From the model's abstract proposals to Java: candidate texts for one real method."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from rapidfuzz import fuzz

from poracle_py.learning.repair.encoding import MOST_TOKENS, Style
from poracle_py.learning.repair.model import RepairModel
from poracle_py.learning.repair.windows import Statements
from poracle_py.learning.repair.words import Tokens, kind_of
from poracle_py.source.abstraction import Names
from poracle_py.source.edits import changed_spans
from poracle_py.source.syntax import KEYWORDS, Syntax

_PER_WINDOW = 12
_FILLINGS = 4
_MOST_WINDOWS = 120


@dataclass(frozen=True)
class Rewrite:
    tokens: Tokens
    log_likelihood: float


class MethodRewrites:
    """The model's fixes for a method of any length, which it reads a few statements at a time."""

    def __init__(self, model: RepairModel, method: str, file: str) -> None:
        self._model, self._method = model, method
        self._names = Names()
        self._tokens = tuple(self._names.abstract(method))
        self._own = Counter(self._tokens)
        self._in_file = Counter(self._names.abstract(file))
        self._body = self._tokens.index("{") + 1
        statements = Statements(self._tokens)
        starts = [cut for cut in statements.cuts[:-1] if cut >= self._body and self._tokens[cut] != "}"]
        # An empty body has no statement, and may still need one.
        windows = dict.fromkeys(statements.around(start, start + 1, 1) for start in starts or [self._body])
        self.windows = [window for window in windows if len(window) <= MOST_TOKENS][:_MOST_WINDOWS]

    def ranked(self) -> list[Rewrite]:
        """Each distinct fix of the body, the likeliest first. The signature stays, since callers rely on it."""
        best: dict[Tokens, float] = {}
        seen = [self._tokens[window.start : window.stop] for window in self.windows]
        # Real source teaches small slips, and the method pairs teach guards and deletions.
        for style in (Style.SOURCE, Style.LONG_FIX):
            proposed = self._model.propose(seen, count=_PER_WINDOW, style=style)
            for window, old, proposals in zip(self.windows, seen, proposed, strict=True):
                for proposal in proposals:
                    for new, chance in self._filled(old, proposal.tokens):
                        tokens = self._tokens[: window.start] + new + self._tokens[window.stop :]
                        if tokens[: self._body] == self._tokens[: self._body]:
                            score = proposal.log_likelihood + math.log(chance)
                            best[tokens] = max(score, best.get(tokens, score))
        return [Rewrite(*found) for found in sorted(best.items(), key=lambda found: -found[1])]

    def text(self, rewrite: Rewrite) -> str | None:
        """The method with only these tokens changed, if that is Java."""
        text = self._names.rewrite(self._method, rewrite.tokens)
        return None if Syntax(f"class C {{ {text}\n}}").root.has_error else text

    def _filled(self, old: Tokens, new: Tokens) -> Iterator[tuple[Tokens, float]]:
        """The proposal with a real name for each placeholder that the window lacks, and each choice's chance."""
        options: dict[str, list[str]] = {}
        for begin, end, new_begin, new_end in changed_spans(old, new):
            for place in range(new_begin, new_end):
                token = new[place]
                if token in old:
                    continue
                if kind := kind_of(token):
                    options[token] = self._fillings(kind, old, old[begin:end])
                elif self._is_undeclared(token, new[place - 1] if place else ""):
                    return
        for choice in islice(product(*map(enumerate, options.values())), _FILLINGS):
            names = {token: name for token, (_, name) in zip(options, choice, strict=True)}
            yield tuple(names.get(token, token) for token in new), math.prod(1 / (3 + 2 * rank) for rank, _ in choice)

    def _fillings(self, kind: str, window: Tokens, replaced: Tokens) -> list[str]:
        """Names of this kind from the file: those spelled like what they replace, then those of this method."""
        spellings = self._names.spellings
        was = next((spellings[token] for token in replaced if token in spellings), "")

        def fitness(token: str) -> float:
            return fuzz.ratio(was, spellings[token]) + 30 * (token in self._own) + math.log(self._in_file[token])

        candidates = [token for token in self._in_file if kind_of(token) == kind and token not in window]
        return sorted(candidates, key=fitness, reverse=True)[:_FILLINGS]

    def _is_undeclared(self, token: str, previous: str) -> bool:
        """The model likes common names such as `result`, which only compile where the file has them."""
        is_name = token.isidentifier() and token not in KEYWORDS and token not in ("true", "false", "null")
        return token.startswith("android.") or (is_name and previous != "." and token not in self._in_file)
