package poracle.values;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;

/** Turns an output into plain data that no longer belongs to any version. */
public final class Snapshot {
    private static final int MAX_DEPTH = 32;
    private static final int MAX_VALUES = 200_000;
    private static final int MAX_CHARACTERS = 10_000_000;
    private static final int MAX_INTEGER_BITS = 4096;
    private static final Comparator<Object> BY_TEXT = Comparator.comparing(Json::write);

    private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
    private int values;
    private long characters;

    private Snapshot() {}

    public static String of(Object value) throws Throwable {
        return Json.write(new Snapshot().plain(value));
    }

    private Object plain(Object value) throws Throwable {
        if (++values > MAX_VALUES) {
            throw new Misuse("An output holds more than " + MAX_VALUES + " values; pass the parts that matter.");
        }
        if (value instanceof CharSequence && (characters += ((CharSequence) value).length()) > MAX_CHARACTERS) {
            throw new Misuse("An output holds more than " + MAX_CHARACTERS + " characters; pass the parts that matter.");
        }
        if (value == null || value instanceof String || value instanceof Boolean || value instanceof Double
                || value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            return value;
        }
        if (value instanceof Float) {
            return Map.of("float", ((Float) value).doubleValue());
        }
        if (value instanceof BigInteger && ((BigInteger) value).bitLength() <= MAX_INTEGER_BITS) {
            return value;
        }
        if (value instanceof Character || value instanceof CharSequence
                || value instanceof BigInteger || value instanceof BigDecimal) {
            return value.toString();
        }
        if (value instanceof Enum) {
            return ((Enum<?>) value).name();
        }
        if (value instanceof Class) {
            return nameOf((Class<?>) value);
        }
        if (value instanceof LinkageError || value instanceof Misuse || value instanceof OutOfMemoryError) {
            throw (Error) value;
        }
        if (value instanceof Throwable) {
            return Map.of("exception", nameOf(value.getClass()));
        }
        if (enclosing.size() >= MAX_DEPTH) {
            throw new Misuse("An output is nested more than " + MAX_DEPTH + " deep; pass the parts that matter.");
        }
        if (!enclosing.add(value)) {
            return "<cycle>";
        }
        Object result = composite(value);
        enclosing.remove(value);
        return result;
    }

    private Object composite(Object value) throws Throwable {
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                items.add(plain(Array.get(value, i)));
            }
            return items;
        }
        if (value instanceof Collection) {
            for (Object item : (Collection<?>) value) {
                items.add(plain(item));
            }
            boolean unordered = value instanceof Set || value instanceof PriorityQueue;
            return unordered ? sorted("set", items) : items;
        }
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                items.add(plain(entry));
            }
            return sorted("map", items);
        }
        if (value instanceof Map.Entry) {
            items.add(plain(((Map.Entry<?, ?>) value).getKey()));
            items.add(plain(((Map.Entry<?, ?>) value).getValue()));
            return items;
        }
        Map<String, Object> state = new TreeMap<>();
        if (isJdk(value.getClass())) {
            describeJdkObject(value, state);
        } else {
            describeObject(value, state);
        }
        return Map.of("object", nameOf(value.getClass()), "fields", state);
    }

    private static Object sorted(String kind, List<Object> items) {
        items.sort(BY_TEXT);
        return Map.of(kind, items);
    }

    private void describeJdkObject(Object value, Map<String, Object> state) throws Throwable {
        if (value instanceof Date) {
            state.put("time", ((Date) value).getTime());
        } else if (value instanceof Calendar) {
            state.put("time", ((Calendar) value).getTimeInMillis());
            state.put("zone", ((Calendar) value).getTimeZone().getID());
        } else if (value instanceof TimeZone) {
            state.put("id", ((TimeZone) value).getID());
        } else if (value instanceof Optional) {
            state.put("value", plain(((Optional<?>) value).orElse(null)));
        } else {
            // Public fields keep numbers as numbers, so that the tolerance applies to points and rectangles.
            for (Field field : value.getClass().getFields()) {
                if (isState(field) && field.canAccess(value)) {
                    state.put(field.getName(), plain(field.get(value)));
                }
            }
            if (state.isEmpty() && hasOwnText(value)) {
                state.put("toString()", value.toString());
            }
        }
    }

    /**
     * A correct patch may change private caches and representations. So an object is what its callers can see: its
     * public and package fields, and those with a getter. Failing that it is its text, and only then its other fields.
     */
    private void describeObject(Object value, Map<String, Object> state) throws Throwable {
        List<Field> hidden = new ArrayList<>();
        for (Class<?> type = value.getClass(); !isJdk(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!isState(field) || state.containsKey(field.getName())) {
                    continue;
                }
                Method getter = getterOf(value.getClass(), field.getName());
                field.setAccessible(true);
                if (getter != null) {
                    state.put(field.getName(), plain(result(getter, value)));
                } else if ((field.getModifiers() & (Modifier.PRIVATE | Modifier.PROTECTED)) != 0) {
                    hidden.add(field);
                } else {
                    state.put(field.getName(), plain(field.get(value)));
                }
            }
        }
        if (state.isEmpty() && hasOwnText(value)) {
            state.put("toString()", value.toString());
        } else if (state.isEmpty()) {
            for (Field field : hidden) {
                state.put(field.getName(), plain(field.get(value)));
            }
        }
    }

    private static Object result(Method getter, Object target) throws IllegalAccessException {
        try {
            return getter.invoke(target);
        } catch (InvocationTargetException e) {
            return e.getCause();
        }
    }

    private static Method getterOf(Class<?> type, String field) {
        for (Method method : type.getMethods()) {
            String name = method.getName();
            boolean named = name.equals(field) || name.equalsIgnoreCase("get" + field) || name.equalsIgnoreCase("is" + field);
            if (named && method.getParameterCount() == 0 && method.getReturnType() != void.class
                    && method.getDeclaringClass() != Object.class && !name.equals("hashCode")
                    && method.trySetAccessible()) {
                return method;
            }
        }
        return null;
    }

    private static boolean isState(Field field) {
        return !field.isSynthetic() && (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
    }

    private static boolean isJdk(Class<?> type) {
        return type.getModule().isNamed();
    }

    private static boolean hasOwnText(Object value) throws NoSuchMethodException {
        return value.getClass().getMethod("toString").getDeclaringClass() != Object.class;
    }

    /** The numbers in the names of anonymous classes and lambdas depend on their position in the file. */
    private static String nameOf(Class<?> type) {
        return type.isAnonymousClass() || type.isSynthetic() ? type.getSuperclass().getName() : type.getName();
    }
}
