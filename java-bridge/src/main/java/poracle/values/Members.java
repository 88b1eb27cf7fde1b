package poracle.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reaches members of any visibility. A target that is a {@link Class} stands for its static members. */
public final class Members {
    private static final int NO_MATCH = Integer.MAX_VALUE;

    private Members() {}

    public static Object get(Object target, String name) throws IllegalAccessException {
        return field(target, name).get(target);
    }

    public static void set(Object target, String name, Object value) throws IllegalAccessException {
        Field field = field(target, name);
        if (cost(field.getType(), value) == NO_MATCH) {
            throw new Misuse("The value does not fit " + field + ".");
        }
        field.set(target, convert(field.getType(), value));
    }

    public static Object call(Object target, String name, Object[] arguments) throws Throwable {
        List<Executable> named = new ArrayList<>();
        for (Class<?> type = classOf(target); type != null; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name) && !method.isBridge()) {
                    named.add(method);
                }
            }
        }
        return invoke(choose(named, classOf(target).getName() + "." + name, arguments), target, arguments);
    }

    public static Object construct(Class<?> type, Object[] arguments) throws Throwable {
        return invoke(choose(Arrays.asList(type.getDeclaredConstructors()), type.getName(), arguments), null, arguments);
    }

    private static Object invoke(Executable member, Object target, Object[] arguments) throws Throwable {
        Object[] converted = new Object[arguments.length];
        Arrays.setAll(converted, i -> convert(member.getParameterTypes()[i], arguments[i]));
        try {
            return member instanceof Method
                    ? ((Method) member).invoke(target, converted)
                    : ((Constructor<?>) member).newInstance(converted);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw new Misuse("Cannot call " + member + ": " + e);
        }
    }

    private static Executable choose(List<? extends Executable> candidates, String name, Object[] arguments) {
        Executable best = null;
        long lowest = NO_MATCH;
        boolean tied = false;
        for (Executable candidate : candidates) {
            Class<?>[] types = candidate.getParameterTypes();
            if (types.length != arguments.length) {
                continue;
            }
            long total = 0;
            for (int i = 0; i < types.length; i++) {
                total += cost(types[i], arguments[i]);
            }
            if (total < lowest) {
                best = candidate;
                lowest = total;
                tied = false;
            } else if (total == lowest && best != null && !Arrays.equals(types, best.getParameterTypes())) {
                tied = true;
            }
        }
        if (best == null || tied || !best.trySetAccessible()) {
            throw new Misuse((tied ? "Several overloads of " + name + " fit" : "No overload of " + name + " fits")
                    + " these arguments.");
        }
        return best;
    }

    private static int cost(Class<?> type, Object value) {
        if (value == null) {
            return type.isPrimitive() ? NO_MATCH : 0;
        }
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        if (boxed.isInstance(value)) {
            return boxed == value.getClass() ? 0 : boxed == Object.class ? 2 : 1;
        }
        return convert(type, value) == value ? NO_MATCH : type == int.class ? 3 : 4;
    }

    /** A Python number arrives as a Long or a Double, whatever the parameter's type. */
    private static Object convert(Class<?> type, Object value) {
        if (value instanceof Long || value instanceof Integer) {
            long number = ((Number) value).longValue();
            if (type == int.class && number == (int) number) {
                return (int) number;
            }
            if (type == long.class) {
                return number;
            }
            if (type == double.class) {
                return (double) number;
            }
        }
        return value;
    }

    private static Field field(Object target, String name) {
        for (Class<?> type = classOf(target); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) {
                    return field;
                }
            }
        }
        throw new Misuse(classOf(target).getName() + " has no field " + name + ".");
    }

    private static Class<?> classOf(Object target) {
        if (target == null) {
            throw new Misuse("The target is null.");
        }
        return target instanceof Class ? (Class<?>) target : target.getClass();
    }
}
