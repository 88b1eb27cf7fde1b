package poracle.guard;

import poracle.runtime.Realm;
import poracle.runtime.Run;
import poracle.runtime.Threads;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The files that one realm makes. They are bounded in size, and in a worker are there only during its own runs. */
final class Footprint implements Realm.Belongings {
    private static final long MOST_BYTES = 256 << 20;
    private static final int BYTES_PER_ENTRY = 512;
    private static final long POLL_MILLIS = 20;
    /** A file's time may lag the clock by a tick. */
    private static final long CLOCK_SLACK_MILLIS = 20;

    private static int shelfCount;
    private static boolean watched;

    private final long since = System.currentTimeMillis() - CLOCK_SLACK_MILLIS;
    /** Directly in the working folder. */
    private final Set<String> names = ConcurrentHashMap.newKeySet();
    /** Where they wait between runs. */
    private File shelf;

    private Footprint() {}

    /** Notes that the realm is about to change this path in its scratch folders. */
    static synchronized void add(Realm realm, Path path) {
        if (realm.belongings == null) {
            realm.belongings = new Footprint();
        }
        if (path.startsWith(Scratch.WORK) && !path.equals(Scratch.WORK)) {
            Path top = Scratch.WORK.resolve(path.getName(Scratch.WORK.getNameCount()));
            if (top.equals(Scratch.TEMPORARY) || !Files.exists(top)) {
                ((Footprint) realm.belongings).names.add(top.getFileName().toString());
            }
        }
        if (!watched) {
            watched = true;
            Threads.startService(Footprint::watch);
        }
    }

    @Override
    public void putAway() {
        // The toolchain's folders are restored from outside.
        if (!Guard.inWorker) {
            return;
        }
        if (shelf == null) {
            shelf = Scratch.WORK.resolveSibling("shelf-" + shelfCount++).toFile();
            shelf.mkdir();
        }
        for (String name : names) {
            if (!new File(name).renameTo(new File(shelf, name))) {
                names.remove(name);
            }
        }
        Scratch.TEMPORARY.toFile().mkdir();
    }

    @Override
    public void takeOut() {
        if (shelf != null) {
            for (String name : names) {
                new File(shelf, name).renameTo(new File(name));
            }
        }
    }

    /** Writing to an open file passes no hook, and JDK code pays no fuel, so sizes are watched from outside. */
    private static void watch() {
        while (true) {
            long started = System.currentTimeMillis();
            Realm realm = Run.running();
            if (realm != null && realm.belongings != null) {
                ((Footprint) realm.belongings).bound(realm);
            }
            Threads.pause(POLL_MILLIS + Math.max(0, System.currentTimeMillis() - started));
        }
    }

    private void bound(Realm realm) {
        List<File> files = new ArrayList<>();
        long bytes = measure(Scratch.WORK.toFile(), files);
        if (!Scratch.TEMPORARY.startsWith(Scratch.WORK)) {
            bytes += measure(Scratch.TEMPORARY.toFile(), files);
        }
        if (bytes <= MOST_BYTES || Run.running() != realm) {
            return;
        }
        realm.recordAttempt(Act.Kind.FILES.word + "\twrite more than " + (MOST_BYTES >> 20) + " MiB", true);
        Run.abort(realm);
        for (File file : files) {
            try (RandomAccessFile opened = new RandomAccessFile(file, "rw")) {
                opened.setLength(0);
            } catch (IOException e) {
                // It has gone already.
            }
        }
    }

    private long measure(File folder, List<File> files) {
        long bytes = 0;
        File[] entries = folder.listFiles();
        for (File entry : entries == null ? new File[0] : entries) {
            if (Files.isSymbolicLink(entry.toPath())) {
                continue;
            }
            if (entry.isDirectory()) {
                bytes += BYTES_PER_ENTRY + measure(entry, files);
            } else if (entry.lastModified() >= since) {
                bytes += BYTES_PER_ENTRY + entry.length();
                files.add(entry);
            }
        }
        return bytes;
    }
}
