"""escapeJava puts a backslash before a forward slash, which Java does not allow.

Existing general assertion: a slash passes through unchanged, so escaping a text is escaping the parts between its
slashes. Those parts are unaffected. So is JavaScript, whose own test wants "</script>" to have its slash escaped.
"""

from typing import Any

from poracle_py import Java, attempt, expect, harness, ints, nullable, one_of, preserve_if, strings

ESCAPE_UTILS = "org.apache.commons.lang.StringEscapeUtils"
FAILING_TEST = "String with a slash (/) in it"
TEXTS = one_of(
    strings("a/\\'\"<(", max_size=6),
    strings("a/\0\b\t\n\f\r\x0f\x10\x1f \x7f\x80\xff\u0100\u0fff\u1000\U0001f600", max_size=6),
    strings(regex="[ -~]{0,20}/[ -~]{0,20}"),
    strings(max_size=40),
)


def both_ways(java: Java, method: Any, text: str | None) -> tuple[Any, Any]:
    """What the method returns, and what its overload writes."""
    writer = java["java.io.StringWriter"]()
    failure = attempt(method, writer, text)
    return attempt(method, text), writer.toString() if failure is None else failure


def check_java(java: Java, text: str) -> None:
    escape = java[ESCAPE_UTILS].escapeJava
    parts = [both_ways(java, escape, part) for part in text.split("/")]
    preserve_if(True, parts)
    joined = "/".join(str(returned) for returned, _ in parts)
    results = both_ways(java, escape, text)
    expect(results == (joined, joined), lambda: f"both overloads give {joined!r}, not {results!r}")


@harness(text=TEXTS, examples=[(FAILING_TEST,), ("/",), ("\\/'\"",)])
def java_keeps_its_slashes(java: Java, text: str) -> None:
    check_java(java, text)


@harness(code=one_of(ints(0, 0x7F), ints(0, 0xD7FF)))
def each_character_is_preserved(java: Java, code: int) -> None:
    check_java(java, chr(code))
    preserve_if(True, both_ways(java, java[ESCAPE_UTILS].escapeJavaScript, chr(code)))


@harness(text=nullable(TEXTS), examples=[(FAILING_TEST,), ("</script>",), (None,)])
def javascript_and_nulls_are_preserved(java: Java, text: str | None) -> None:
    utils = java[ESCAPE_UTILS]
    preserve_if(True, both_ways(java, utils.escapeJavaScript, text))
    preserve_if(text is None, lambda: both_ways(java, utils.escapeJava, text))
    preserve_if(True, attempt(utils.escapeJava, None, text), attempt(utils.escapeJavaScript, None, text))
