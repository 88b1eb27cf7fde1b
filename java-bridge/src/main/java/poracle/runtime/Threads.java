package poracle.runtime;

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
    private static final long POLL_MILLIS = 200;
    private static final long PARTING_MILLIS = 50;

    private static final Map<Thread, Realm> STARTERS = Collections.synchronizedMap(new WeakHashMap<>());
    private static final ThreadLocal<Helper> HELPER = new ThreadLocal<>();
    /** Changes whenever a run begins or ends. */
    private static volatile long epoch;
    private static volatile long countedIn = -1;

    private Threads() {}

    /** A thread other than the one that runs the harness or the test. */
    static final class Helper {
        long admittedIn = -1;
        long owed;
        int initialisers;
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

    /** Called before any thread starts. */
    public static void starting(Thread thread) {
        ThreadGroup group = thread.getThreadGroup();
        // The JDK's own services, such as Java 2D's disposer, are in the root group.
        Realm realm = group == null || group.getParent() == null ? null : Realm.acting();
        if (realm == null) {
            return;
        }
        Fuel.share();
        if (Run.slot != 0) {
            refuseMerged(realm);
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
                realm.recordAttempt("threads\tkeep more than " + most + " threads running", true);
                throw Fuel.STOP;
            }
            realm.threads.add(thread);
        }
    }

    /** In merged classes a thread would go on under other variants' slots, so the run is void. */
    private static void refuseMerged(Realm realm) {
        realm.recordAttempt("threads\tuse a thread in merged classes", false);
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

    static void turnTo(Realm realm) {
        epoch++;
        if (realm != null) {
            wake(realm);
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
            helper.admittedIn = admit(Realm.acting());
            helper.owed = 0;
        }
        if (helper.initialisers == 0 && (helper.owed += units) >= BATCH) {
            Fuel.chargeHelper(helper.owed);
            helper.owed = 0;
        }
    }

    /** Waits for a run of the realm, and returns that run's epoch. */
    private static long admit(Realm realm) {
        boolean interrupted = false;
        long stuckIn = -1;
        synchronized (realm.threads) {
            while (!realm.closed) {
                long now = epoch;
                if (Run.realm == realm && Run.slot != 0) {
                    refuseMerged(realm);
                    break;
                }
                if (Run.realm == realm) {
                    if (interrupted) {
                        Thread.currentThread().interrupt();
                    }
                    return now;
                }
                // Others need a thread that is not the realm's own, and may need a lock that this one has.
                Thread.State runner = Run.thread.getState();
                boolean stuck = Run.realm != null && (runner == Thread.State.BLOCKED || runner == Thread.State.WAITING);
                if (!realm.threads.contains(Thread.currentThread()) || stuck && stuckIn == now) {
                    break;
                }
                stuckIn = stuck ? now : -1;
                try {
                    realm.threads.wait(POLL_MILLIS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        throw Fuel.STOP;
    }
}
