"""replaceEach throws a NullPointerException when a search string or a replacement is null.

Reference implementation: the Javadoc says that a pair with a null is ignored, so the same call without those pairs is
the reference. Calls that do not hit the bug keep their result. The Javadoc and the code disagree on the exceptions for
unequal lengths and endless repetition, so any of theirs counts as the same refusal.
"""

from typing import Any

from poracle_py import Java, attempt, expect, harness, lists, nullable, one_of, preserve_if, strings, threw, tuples

Words = list[str | None]
Pairs = list[tuple[str | None, str | None]]

REFUSALS = ("IllegalArgumentException", "IllegalStateException", "IndexOutOfBoundsException")
TEXTS = one_of(strings("abc", max_size=6), strings("abcde", max_size=40))
SHORT_WORDS = one_of(strings("abc", min_size=1, max_size=1), strings("abcde", max_size=3), None)
WORDS = one_of(SHORT_WORDS, strings("abc", min_size=1, max_size=2), strings("abcde", max_size=12))
EXAMPLES = [
    ("aba", [("a", "c"), ("b", None)]),
    ("aba", [(None, "c"), ("b", "c")]),
    ("abcde", [("ab", "d"), ("d", "c")]),
]


def replace(java: Java, method: str, text: str | None, searches: Words | None, replacements: Words | None) -> Any:
    arrays = [None if words is None else java.array("java.lang.String", words) for words in (searches, replacements)]
    result = attempt(getattr(java["org.apache.commons.lang3.StringUtils"], method), text, *arrays)
    crashed = threw(result, java["java.lang.NullPointerException"])
    refused = threw(result, *(java[f"java.lang.{name}"] for name in REFUSALS))
    preserve_if(not crashed, refused, None if refused else result)
    preserve_if(True, *arrays)
    expect(not crashed, "a null is ignored")
    return result


def check_pairs(java: Java, method: str, text: str, pairs: Pairs) -> None:
    result, reference = (
        replace(java, method, text, [search for search, _ in some], [replacement for _, replacement in some])
        for some in (pairs, [pair for pair in pairs if None not in pair])
    )
    expect(threw(reference) or result == reference, lambda: f"without the null pairs the result is {reference!r}")


@harness(
    text=TEXTS,
    pairs=one_of(lists(tuples(WORDS, WORDS), max_size=4), lists(tuples(WORDS, WORDS), max_size=64)),
    examples=EXAMPLES,
)
def one_pass_ignores_null_pairs(java: Java, text: str, pairs: Pairs) -> None:
    check_pairs(java, "replaceEach", text, pairs)


@harness(
    text=strings("abcde", max_size=10), pairs=lists(tuples(SHORT_WORDS, SHORT_WORDS), max_size=4), examples=EXAMPLES
)
def repetition_ignores_null_pairs(java: Java, text: str, pairs: Pairs) -> None:
    check_pairs(java, "replaceEachRepeatedly", text, pairs)


@harness(
    method=one_of("replaceEach", "replaceEachRepeatedly"),
    text=nullable(strings("abc", max_size=5)),
    searches=nullable(lists(SHORT_WORDS, max_size=3)),
    replacements=nullable(lists(SHORT_WORDS, max_size=3)),
)
def missing_and_unequal_lists_are_preserved(
    java: Java, method: str, text: str | None, searches: Words | None, replacements: Words | None
) -> None:
    replace(java, method, text, searches, replacements)
