"""The smallest short, -32768, is refused as too large.

Reference implementation: the JDK's Short.parseShort does the same job. Where the original agrees with it, a fix must
keep the result, and elsewhere a fix must come to agree with it.
"""

from poracle_py import Java, attempt, expect, harness, ints, one_of, preserve_if, strings, threw

RADIXES = one_of(10, 16, 2, ints(2, 36))


def compare(java: Java, text: str, radix: int) -> None:
    found = attempt(java["lesson.Digits"].parse, text, radix)
    wanted = attempt(java["java.lang.Short"].parseShort, text, radix)
    agree = threw(found, type(wanted)) if threw(wanted) else found == wanted
    preserve_if(agree, found)
    expect(agree, "the result is that of Short.parseShort")


@harness(text=strings("0179afz-+ ", max_size=6), radix=RADIXES)
def any_text_is_read_as_the_jdk_reads_it(java: Java, text: str, radix: int) -> None:
    compare(java, text, radix)


@harness(sign=one_of("", "-", "+", "-0"), size=ints(32765, 32771), radix=RADIXES, examples=[("-", 32768, 10)])
def the_limits_are_those_of_the_jdk(java: Java, sign: str, size: int, radix: int) -> None:
    compare(java, sign + java["java.lang.Integer"].toString(size, radix), radix)
