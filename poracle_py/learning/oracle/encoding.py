"""A case as the arrays that the oracle's network reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from poracle_py.learning.neural.arrays import Array, padded
from poracle_py.learning.neural.tokenizer import PIECES, Tokenizer
from poracle_py.learning.oracle.cases import Case
from poracle_py.learning.oracle.values import Sort
from poracle_py.learning.oracle.words import Reach, Word

TEST_WORDS, METHOD_WORDS = 40, 88
"""What is read of each: the end of the test, and the start of what may run of the method."""

_ROLES = [
    "field",
    "argument_list",
    "array_access",
    "array_creation_expression",
    "assignment_expression",
    "binary_expression",
    "cast_expression",
    "catch_type",
    "class_literal",
    "constructor_declaration",
    "explicit_constructor_invocation",
    "field_access",
    "formal_parameter",
    "local_variable_declaration",
    "method_declaration",
    "method_invocation",
    "modifiers",
    "object_creation_expression",
    "parenthesized_expression",
    "return_statement",
    "throw_statement",
    "throws",
    "unary_expression",
    "variable_declarator",
    "array_type",
]
_ROLE_NUMBERS = {role: number for number, role in enumerate(_ROLES, 1)}

IN_METHOD = 4
"""The first trait is below this in the test: 0 in the call, 1 just before it, 2 earlier and 3 after it."""
TRAITS = (IN_METHOD + 1, len(_ROLES) + 1, len(Sort), 4 * len(Reach), 8, 2, 12, 6, len(Sort), len(Sort))
GROUPS = 3
STATEMENT = PIECES + len(TRAITS)
"""The column of a table that holds each word's statement, counted from 1 through the test and then the method."""

_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_NOTHING = Word("{}", "", Sort.UNKNOWN, Reach.SURE, False, 0, 0)


@dataclass(frozen=True)
class Batch:
    rows: Array
    groups: Array


@lru_cache(maxsize=1 << 16)
def ends_of(text: str) -> tuple[str, str]:
    """A name's first and last word, which mean the same in every project: `parse...`, `...Stream`."""
    parts = _NAME_PARTS.findall(text) or [text]
    return parts[0].lower(), parts[-1].title() if len(parts) > 1 else ""


def table(case: Case, tokenizer: Tokenizer) -> Array:
    """A row for each word: its pieces, its traits and its groups."""
    test = [word for word in case.test.words if case.call is None or word.statement <= case.call.statement + 1]
    method = case.method.words
    if len(method) > METHOD_WORDS:
        method = [word for word in method if word.reach is not Reach.NEVER]
    test, method = test[-TEST_WORDS:] or [_NOTHING], method[:METHOD_WORDS] or [_NOTHING]
    # Counting only the statements that have words keeps an unused variable from changing anything.
    order = {number: place for place, number in enumerate(sorted({word.statement for word in test}))}
    call = order.get(-1 if case.call is None else case.call.statement, len(order) - 1)
    sizes = [min(len(words).bit_length(), 7) for words in (test, method)]
    names = [{word.text for word in words} for words in (method, test)]
    summary = _summary(case)
    expressions: dict[tuple[int, int], int] = {}
    rows = []
    for side, words in enumerate((test, method)):
        for word in words:
            before = 0 if side else call - order[word.statement]
            head, tail = ends_of(word.text)
            rows.append(
                (
                    *tokenizer.pieces(head)[: PIECES // 2],
                    *tokenizer.pieces(tail)[: PIECES // 2],
                    IN_METHOD if side else 3 if before < 0 else min(before, 2),
                    _ROLE_NUMBERS.get(word.role, 0),
                    word.sort,
                    4 * word.reach + 2 * word.is_guarded + word.is_fault,
                    sizes[side],
                    word.text in names[side],
                    *summary,
                    1 + word.statement + side * max(len(case.test.statements), 1),
                    word.variable,
                    expressions.setdefault((side, word.expression), len(expressions) + 1),
                )
            )
    return np.array(rows, np.int32)


def _summary(case: Case) -> tuple[int, int, Sort, Sort]:
    """What every word is told of the whole: what may throw, how many calls may run, and what the method is given."""
    live = [word for word in case.method.words if word.reach is not Reach.NEVER]
    risk = min((word.reach for word in live if word.is_fault or word.text == "throw"), default=Reach.NEVER)
    declares, catches = (any(word.text == keyword for word in live) for keyword in ("throws", "catch"))
    calls = min(sum(word.is_call for word in live).bit_length(), 5)
    arguments = [argument.value.sort for argument in case.call.arguments] if case.call else []
    receiver = case.call.receiver.value.sort if case.call else Sort.UNKNOWN
    return 4 * risk + 2 * declares + catches, calls, max(arguments, default=Sort.UNKNOWN), receiver


def batch_of(tables: Sequence[Array]) -> Batch:
    block = padded(tables, multiple=4)
    return Batch(block[..., :STATEMENT].copy(), block[..., STATEMENT:].copy())
