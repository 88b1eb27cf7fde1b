"""toBoolean falls through from three letters to four, and reads past the end of "tru".

Reference implementation: by the Javadoc, "true", "on" and "yes" in any case are true and all other text is false.
The original is right wherever it does not throw. The text is ASCII, so that case has only one meaning.
"""

from poracle_py import Java, attempt, expect, harness, java_helper, nullable, one_of, preserve_if, strings, threw

CALLER = java_helper("""
public class Caller {
    // The method takes a shortcut for a literal, and text from Python is never one.
    public static boolean toBoolean(String text, boolean literal) {
        return org.apache.commons.lang.BooleanUtils.toBoolean(literal && text != null ? text.intern() : text);
    }
}
""")

NEAR_MISSES = one_of(
    strings(regex="[tTx][rRx][uUx][eEx]?x?"),
    strings(regex="[yYtTx][eEx][sSx]?x?"),
    strings(regex="[oOx][nNx]?x?"),
    strings("trueonysfalTRUEONYS ", max_size=6),
    strings(regex="[ -~]{0,6}"),
)


@harness(text=nullable(NEAR_MISSES), literal=one_of(False, True), examples=[("tru", False), ("true", True)])
def only_three_words_are_true(java: Java, text: str | None, literal: bool) -> None:
    result = attempt(java[CALLER].toBoolean, text, literal)
    preserve_if(not threw(result), result)
    meaning = (text or "").lower() in ("true", "on", "yes")
    expect(not threw(result) and result == meaning, f"the text means {meaning}")
