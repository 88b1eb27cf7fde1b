package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import org.apache.commons.lang.NumberUtils;

/** The twin of Lang44.py. */
public final class Lang44 implements Harness<String> {
    private static final char[] ALPHABET = "0159-+.eElLfFdDx".toCharArray();

    public String draw(FuzzedDataProvider data) {
        char[] text = new char[data.consumeInt(0, 7)];
        for (int i = 0; i < text.length; i++) {
            text[i] = data.pickValue(ALPHABET);
        }
        return new String(text);
    }

    public Object output(String text) {
        try {
            Number number = NumberUtils.createNumber(text);
            return number == null ? "null" : number.getClass().getName() + " " + number;
        } catch (NumberFormatException refusal) {
            return "refused";
        }
    }
}
