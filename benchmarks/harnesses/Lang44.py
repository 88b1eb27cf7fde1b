"""Text that createNumber converts or properly refuses stays so. The bug is an index error, which binds nobody."""

from poracle_py import Java, harness, preserve_if, strings


@harness(text=strings("0159-+.eElLfFdDx", max_size=7))
def number_is_preserved(java: Java, text: str) -> None:
    try:
        number = java["org.apache.commons.lang.NumberUtils"].createNumber(text)
        shown = "null" if number is None else f"{number.getClass().getName()} {number.toString()}"
    except java["java.lang.NumberFormatException"]:
        shown = "refused"
    preserve_if(True, shown)
