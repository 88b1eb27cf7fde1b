package lesson;

public final class Digits {
    private Digits() {}

    /**
     * Reads a whole number, just as {@link Short#parseShort(String, int)} does.
     *
     * @param radix from 2 to 36
     * @throws NumberFormatException if the text is not a number in that radix, or the number is not a short
     */
    public static short parse(String text, int radix) {
        boolean negative = text.startsWith("-");
        int start = negative || text.startsWith("+") ? 1 : 0;
        if (start == text.length()) {
            throw new NumberFormatException("no digits");
        }
        int value = 0;
        for (int i = start; i < text.length(); i++) {
            int digit = Character.digit(text.charAt(i), radix);
            value = value * radix + digit;
            if (digit < 0 || value > Short.MAX_VALUE) {
                throw new NumberFormatException(text);
            }
        }
        return (short) (negative ? -value : value);
    }
}
