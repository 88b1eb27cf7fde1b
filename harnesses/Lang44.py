"""createNumber fails with an index error on a lone type qualifier, such as "L".

Unexpected exception: the Javadoc promises a NumberFormatException for text that cannot be converted, and text without
a digit never can. Whatever the original converts or properly refuses stays so. That includes "+1L", which the method
turns away on purpose, as isNumber does, although newer JDKs would parse it.
"""

from families.number_text import NUMERALS, preserve_number_or_refusal
from poracle_py import Java, attempt, expect, harness, one_of, strings, threw

NUMBER_UTILS = "org.apache.commons.lang.NumberUtils"


@harness(text=NUMERALS, examples=[("1",), ("1l",), ("-1L",), ("+1L",), ("1.5L",), ("1e5L",), ("junk",), ("bobL",)])
def numbers_and_refusals_are_preserved(java: Java, text: str | None) -> None:
    preserve_number_or_refusal(java, java[NUMBER_UTILS], text)


@harness(text=one_of(strings(regex="[ -/:-~]"), strings(regex="-?[a-d]{0,3}[lLfFdD]")), examples=[("l",), ("L",)])
def text_without_digits_is_refused(java: Java, text: str) -> None:
    number = attempt(java[NUMBER_UTILS].createNumber, text)
    expect(threw(number, java["java.lang.NumberFormatException"]), "text without a digit is a NumberFormatException")
