"""What must hold of a frequency table, whichever exception it uses to refuse a value that is not Comparable."""

from typing import Any

from poracle_py import (
    Java,
    attempt,
    booleans,
    expect,
    harness,
    ints,
    java_helper,
    lists,
    one_of,
    preserve_if,
    threw,
    tuples,
)

FREQUENCY = "org.apache.commons.math.stat.Frequency"
ILLEGAL_ARGUMENT = "java.lang.IllegalArgumentException"

KINDS = one_of("int", "long", "char", "Integer", "Long", "Character", "String", "Double", "BigInteger", "Date")
ORDERS = one_of("natural", "reversed", "by text")
NUMBERS = lists(ints(-2, 5), max_size=6)
NOT_COMPARABLE = one_of("java.lang.Object", "java.util.ArrayList", "java.util.concurrent.atomic.AtomicLong", "int[]")

BY_TEXT = java_helper("""
public class ByText implements java.util.Comparator<Object> {
    public int compare(Object a, Object b) { return a.toString().compareTo(b.toString()); }
}
""")


def value_of(java: Java, kind: str, number: int) -> Any:
    if kind in ("int", "long"):
        return java.cast(kind, number)
    if kind in ("char", "Character"):
        letter = java.cast("char", chr(ord("c") + number))
        return letter if kind == "char" else java["java.lang.Character"](letter)
    if kind == "Date":
        return java["java.util.Date"](number * 1000)
    return java["java.math.BigInteger" if kind == "BigInteger" else f"java.lang.{kind}"](str(number))


def table_of(java: Java, order: str, kind: str, numbers: list[int]) -> Any:
    if order == "natural":
        table = java[FREQUENCY]()
    else:
        table = java[FREQUENCY](java[BY_TEXT]() if order == "by text" else java["java.util.Collections"].reverseOrder())
    for number in numbers:
        table.addValue(value_of(java, kind, number))
    return table


def counts_of(table: Any) -> tuple[int, str]:
    return table.getSumFreq(), table.toString()


@harness(
    order=ORDERS,
    kind=KINDS,
    numbers=NUMBERS,
    additions=lists(tuples(KINDS, ints(-2, 5), booleans()), min_size=1, max_size=3),
    examples=[("natural", "int", [1], [("String", 1, True)]), ("natural", "int", [1], [("Integer", 1, True)])],
)
def comparable_values_are_preserved(
    java: Java, order: str, kind: str, numbers: list[int], additions: list[tuple[str, int, bool]]
) -> None:
    table = table_of(java, order, kind, numbers)
    for other_kind, number, as_object in additions:
        value = value_of(java, other_kind, number)
        value = java.cast("java.lang.Object", value) if as_object else value
        outcome = attempt(table.addValue, value)
        preserve_if(True, threw(outcome), threw(outcome, java[ILLEGAL_ARGUMENT]))
        preserve_if(True, [attempt(ask, value) for ask in (table.getCount, table.getPct, table.getCumFreq)])
    preserve_if(True, counts_of(table))
    table.clear()
    preserve_if(True, counts_of(table))


def refusal_harness(exception: str) -> Any:
    """A value that is not Comparable is refused with this exception, and leaves no trace."""

    @harness(
        order=ORDERS,
        kind=KINDS,
        numbers=NUMBERS,
        type_name=NOT_COMPARABLE,
        examples=[("natural", "int", [], "java.lang.Object"), ("natural", "int", [1], "java.lang.Object")],
    )
    def other_values_are_refused(java: Java, order: str, kind: str, numbers: list[int], type_name: str) -> None:
        table = table_of(java, order, kind, numbers)
        value = java.array("int", [1]) if type_name == "int[]" else java[type_name]()
        value = java.cast("java.lang.Object", value)
        before = counts_of(table)
        preserve_if(True, before, attempt(table.getCount, value))
        outcome = attempt(table.addValue, value)
        expect(threw(outcome, java[exception]), f"a value that is not Comparable is refused with {exception}")
        expect(attempt(counts_of, table) == before, "a refused value is not counted")

    return other_values_are_refused
