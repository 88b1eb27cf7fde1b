"""isNumber accepts a long with a decimal point, such as "1.1L".

Reference implementation: Java's grammar has no long with a point. The verdict on all other text is unaffected, and so
is createNumber, which refuses such a long already.
"""

import re

from families.number_text import NUMERALS, preserve_number_or_refusal
from poracle_py import Java, attempt, expect, harness, preserve_if, strings, threw

NUMBER_UTILS = "org.apache.commons.lang3.math.NumberUtils"


@harness(text=NUMERALS, examples=[("22338L",), ("1L",), ("2.",), ("1.1F",), ("1234E5l",), ("L",), (None,)])
def other_text_is_preserved(java: Java, text: str | None) -> None:
    accepted = java[NUMBER_UTILS].isNumber(text)
    preserve_if(not (accepted and re.search(r"\..*[lL]", text or "")), accepted)


@harness(text=NUMERALS)
def conversion_is_preserved(java: Java, text: str | None) -> None:
    preserve_number_or_refusal(java, java[NUMBER_UTILS], text)


@harness(text=strings(regex=r"-?[0-9]{0,6}\.[0-9]{0,6}[lL]"), examples=[("1.1L",)])
def a_long_has_no_point(java: Java, text: str) -> None:
    accepted = attempt(java[NUMBER_UTILS].isNumber, text)
    expect(not threw(accepted) and not accepted, "a long with a decimal point is not a number")
