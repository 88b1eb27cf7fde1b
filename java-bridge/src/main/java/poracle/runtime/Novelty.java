package poracle.runtime;

import java.nio.ByteBuffer;

/** Reads and clears {@link Trace#FEATURES} for the portable engine, as libFuzzer does for atheris. */
public final class Novelty {
    private static final ByteBuffer FEATURES = Trace.FEATURES;
    /** For each feature, a bit for each power of two that its count has been near. */
    private static final byte[] SEEN = new byte[FEATURES.capacity()];

    private Novelty() {}

    /** Whether the last input gave a feature, or a count of one, that no input had given. */
    public static boolean harvest() {
        boolean novel = false;
        for (int word = 0; word < SEEN.length; word += Long.BYTES) {
            if (FEATURES.getLong(word) == 0) {
                continue;
            }
            for (int i = word; i < word + Long.BYTES; i++) {
                byte bucket = (byte) Integer.highestOneBit(Byte.toUnsignedInt(FEATURES.get(i)));
                novel |= (bucket & ~SEEN[i]) != 0;
                SEEN[i] |= bucket;
            }
            FEATURES.putLong(word, 0);
        }
        return novel;
    }
}
