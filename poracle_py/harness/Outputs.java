package poracle.draft;

import java.lang.annotation.Annotation;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Runs a generalised test. Its assertions come here, where they are recorded and never throw. */
public final class Outputs {
    private static final int MOST_CHECKS = 200;
    private static final int MOST_ITEMS = 200;
    private static final int MOST_GETTERS = 8;
    private static final int DEPTH = 3;
    private static final Pattern DECIMAL = Pattern.compile("\\d+\\.\\d+(E-?\\d+)?");
    private static final Map<String, Plan> PLANS = new HashMap<>();
    private static final Map<Class<?>, List<Method>> GETTERS = new HashMap<>();

    private static final String NO_EXCEPTION = "no exception";

    private static List<Object[]> checks = new ArrayList<>();

    private Outputs() {}

    /**
     * @return the value, the outcome and the tolerance: of the test's first failure, which says the most if it
     *     differs, then of each check in order, then of the end of the test
     */
    public static Object[] run(Class<?> type, String name, Object[] arguments) throws ReflectiveOperationException {
        String key = type.getName() + "#" + name;
        if (!PLANS.containsKey(key)) {
            PLANS.put(key, new Plan(type, name, arguments.length));
        }
        checks = new ArrayList<>();
        Throwable thrown = PLANS.get(key).run(arguments);
        if (thrown instanceof LinkageError || thrown instanceof OutOfMemoryError) {
            throw (Error) thrown;
        }
        checks.add(ending(thrown));
        checks.add(0, firstFailure());
        return checks.toArray();
    }

    private static Object[] firstFailure() {
        for (Object[] check : checks) {
            // A missing exception is left to its own check, where the other side shows which one it is.
            if ((check[1].equals("fails") && check[0] != NO_EXCEPTION) || check[1].equals("throws")) {
                return check;
            }
        }
        return new Object[] {"no wrong value in the test", "passes", 0.0};
    }

    private static Object[] ending(Throwable thrown) {
        if (thrown instanceof AssertionError) {
            // Numbers in a message have no tolerance.
            String message = DECIMAL.matcher(String.valueOf(thrown.getMessage())).replaceAll("#");
            return new Object[] {message, "fails", 0.0};
        }
        if (thrown != null) {
            return new Object[] {thrown, "throws", 0.0};
        }
        return new Object[] {"the end of the test", "seen", 0.0};
    }

    public static void assertEquals(Object expected, Object actual) {
        assertEquals(expected, actual, 0);
    }

    public static void assertEquals(Object expected, Object actual, double delta) {
        record(actual, same(expected, actual, delta), delta);
    }

    public static void assertSame(Object expected, Object actual) {
        record(actual, expected == actual, 0);
    }

    public static void assertTrue(boolean actual) {
        record(actual, actual, 0);
    }

    public static void assertFalse(boolean actual) {
        record(actual, !actual, 0);
    }

    public static void assertNull(Object actual) {
        record(actual, actual == null, 0);
    }

    public static void assertNotNull(Object actual) {
        record(actual, actual != null, 0);
    }

    /** Where the test expects an exception, and there was none. */
    public static void notThrown() {
        record(NO_EXCEPTION, false, 0);
    }

    public static void caught(Throwable expected) {
        record(expected, true, 0);
    }

    /** A value that the test computes and does not assert. */
    public static <T> T see(T value) {
        add(value, "seen", 0);
        return value;
    }

    private static void record(Object actual, boolean passes, double delta) {
        add(actual, passes ? "passes" : "fails", delta);
    }

    private static void add(Object actual, String outcome, double delta) {
        if (checks.size() < MOST_CHECKS) {
            checks.add(new Object[] {copy(actual, DEPTH), outcome, delta >= 0 ? delta : 0.0});
        }
    }

    private static boolean same(Object expected, Object actual, double delta) {
        if (isPrimitive(expected) && isPrimitive(actual)) {
            Number left = number(expected);
            Number right = number(actual);
            if (left instanceof Long && right instanceof Long) {
                return left.equals(right);
            }
            double gap = Math.abs(left.doubleValue() - right.doubleValue());
            return gap <= delta || Double.compare(left.doubleValue(), right.doubleValue()) == 0;
        }
        if (expected == null || actual == null || !expected.getClass().isArray() || !actual.getClass().isArray()) {
            return Objects.equals(expected, actual);
        }
        boolean same = Array.getLength(expected) == Array.getLength(actual);
        for (int i = 0; same && i < Array.getLength(actual); i++) {
            same = same(Array.get(expected, i), Array.get(actual, i), delta);
        }
        return same;
    }

    private static boolean isPrimitive(Object value) {
        return value instanceof Character || (value instanceof Number && value.getClass().getName().startsWith("java.lang."));
    }

    private static Number number(Object value) {
        return value instanceof Character ? Integer.valueOf((Character) value) : (Number) value;
    }

