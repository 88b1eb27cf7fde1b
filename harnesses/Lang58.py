"""createNumber refuses a long of one digit, such as "1l".

Reference implementation: Python reads the digits, and the Javadoc gives the type. Only a single digit before the
qualifier is affected, so all other text keeps its number or its refusal. That includes "+1L", which the method turns
away on purpose, as isNumber does, although newer JDKs would parse it.
"""

import re

from families.number_text import NUMERALS, preserve_number_or_refusal
from poracle_py import Java, attempt, expect, harness, one_of, strings, threw

NUMBER_UTILS = "org.apache.commons.lang.math.NumberUtils"


@harness(text=NUMERALS, examples=[("-1l",), ("01l",), ("+1l",), ("1.5l",), ("1e5l",), ("-l",), ("al",)])
def other_text_is_preserved(java: Java, text: str | None) -> None:
    one_digit = re.fullmatch(r"\d[lL]", text or "")
    preserve_number_or_refusal(java, java[NUMBER_UTILS], text, unaffected=not one_digit)


@harness(
    digits=one_of(strings(regex="-?[0-9]"), strings(regex="-?[0-9]{1,22}")),
    qualifier=one_of("l", "L"),
    examples=[("1", "l"), (str(2**63 - 1), "L"), (str(2**63), "L")],
)
def qualified_digits_are_a_long(java: Java, digits: str, qualifier: str) -> None:
    number = attempt(java[NUMBER_UTILS].createNumber, digits + qualifier)
    kind = "java.lang.Long" if -(2**63) <= int(digits) < 2**63 else "java.math.BigInteger"
    expect(not threw(number), "digits and an L are a number")
    expect(isinstance(number, java[kind]), f"the number is a {kind}")
    expect(str(number) == str(int(digits)), "the number has the value of its digits")
