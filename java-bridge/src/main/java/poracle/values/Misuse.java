package poracle.values;

/** A harness asked for something that cannot be done. It is never evidence about a patch. */
public final class Misuse extends Error {
    private static final long serialVersionUID = 1L;

    Misuse(String message) {
        super(message);
    }
}
