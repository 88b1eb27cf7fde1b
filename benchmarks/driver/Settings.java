package driver;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What the runner asks for, as system properties: the arguments belong to Jazzer. */
final class Settings {
    static final String HARNESS = text("harness");
    static final String CLASSPATH = text("classpath");
    /** Options for javac, separated by spaces. */
    static final String JAVAC = text("javac");
    /** A file that lists one folder for each patch. */
    static final Path PATCHES = Path.of(text("patches"));
    /** Whether those folders hold class files, and not sources. */
    static final boolean COMPILED = Boolean.parseBoolean(text("compiled"));
    static final boolean INSTRUMENT_PATCHES = Boolean.parseBoolean(text("instrumentPatches"));
    static final double BUDGET_SECONDS = Double.parseDouble(text("budget"));
    static final long RUNS = Long.parseLong(text("runs"));
    static final long SEED = Long.parseLong(text("seed"));
    static final Path RESULTS = Path.of(text("results"));

    static List<Path> classpath() {
        List<Path> entries = new ArrayList<>();
        for (String entry : CLASSPATH.split(File.pathSeparator)) {
            entries.add(Path.of(entry));
        }
        return entries;
    }

    private static String text(String name) {
        return System.getProperty("driver.".concat(name));
    }
}
