package driver;

import java.lang.management.ManagementFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Ends a run that does not end, and leaves the process alive: libFuzzer's own timeout would lose every variant.
 * It needs Thread.stop, and so a JDK before 20. It counts CPU time, so a busy machine rejects nothing.
 */
final class Watchdog extends Thread {
    static final long LEAST_NANOS = 50_000_000;
    private static final long POLL_NANOS = 10_000_000;

    private final Thread watched = Thread.currentThread();
    /** Odd during a run. */
    private final AtomicLong step = new AtomicLong();
    private volatile long allowance = LEAST_NANOS;

    Watchdog() {
        setDaemon(true);
    }

    void allow(long nanos) {
        allowance = nanos;
    }

    /** Throws ThreadDeath if the allowance runs out. */
    Object output(Harness<Object> harness, Object input) throws Exception {
        long before = step.getPlain();
        step.setRelease(before + 1);
        try {
            return harness.output(input);
        } finally {
            step.setRelease(before + 2);
        }
    }

    @Override
    @SuppressWarnings({"deprecation", "removal"})
    public void run() {
        long seen = 0;
        long since = -1;
        while (true) {
            LockSupport.parkNanos(POLL_NANOS);
            long now = step.get();
            if (now != seen || now % 2 == 0 || isLoading()) {
                seen = now;
                since = -1;
            } else if (since < 0) {
                since = cpuTime();
            } else if (cpuTime() - since > allowance && step.get() == now) {
                watched.stop();
                since = -1;
            }
        }
    }

    private long cpuTime() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(watched.getId());
    }

    /** Instrumenting a class is slow, and a class whose initialiser was stopped can never be used. */
    private boolean isLoading() {
        for (StackTraceElement frame : watched.getStackTrace()) {
            if (frame.getMethodName().equals("<clinit>") || frame.getMethodName().equals("loadClass")) {
                return true;
            }
        }
        return false;
    }
}
