"""Text that createNumber converts or refuses stays so, except for a long of one digit."""

from poracle_py import Java, harness, preserve_if, strings


@harness(text=strings("0159-+.eElLfFdDx", max_size=7))
def number_is_preserved(java: Java, text: str) -> None:
    try:
        number = java["org.apache.commons.lang.math.NumberUtils"].createNumber(text)
        shown = "null" if number is None else f"{number.getClass().getName()} {number.toString()}"
    except java["java.lang.NumberFormatException"]:
        shown = "refused"
    preserve_if(not (len(text) == 2 and text[0].isdigit() and text[1] in "lL"), shown)
