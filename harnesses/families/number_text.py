"""Text that is a number or nearly one, and what Commons Lang's createNumber must go on making of it."""

from typing import Any

from poracle_py import Java, attempt, nullable, one_of, preserve_if, strings, threw

NUMERALS = nullable(
    one_of(
        strings(regex=r"[-+]?[0-9]{0,3}[lLfFdD]?"),
        strings(regex=r"[-+]?[0-9]{0,3}\.?[0-9]{0,3}([eE][-+]?[0-9]{0,3})?[lLfFdD]?"),
        strings(regex=r"[-+]?[0-9]{8,22}(\.[0-9]{0,20})?[lLfFdD]?"),
        strings(regex=r"-?0[xX][0-9a-gA-G]{0,9}[lL]?"),
        strings("0159-+.eElLfFdDxa #", max_size=7),
        strings(max_size=4),
    )
)


def preserve_number_or_refusal(java: Java, number_utils: Any, text: str | None, *, unaffected: bool = True) -> None:
    """Some malformed text ends in an index error, which is an accident and carries no obligation."""
    number = attempt(number_utils.createNumber, text)
    refused = threw(number, java["java.lang.NumberFormatException"])
    shown = number if number is None or threw(number) else (number.getClass(), number.toString())
    preserve_if(unaffected and (refused or not threw(number)), "refused" if refused else shown)
    preserve_if(True, number_utils.isDigits(text))
