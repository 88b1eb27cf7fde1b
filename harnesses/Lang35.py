"""Adding null to a null array returns an Object[], which the caller's cast then fails on.

Existing general assertion: the Javadoc promises an IllegalArgumentException when both the array and the element are
null. Every other call keeps its result, the result's type and its exception, and leaves the given array alone.
"""

from typing import Any

from poracle_py import Java, attempt, expect, harness, ints, lists, nullable, one_of, preserve_if, strings, threw

ARRAY_UTILS = "org.apache.commons.lang3.ArrayUtils"
WORDS = one_of(None, strings("ab", max_size=2))
INDEXES = one_of(None, ints(-2, 5))


def add(java: Java, array: Any, index: int | None, element: Any) -> Any:
    """Appends the element if there is no index, and inserts it otherwise."""
    arguments = (array, element) if index is None else (array, index, element)
    return attempt(java[ARRAY_UTILS].add, *arguments)


def add_word(java: Java, array: Any, index: int | None, word: str | None) -> Any:
    objects = type(java.array("java.lang.Object", []))
    return add(java, java.cast(objects, array), index, java.cast("java.lang.Object", word))


@harness(
    kind=one_of("java.lang.String", "java.lang.Object"),
    words=one_of(None, lists(WORDS, max_size=4)),
    index=INDEXES,
    word=WORDS,
)
def adding_an_object_is_preserved(
    java: Java, kind: str, words: list[str | None] | None, index: int | None, word: str | None
) -> None:
    array = None if words is None else java.array(kind, words)
    result = add_word(java, array, index, word)
    preserve_if(words is not None or word is not None, result, lambda: result is None or result.getClass(), array)


@harness(numbers=nullable(lists(ints(0, 9), max_size=4)), index=INDEXES, number=ints(0, 9))
def adding_a_primitive_is_preserved(java: Java, numbers: list[int] | None, index: int | None, number: int) -> None:
    array = java.cast(type(java.array("int", [])), None) if numbers is None else java.array("int", numbers)
    preserve_if(True, add(java, array, index, number))


@harness(index=INDEXES, examples=[(None,), (0,)])
def two_nulls_are_refused(java: Java, index: int | None) -> None:
    result = add_word(java, None, index, None)
    out_of_range = bool(index) and threw(result, java["java.lang.IndexOutOfBoundsException"])
    expect(out_of_range or threw(result, java["java.lang.IllegalArgumentException"]), "two nulls are refused")
