package poracle.runtime;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * The threads that a version starts. One runs the version's code only during that version's runs, and pays their
 * fuel. In between it is held and not ended, since it may belong to a pool that the next run needs.
 */
public final class Threads {
    private static final int MOST_LEFT_OVER = 128;
    private static final int MOST_AT_ONCE = 2048;
    private static final int BATCH = 1024;
    private static final long POLL_MILLIS = 100;
    private static final long QUICK_SETTLING_NANOS = 200_000;
    private static final long MOST_SETTLING_NANOS = 500_000_000;
    private static final long PARTING_MILLIS = 50;

    private static final Map<Thread, Realm> STARTERS = Collections.synchronizedMap(new WeakHashMap<>());
    private static final ThreadLocal<Helper> HELPER = new ThreadLocal<>();
    /** Changes whenever a run begins or ends. */
    private static volatile long epoch;
    private static volatile long countedIn = -1;

    private Threads() {}

    /** A thread other than the one that runs the harness or the test. */
    static final class Helper {
        final Thread thread = Thread.currentThread();
        volatile long admittedIn = -1;
        long owed;
        int initialisers;

        boolean isAtWork() {
            Thread.State state = thread.getState();
            return admittedIn >= 0 && (state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED);
        }

        /** A thread that waits for a socket counts as runnable. */
        boolean isInNativeCall() {
            StackTraceElement[] stack = thread.getStackTrace();
            return stack.length > 0 && stack[0].isNativeMethod();
        }
    }

    static Helper helper() {
        if (HELPER.get() == null) {
            HELPER.set(new Helper());
        }
        return HELPER.get();
    }

    static Realm starter() {
        return STARTERS.get(Thread.currentThread());
    }

    /** Starts a thread of Poracle's own. */
    public static void startService(Runnable service) {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread thread = new Thread(root, service, "poracle");
        thread.setDaemon(true);
        thread.start();
    }

    /** Sleeps in a service, which only the subject would interrupt. */
    public static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            pause(millis);
        }
    }

    /** Called before any thread starts. */
    public static void starting(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        // Services, Poracle's and the JDK's own such as Java 2D's disposer, are in the root group.
        Realm realm = group == null || group.getParent() == null ? null : Realm.acting();
        if (realm == null) {
            return;
        }
        Fuel.share();
        if (Run.slot != 0) {
            realm.leaveMerged();
        }
        STARTERS.put(thread, realm);
        if (thread instanceof ForkJoinWorkerThread && ((ForkJoinWorkerThread) thread).getPool() == ForkJoinPool.commonPool()) {
            return;
        }
        synchronized (realm.threads) {
            int most = countedIn == epoch ? MOST_AT_ONCE : MOST_LEFT_OVER;
            countedIn = epoch;
            if (realm.threads.size() >= most && alive(realm).size() >= most) {
                realm.closed = true;
                realm.recordAttempt("\tkeep more than " + most + " threads running", true);
                throw Fuel.STOP;
            }
            realm.threads.add(thread);
        }
    }

    private static List<Thread> alive(Realm realm) {
        synchronized (realm.threads) {
            for (Thread thread : new ArrayList<>(realm.threads)) {
                if (!thread.isAlive()) {
                    realm.threads.remove(thread);
                }
            }
            return new ArrayList<>(realm.threads);
        }
    }

    /** Ends a realm's threads at their next payment, and returns the number of those that have not got there. */
    public static int close(Realm realm) throws InterruptedException {
        realm.closed = true;
        wake(realm);
        long deadline = System.nanoTime() / 1_000_000 + PARTING_MILLIS;
        for (Thread thread : alive(realm)) {
            thread.join(Math.max(1, deadline - System.nanoTime() / 1_000_000));
        }
        return alive(realm).size();
    }

    static void begin(Realm realm) {
        epoch++;
        wake(realm);
    }

    /** Waits for threads that are between two payments, which could otherwise act in the next realm's run. */
    static void end(Realm realm) {
        List<Helper> admitted;
        synchronized (realm.threads) {
            epoch++;
            admitted = new ArrayList<>(realm.admitted);
            realm.admitted.clear();
        }
        long started = System.nanoTime();
        for (Helper helper : admitted) {
            while (helper.isAtWork() && System.nanoTime() - started < MOST_SETTLING_NANOS) {
                if (System.nanoTime() - started > QUICK_SETTLING_NANOS && helper.isInNativeCall()) {
                    break;
                }
                Thread.yield();
            }
        }
    }

    private static void wake(Realm realm) {
        synchronized (realm.threads) {
            realm.threads.notifyAll();
        }
    }

    static void pay(long units) {
        Helper helper = helper();
        if (helper.admittedIn != epoch) {
            helper.admittedIn = -1;
            helper.owed = 0;
            admit(helper, Realm.acting());
        }
        if (helper.initialisers == 0 && (helper.owed += units) >= BATCH) {
            long owed = helper.owed;
            helper.owed = 0;
            Fuel.chargeHelper(owed);
        }
    }

    /** Waits for a run of the realm. */
    private static void admit(Helper helper, Realm realm) {
        boolean interrupted = false;
        synchronized (realm.threads) {
            while (!realm.closed && Run.realm != realm && realm.threads.contains(helper.thread)) {
                if (holdsUpTheRun(realm)) {
                    realm.closed = true;
                    realm.recordAttempt("\tkeep a lock that other patches need", true);
                    break;
                }
                try {
                    realm.threads.wait(POLL_MILLIS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
            // A thread that is not the realm's own, such as the common pool's, is not held but freed for others.
            if (realm.closed || Run.realm != realm) {
                throw Fuel.STOP;
            }
            if (Run.slot != 0) {
                realm.leaveMerged();
                throw Fuel.STOP;
            }
            helper.admittedIn = epoch;
            realm.admitted.add(helper);
        }
        if (interrupted) {
            helper.thread.interrupt();
        }
    }

    private static boolean holdsUpTheRun(Realm realm) {
        Thread runner = Run.thread;
        if (Run.realm == null || runner.getState() != Thread.State.BLOCKED && runner.getState() != Thread.State.WAITING) {
            return false;
        }
        ThreadInfo waiting = ManagementFactory.getThreadMXBean().getThreadInfo(runner.getId());
        // The runner also takes the lock of the list, briefly, to wake this thread.
        return waiting != null && waiting.getLockOwnerId() == Thread.currentThread().getId()
                && waiting.getLockInfo().getIdentityHashCode() != System.identityHashCode(realm.threads);
    }
}
