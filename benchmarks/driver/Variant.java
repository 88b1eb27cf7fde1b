package driver;

import java.nio.file.Path;
import java.util.Map;

/** A patch, and what has become of it. */
final class Variant {
    final Path folder;
    /** Null if it does not compile. */
    Map<String, byte[]> classes;
    Harness<Object> harness;
    String verdict;
    long inputsDecided;
    long decidedAtMillis;

    Variant(Path folder) {
        this.folder = folder;
    }

    void decide(String verdict, long inputs) {
        this.verdict = verdict;
        inputsDecided = inputs;
        decidedAtMillis = System.currentTimeMillis();
        classes = null;
        harness = null;
    }

    String row() {
        return String.join("\t", verdict, Long.toString(inputsDecided), Long.toString(decidedAtMillis));
    }
}
