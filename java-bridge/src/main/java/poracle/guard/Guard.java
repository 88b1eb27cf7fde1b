package poracle.guard;

import poracle.runtime.Fuel;
import poracle.runtime.Realm;
import poracle.runtime.Threads;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjIntConsumer;

/** Decides what the subject's code may do outside the JVM. What it may not is recorded in its realm, and throws. */
public final class Guard implements ObjIntConsumer<Object[]> {
    private static final Act[] ACTS = Act.values();
    private static final int LONGEST_ATTEMPT = 240;
    private static final List<Class<?>> HOOKED = new ArrayList<>();

    private static Instrumentation instrumentation;
    static boolean inWorker;

    private Guard() {}

    /** In a worker. */
    public static void premain(String options, Instrumentation given) {
        agentmain(options, given);
        inWorker = true;
    }

    /** In the toolchain. */
    public static void agentmain(String options, Instrumentation given) {
        instrumentation = given;
        Set<Module> bridge = Set.of(Guard.class.getModule());
        given.redefineModule(Object.class.getModule(), Set.of(), Map.of(),
                Map.of("jdk.internal.misc", bridge, "java.io", bridge), Set.of(), Map.of());
    }

    /** Once for each JVM, before any of the subject's code runs. */
    public static void install() throws IOException, ReflectiveOperationException {
        Class<?> gate = MethodHandles.privateLookupIn(Class.forName("jdk.internal.misc.VM"), MethodHandles.lookup())
                .defineClass(Weaver.gate());
        gate.getField(Weaver.FIELD).set(null, new Guard());
        // Loading a class may open a file, so what the hooks always need is loaded before they are in place.
        Scratch.lend(null);
        Realm.acting();
        List<ClassDefinition> definitions = new ArrayList<>();
        for (Map.Entry<String, byte[]> woven : Weaver.weave().entrySet()) {
            Class<?> type = Class.forName(woven.getKey().replace('/', '.'), false, null);
            HOOKED.add(type);
            definitions.add(new ClassDefinition(type, woven.getValue()));
        }
        redefine(definitions);
    }

    /**
     * A class-data archive leaves out redefined classes, and JDK 17 crashes on an archived lambda whose outermost class
     * was left out. So the hooked classes' nested ones are redefined too, as they are.
     */
    public static void prepareForArchive() throws IOException, ClassNotFoundException {
        List<ClassDefinition> definitions = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (type.getClassLoader() == null && instrumentation.isModifiableClass(type) && !HOOKED.contains(type)
                    && HOOKED.contains(type.getNestHost())) {
                definitions.add(new ClassDefinition(type, Weaver.classFile(type.getName().replace('.', '/'))));
            }
        }
        redefine(definitions);
    }

    private static void redefine(List<ClassDefinition> definitions) throws ClassNotFoundException {
        try {
            instrumentation.redefineClasses(definitions.toArray(new ClassDefinition[0]));
        } catch (UnmodifiableClassException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void accept(Object[] call, int ordinal) {
        Act act = ACTS[ordinal];
        if (act == Act.START_THREAD) {
            Threads.starting((Thread) call[0]);
            return;
        }
        Realm realm = Scratch.onlyReads(act, call) ? null : Realm.acting();
        if (realm == null) {
            return;
        }
        if (act == Act.EXIT) {
            Fuel.exit(realm);
        }
        String attempt = attempt(act, call, realm);
        if (attempt != null) {
            refuse(act.kind, attempt.substring(0, Math.min(attempt.length(), LONGEST_ATTEMPT)), realm);
        }
    }

    /** What is being tried, or null if it is permitted. */
    private static String attempt(Act act, Object[] call, Realm realm) {
        if (act.kind == Act.Kind.FILES) {
            return Scratch.attempt(act, call, realm);
        }
        if (act.kind == Act.Kind.SOCKETS) {
            return Network.attempt(act, call, realm);
        }
        if (act == Act.SET_SECURITY_MANAGER) {
            return realm.isInPatchedClass() ? "set the security manager" : null;
        }
        // JDK 24 and later also ask before they load a library, which has a hook of its own, and when they bind a method
        // of one that is loaded, such as JPype's for callbacks. The owner is then the caller.
        if (act == Act.CALL_NATIVE && call.length > 2 && (call[2] == System.class || call[2] == Runtime.class || call[2] == call[1])) {
            return null;
        }
        if (act.kind == Act.Kind.NATIVE) {
            ClassLoader caller = call[1] == null ? realm : ((Class<?>) call[1]).getClassLoader();
            String what = act == Act.LOAD_LIBRARY ? "load the native library " + call[2] : "call native code";
            return caller == null || caller == ClassLoader.getPlatformClassLoader() ? null : what;
        }
        return act == Act.START_PROCESS ? "start the process " + ((String[]) call[1])[0] : "end a process";
    }

    private static void refuse(Act.Kind kind, String attempt, Realm realm) {
        boolean initialising = false;
        boolean inSubject = false;
        for (StackWalker.StackFrame frame : Realm.stack()) {
            inSubject |= frame.getDeclaringClass().getClassLoader() instanceof Realm;
            if (!inSubject && isHousekeeping(kind, frame)) {
                return;
            }
            initialising |= frame.getMethodName().equals("<clinit>");
        }
        realm.recordAttempt((kind == null ? "" : kind.word) + "\t" + attempt, initialising);
        if (inWorker) {
            Deadline.start(realm, attempt);
        }
        throw new SecurityException("Poracle's guard stopped an attempt to " + attempt);
    }

    /** What the JDK or Mockito does for itself, on terms that its caller does not choose. */
    private static boolean isHousekeeping(Act.Kind kind, StackWalker.StackFrame frame) {
        String method = frame.getClassName() + "." + frame.getMethodName();
        if (kind == Act.Kind.FILES && method.equals("sun.font.FcFontConfiguration.writeFcInfo")) {
            return true;
        }
        if (kind == Act.Kind.SOCKETS) {
            return method.equals("java.net.InetAddress.getLocalHost");
        }
        return method.equals("net.bytebuddy.agent.ByteBuddyAgent.install");
    }
}
