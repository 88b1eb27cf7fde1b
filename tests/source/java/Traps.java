import java.util.*;
import java.util.function.*;

/** Each method holds something that a careless rewrite would break. Running it prints all that they do. */
public class Traps {
    enum Colour { RED, GREEN, BLUE }
    record Point(int x, int y) { Point(int x, int y) { this.x = x; this.y = y + x; } }
    static class Base { int hidden = 7; int get() { return 0; } }

    static final boolean ALWAYS = true;
    static final int TWO = 2;
    static final StringBuilder log = new StringBuilder();
    static int step = 1, var1 = 5, selector1 = 6, total;

    static int say(int value) { log.append(value).append(' '); return value; }
    static boolean isOdd(int value) { return say(value) % 2 != 0; }
    @SuppressWarnings("unchecked") static <T> T any(Object value) { return (T) value; }

    static int shadowing(int n) {
        int before = total + var1;
        int total = n + 1; // é → ☃
        Traps.total = total;
        { int step = 3; total += step; }
        return total + step + before + new Point(n, 1).y();
    }

    static int inherited(int n) {
        int hidden = n, seen = n * 2;
        boolean big = n > 2;
        IntUnaryOperator twice = m -> big ? m + seen : m;
        return new Base() { int get() { int own = hidden; return own + seen; } }.get() + twice.applyAsInt(hidden);
    }

    static int namesThatAreNotVariables(int say) {
        int length = 2, RED = 9, outer = 1;
        int[] array = new int[length];
        outer: for (Colour colour : Colour.values()) {
            switch (colour) { case RED: say += RED; continue outer; default: say += (length) - outer; }
        }
        IntUnaryOperator reference = Traps::say;
        try (Scanner in = new Scanner("4"); Scanner again = in) { say += again.nextInt(); }
        return say(say) + array.length + reference.applyAsInt(1);
    }

    static int continues(int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) { if (i == 1) continue; sum += i; }
        rows: for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) { if (j > i) continue rows; sum += j; }
        again: for (int i = 0; i < n; ) { i++; switch (i) { case 2: continue again; default: sum++; } }
        for (int i = 0, j = n; i < j; i++, j--) sum += say(j); // a comment
        if (n > 1) for (sum++, n++; n < 4; n++) if (n == 3) sum *= 2; else sum--;
        while (n-- > 0) { if (n == 1) continue; sum++; }
        return sum;
    }

    static int reachability(int n) {
        for (int i = 0; i < n; i++) { say(i); break; }
        for (int i = 0; i < n; i++) { if (n > 3) return 1; else break; }
        for (int i = 0; i < n; i++) { try { say(1); } finally { break; } }
        for (int i = 0; i < n; i++) { switch (n) { case 1: return 2; default: return 3; } }
        for (int i = 0; i < n; i++) { while (ALWAYS) { return 4; } }
        for (int i = 0; i < n; i++) { do { return 5; } while (n > 0); }
        for (int i = 0; i < n; i++) { while (true) { try { break; } finally { return 6; } } }
        for (int i = 0; i < 5; i += step) { int step = 2; say(i + step); }
        for (int i = 0; ; i++) { if (i > n) return i; }
    }

    static int patterns(int n) {
        Object value = n > 1 ? "ab" : 1;
        for (int i = 0; !(value instanceof String text); i++) value = "c";
        if (!(value instanceof CharSequence chars)) return 0; else say(1);
        while (!(value instanceof Integer number)) value = n;
        return number + chars.length();
    }

    static int flags(int n) {
        boolean found = false, all = true, copy, odd = isOdd(n), inferred = any(n > 1), chained;
        Boolean boxed = n == 4 ? null : n > 0;
        double nan = n == 1 ? Double.NaN : n;
        boolean small = nan < 2, unboxed = boxed;
        found |= n > 2;
        all &= !found;
        odd ^= all;
        copy = !odd;
        if (chained = copy) say(1); else if (nan >= 1) say(2); else{ say(3); }
        if (any(small)) say(4); else say(5);
        if (n > 0) { say(6); } else if (n < 0) say(7);
        log.append("" + found + all + odd + inferred + chained + small + unboxed);
        return(found) ? 1 : 0;
    }

    static int switches(int n) {
        int result;
        switch (say(n) + selector1 - 6) {
            case 0: case 'a': result = 1; break;
            default: say(8);
            case 1: { result = 2; break; }
            case TWO | 1: say(9);
            case TWO: if (n == 3) { result = 3; break; }
                for (int i = 0; ; i++) if (i > 1) break;
                result = 4;
        }
        switch (n) { case 1: int shared = 1; result += shared; case 2: shared = 5; result += shared; }
        switch (n) { case 1, 2 -> result++; case 3 -> { if (result > 0) break; result--; } default -> { } }
        if (n > 0) switch (n) { case 1: say(1); } else say(2);
        switch (n) { case 1: while (ALWAYS) return 9; case 2: say(3); }
        return result + switch (n) { case 1 -> 10; default -> { yield 20; } };
    }

    static int nulls(int n) {
        String text = n == 0 ? null : new String(n == 1 ? "a" : "b");
        Colour colour = n == 1 ? null : Colour.values()[n % 3];
        Character letter = n == 2 ? null : (char) (1000 + n);
        switch (text) { case "a": say(1); break; case "b": say(2); }
        switch (colour) { case RED: say(3); case GREEN: say(4); break; default: say(5); }
        switch (letter) { case 1003: return 6; default: return 7; }
    }

    static int order(int n) {
        int seen = 0;
        Integer boxed = n == 1 ? null : n;
        try {
            say(6 / n);
            seen = 1;
            if (n > 4) say(0);
            say(1);
            int unboxed = boxed;
            if (n > 4) say(0);
            say(2);
            int quotient = 6 / (n - 2);
        } catch (RuntimeException e) {
            return seen;
        }
        say(step);
        int step = 4;
        if (n > 4) say(0);
        say(n++);
        int copy = n;
        if (n > 4) say(0);
        int a = n * 2;
        say(total);
        return a + copy + step;
    }

    public static String run() {
        List<IntUnaryOperator> methods = List.of(Traps::shadowing, Traps::inherited, Traps::namesThatAreNotVariables,
            Traps::continues, Traps::reachability, Traps::patterns, Traps::flags, Traps::switches, Traps::nulls,
            Traps::order);
        for (IntUnaryOperator method : methods) {
            for (int n = 0; n < 6; n++) {
                try { say(method.applyAsInt(n)); } catch (RuntimeException e) { log.append(e.getClass()); }
            }
        }
        return log.toString();
    }
}
