package harnesses;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import driver.Harness;
import org.apache.commons.lang.math.NumberUtils;

/** The twin of Lang58.py. */
public final class Lang58 implements Harness<String> {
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

    public boolean holds(String text, Object output) {
        return !(text.length() == 2 && Character.isDigit(text.charAt(0)) && "lL".indexOf(text.charAt(1)) >= 0);
    }
}
