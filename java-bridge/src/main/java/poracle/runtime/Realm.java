package poracle.runtime;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;

/** One loaded copy of a version, with its own share of what the JVM would otherwise keep for all. */
public abstract class Realm extends ClassLoader {
    private static final int MOST_ATTEMPTS = 16;

    /** What the guard stopped in the latest run and since. */
    private final Set<String> attempts = new LinkedHashSet<>();
    private boolean spoiled;
    volatile boolean stopped;
    volatile boolean closed;
    Properties properties;
    final List<Thread> threads = new ArrayList<>();
    /** Those that have run its code in this run. Both lists are guarded by {@link #threads}. */
    final List<Threads.Helper> admitted = new ArrayList<>();

    /** Null until the realm writes a file. */
    public volatile Belongings belongings;

    /** What is to be out of other realms' sight. */
    public interface Belongings {
        void takeOut();

        void putAway();
    }

    protected Realm(ClassLoader libraries) {
        super(libraries);
    }

    public abstract boolean isOriginal();

    /** Whether the class comes from a file that the patch changes. */
    protected abstract boolean patches(Class<?> type);

    public final boolean isInPatchedClass() {
        for (StackWalker.StackFrame frame : stack()) {
            if (patches(frame.getDeclaringClass())) {
                return true;
            }
        }
        return false;
    }

    /** @param lasting whether every later run is affected too, as after an attempt in a static initialiser */
    public final void recordAttempt(String attempt, boolean lasting) {
        synchronized (attempts) {
            if (attempts.size() < MOST_ATTEMPTS) {
                attempts.add(attempt);
            }
            spoiled |= lasting;
            stopped = true;
        }
    }

    /** Variants in merged classes share a realm, so a run that would leave a thread or a file in it is void. */
    public final void leaveMerged() {
        recordAttempt("\tleave merged classes", false);
    }

    /** What the guard has stopped since the last call. */
    public final List<String> takeAttempts() {
        synchronized (attempts) {
            List<String> taken = new ArrayList<>(attempts);
            if (!spoiled) {
                attempts.clear();
                stopped = false;
            }
            return taken;
        }
    }

    /** This thread's calls, the innermost first. */
    public static List<StackWalker.StackFrame> stack() {
        List<StackWalker.StackFrame> frames = new ArrayList<>();
        // A method reference to a JDK method leaves no frame of its author but a hidden one.
        StackWalker.getInstance(Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES))
                .forEach(new Consumer<StackWalker.StackFrame>() {
                    @Override
                    public void accept(StackWalker.StackFrame frame) {
                        frames.add(frame);
                    }
                });
        return frames;
    }

    /** The realm that this thread is working for, or null if it is working for Poracle. */
    public static Realm acting() {
        Realm running = Run.realm;
        if (Run.thread == null || running != null && Thread.currentThread() == Run.thread) {
            return running;
        }
        for (StackWalker.StackFrame frame : stack()) {
            if (frame.getDeclaringClass().getClassLoader() instanceof Realm) {
                return (Realm) frame.getDeclaringClass().getClassLoader();
            }
        }
        return Threads.starter();
    }
}