    /** The test may go on to change the value, and an object may hold half the program, so only its surface is kept. */
    private static Object copy(Object value, int depth) {
        if (value == null || isPrimitive(value) || value instanceof String || value instanceof Boolean
                || value instanceof Enum || value instanceof Class || value instanceof Throwable) {
            return value;
        }
        if (depth == 0) {
            return nameOf(value);
        }
        try {
            if (value.getClass().isArray()) {
                List<Object> items = new ArrayList<>();
                for (int i = 0; i < Math.min(Array.getLength(value), MOST_ITEMS); i++) {
                    items.add(copy(Array.get(value, i), depth - 1));
                }
                return items;
            }
            if (value instanceof Collection || value instanceof Map) {
                Collection<?> all = value instanceof Map ? ((Map<?, ?>) value).entrySet() : (Collection<?>) value;
                Collection<Object> items = all instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
                for (Object item : all.size() > MOST_ITEMS ? Collections.singleton(all.size()) : all) {
                    items.add(copy(item, depth - 1));
                }
                return items;
            }
            return surface(value);
        } catch (ReflectiveOperationException | RuntimeException e) {
            return nameOf(value);
        }
    }

    private static Object surface(Object value) throws ReflectiveOperationException {
        Map<String, Object> state = new TreeMap<>();
        boolean fractional = false;
        List<Method> getters = gettersOf(value.getClass());
        for (Method getter : getters) {
            fractional |= elementOf(getter.getReturnType()) == double.class || elementOf(getter.getReturnType()) == float.class;
        }
        if (!fractional && value.getClass().getMethod("toString").getDeclaringClass() != Object.class) {
            return value.toString();
        }
        for (Method getter : getters) {
            try {
                state.put(getter.getName(), copy(getter.invoke(value), 2));
            } catch (InvocationTargetException e) {
                state.put(getter.getName(), nameOf(e.getCause()));
            }
        }
        return state.isEmpty() ? nameOf(value) : state;
    }

    private static Class<?> elementOf(Class<?> type) {
        return type.isArray() ? elementOf(type.getComponentType()) : type;
    }

    /** Those that give numbers or arrays of them. Of many, those with the shortest names, which do the least. */
    private static List<Method> gettersOf(Class<?> type) {
        List<Method> getters = GETTERS.get(type);
        if (getters == null) {
            getters = new ArrayList<>();
            for (Method method : type.getClassLoader() == null ? new Method[0] : type.getMethods()) {
                boolean named = method.getName().startsWith("get") || method.getName().equals("toArray");
                if (named && method.getParameterCount() == 0 && !Modifier.isStatic(method.getModifiers())
                        && elementOf(method.getReturnType()).isPrimitive() && method.getReturnType() != void.class
                        && method.getDeclaringClass().getClassLoader() != null) {
                    method.setAccessible(true);
                    getters.add(method);
                }
            }
            getters.sort(Comparator.comparing((Method one) -> one.getName().length()).thenComparing(Method::getName));
            GETTERS.put(type, getters = getters.subList(0, Math.min(getters.size(), MOST_GETTERS)));
        }
        return getters;
    }

    private static String nameOf(Object value) {
        Class<?> type = value.getClass();
        return "a " + (type.isAnonymousClass() || type.isSynthetic() ? type.getSuperclass() : type).getSimpleName();
    }

    /** What JUnit would call for one test. */
    private static final class Plan {
        private final String name;
        private final List<Method> before = new ArrayList<>();
        private final List<Method> after = new ArrayList<>();
        private Constructor<?> constructor;
        private Method test;

        Plan(Class<?> type, String name, int parameters) throws NoSuchMethodException {
            this.name = name;
            try {
                constructor = type.getDeclaredConstructor();
            } catch (NoSuchMethodException e) {
                constructor = type.getDeclaredConstructor(String.class);
            }
            constructor.setAccessible(true);
            Map<String, Method> methods = new LinkedHashMap<>();
            for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
                for (Method method : owner.getDeclaredMethods()) {
                    if (test == null && method.getName().equals(name) && method.getParameterCount() == parameters) {
                        test = method;
                        test.setAccessible(true);
                    } else if (method.getParameterCount() == 0) {
                        methods.putIfAbsent(method.getName(), method);
                    }
                }
            }
            for (Method method : methods.values()) {
                if (isFixture(method, "setUp", "Before")) {
                    before.add(0, method);
                } else if (isFixture(method, "tearDown", "After")) {
                    after.add(method);
                }
            }
            before.sort((one, other) -> (other.getModifiers() & Modifier.STATIC) - (one.getModifiers() & Modifier.STATIC));
            if (test == null) {
                throw new NoSuchMethodError(type.getName() + "." + name + " with " + parameters + " parameters");
            }
        }

        private static boolean isFixture(Method method, String name, String annotated) {
            boolean found = method.getName().equals(name);
            for (Annotation annotation : method.getAnnotations()) {
                found |= annotation.annotationType().getSimpleName().startsWith(annotated);
            }
            if (found) {
                method.setAccessible(true);
            }
            return found;
        }

        Throwable run(Object[] arguments) throws ReflectiveOperationException {
            try {
                Object instance = constructor.getParameterCount() == 0 ? constructor.newInstance() : constructor.newInstance(name);
                for (Method method : before) {
                    method.invoke(instance);
                }
                try {
                    test.invoke(instance, arguments);
                } finally {
                    for (Method method : after) {
                        method.invoke(instance);
                    }
                }
                return null;
            } catch (InvocationTargetException e) {
                return e.getCause();
            }
        }
    }
}
