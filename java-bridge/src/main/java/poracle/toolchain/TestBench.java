package poracle.toolchain;

import poracle.guard.Network;
import poracle.guard.Scratch;
import poracle.loading.Instrumenter;
import poracle.loading.Program;
import poracle.loading.Version;
import poracle.runtime.Fuel;
import poracle.runtime.Realm;
import poracle.runtime.Run;
import poracle.runtime.Threads;
import poracle.runtime.Trace;
import poracle.values.Json;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** Runs a subject's tests on its versions, one at a time. */
public final class TestBench {
    private static final long STACK_BYTES = 16 << 20;
    private static final int LONGEST_MESSAGE = 300;
    private static final int MOST_CAUSES = 8;

    private final Program program;
    private final String classes;
    private final boolean assertions;
    private final Map<String, Object> runners = new ConcurrentHashMap<>();

    TestBench(String[] folders, String[] libraries, boolean assertions) {
        program = new Program(folders, libraries, false);
        classes = folders[0];
        this.assertions = assertions;
    }

    /**
     * Runs a class or a {@code Class::method} on freshly loaded classes.
     *
     * @param overlay empty for the original, which is then traced
     * @param fuel negative for no limit. Of a variant, only the classes that it changes pay.
     * @param mayListen whether the original has been seen to open a server socket
     * @return JSON: how it ended, each test's failure or null, the traced methods that ran, and what it left behind
     */
    public synchronized String run(String overlay, String removed, String selector, long timeoutMillis, long fuel,
            boolean mayListen) throws InterruptedException {
        Instrumenter instrumenter = new Instrumenter(overlay.isEmpty());
        Version version = new Version(program, overlay.isEmpty() ? null : overlay, Toolchain.lines(removed), instrumenter);
        Network.setOriginalListens(mayListen);
        Realm loader = version.newLoader();
        loader.setDefaultAssertionStatus(assertions);
        Map<String, Object> tests = Collections.synchronizedMap(new LinkedHashMap<>());
        long[] ending = new long[1];
        Thread thread = new Thread(null, () -> {
            Run.begin(loader, 0, fuel < 0 ? Fuel.UNLIMITED : fuel);
            for (Map.Entry<String, Throwable> test : results(loader, selector).entrySet()) {
                tests.put(test.getKey(), describe(test.getValue()));
            }
            ending[0] = Run.end();
        }, "main", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        thread.join(timeoutMillis);
        if (thread.isAlive()) {
            return Json.write(Map.of("ending", "timeout", "attempts", loader.takeAttempts()));
        }
        Trace.publish(0, false);
        Network.close(loader);
        int threads = Threads.close(loader);
        String end = ending[0] == Run.EXITED ? "exit" : ending[0] == Run.OUT_OF_FUEL ? "fuel" : "done";
        return Json.write(Map.of("ending", end, "tests", tests, "fuel", Math.max(ending[0], 0),
                "methods", instrumenter.enteredMethods(), "attempts", loader.takeAttempts(), "threads", threads,
                "listens", Network.originalListens(), "wrote", Scratch.takeWritten()));
    }

    private Map<String, Throwable> results(ClassLoader loader, String selector) {
        String[] parts = selector.split("::", 2);
        try {
            Class<?> type = Class.forName(parts[0], false, loader);
            String method = parts.length > 1 ? parts[1] : null;
            if (loader.getResource("org/junit/platform/launcher/Launcher.class") != null) {
                Map<String, Throwable> results = runner(loader, "PlatformRunner").apply(type, method);
                if (!results.isEmpty()) {
                    return results;
                }
            }
            return runner(loader, "VintageRunner").apply(type, method);
        } catch (Throwable e) {
            return Map.of(selector, e);
        }
    }

    /** A runner must see the same JUnit as the tests, so it is loaded with the libraries. */
    @SuppressWarnings("unchecked")
    private BiFunction<Class<?>, String, Map<String, Throwable>> runner(ClassLoader loader, String name)
            throws ReflectiveOperationException {
        if (!runners.containsKey(name)) {
            runners.put(name, loader.getParent().loadClass("poracle.junit." + name).getConstructor().newInstance());
        }
        return (BiFunction<Class<?>, String, Map<String, Throwable>>) runners.get(name);
    }

    private static Object describe(Throwable failure) {
        if (failure == null) {
            return null;
        }
        List<String> types = new ArrayList<>();
        Throwable cause = failure;
        for (int i = 0; cause != null && i < MOST_CAUSES; i++, cause = cause.getCause()) {
            for (Class<?> type = cause.getClass(); type != Throwable.class; type = type.getSuperclass()) {
                types.add(type.getName());
            }
        }
        String message;
        try {
            message = failure.toString();
        } catch (Throwable e) {
            message = failure.getClass().getName();
        }
        return Map.of("types", types, "message", message.substring(0, Math.min(message.length(), LONGEST_MESSAGE)));
    }

    /** Runs one of the subject's own programs, which may write among its classes, and returns its failure or an empty string. */
    public synchronized String runMain(String mainClass, List<String> arguments, Map<String, String> properties) {
        Realm loader = new Version(program, null, new String[0], new Instrumenter(false)).newLoader();
        Scratch.lend(classes);
        properties.forEach(System::setProperty);
        Run.begin(loader, 0, Fuel.UNLIMITED);
        try {
            loader.loadClass(mainClass).getMethod("main", String[].class).invoke(null, (Object) arguments.toArray(new String[0]));
            return "";
        } catch (ReflectiveOperationException | LinkageError e) {
            return Fuel.exited() ? "" : String.valueOf(e.getCause() == null ? e : e.getCause());
        } finally {
            Run.end();
            Scratch.lend(null);
            properties.keySet().forEach(System::clearProperty);
        }
    }
}
