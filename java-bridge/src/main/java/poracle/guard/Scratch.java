package poracle.guard;

import poracle.runtime.Realm;
import poracle.runtime.Run;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** Keeps writing and deleting within the JVM's working and temporary folders. */
public final class Scratch {
    private static final int WRITE_ONLY_OR_READ_WRITE = 3;
    private static final int RANDOM_READ_WRITE = 2;
    private static final int MOST_LINKS = 40;
    private static final Path NOWHERE = Path.of("/dev/null");
    static final Path WORK = real(Path.of(""), true);
    static final Path TEMPORARY = real(Path.of(System.getProperty("java.io.tmpdir")), true);

    private static volatile Path lent;
    private static volatile boolean written;

    private Scratch() {}

    /** Opens one more folder to writing, or none. */
    public static void lend(String folder) {
        lent = folder == null ? null : real(Path.of(folder), true);
    }

    /** Whether the folders may have changed since the last call. */
    public static boolean takeWritten() {
        boolean was = written || Act.Kind.FILES.isAllowed();
        written = false;
        return was;
    }

    static boolean onlyReads(Act act, Object[] call) {
        if (act == Act.OPEN_RANDOM) {
            return ((int) call[2] & RANDOM_READ_WRITE) == 0;
        }
        return (act == Act.OPEN || act == Act.OPEN_AT) && ((int) call[call.length - 2] & WRITE_ONLY_OR_READ_WRITE) == 0;
    }

    /** What is being tried outside, or null. */
    static String attempt(Act act, Object[] call, Realm realm) {
        String verb = act == Act.DELETE || act == Act.DELETE_AT ? "delete "
                : act == Act.RENAME || act == Act.RENAME_AT ? "move a file from or to " : "write to ";
        boolean relative = act == Act.OPEN_AT || act == Act.DELETE_AT || act == Act.RENAME_AT;
        // Deleting, renaming and creating act on a link, and not on where it leads.
        boolean follow = verb.equals("write to ") && act != Act.CREATE;
        for (int i = act == Act.CREATE_IN ? call.length - 1 : 0; i < call.length; i++) {
            Path path = relative && call[i] instanceof byte[] ? within((int) call[i - 1], (byte[]) call[i]) : path(call[i]);
            if (path == null) {
                continue;
            }
            Path real = real(path, follow);
            if (act == Act.CREATE && Files.exists(real, LinkOption.NOFOLLOW_LINKS) || opens(act, call) && real.equals(NOWHERE)) {
                continue;
            }
            Path folder = act == Act.CREATE_IN ? real : real.getParent();
            if (folder == null || !(folder.startsWith(WORK) || folder.startsWith(TEMPORARY) || lent != null && folder.startsWith(lent))) {
                return verb + real;
            }
            if (Run.slot != 0) {
                realm.leaveMerged();
                return verb + real;
            }
            written = true;
            Footprint.add(realm, real);
        }
        return null;
    }

    private static boolean opens(Act act, Object[] call) {
        return act == Act.OPEN || act == Act.OPEN_RANDOM || call[0] instanceof FileOutputStream;
    }

    private static Path path(Object argument) {
        if (argument instanceof File || argument instanceof String) {
            String name = argument instanceof File ? ((File) argument).getPath() : (String) argument;
            // As java.io spells what cannot be encoded. It refuses a NUL itself.
            return Path.of(new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).replace('\0', '?'));
        }
        return argument instanceof Path ? (Path) argument : null;
    }

    /** A name in an open folder. Where there is no /proc, that is outside. */
    private static Path within(int descriptor, byte[] name) {
        return Path.of("/proc/self/fd/" + descriptor).resolve(new String(name, StandardCharsets.UTF_8));
    }

    /** Where the system will take a path that need not exist. */
    private static Path real(Path given, boolean follow) {
        Path path = given.toAbsolutePath();
        try {
            for (int links = 0; follow && links < MOST_LINKS && Files.isSymbolicLink(path); links++) {
                path = path.resolveSibling(Files.readSymbolicLink(path));
            }
            Path existing = path.getParent();
            while (existing != null && !Files.exists(existing)) {
                existing = existing.getParent();
            }
            return existing == null ? path
                    : existing.toRealPath().resolve(path.subpath(existing.getNameCount(), path.getNameCount())).normalize();
        } catch (IOException e) {
            return path.getRoot();
        }
    }
}
