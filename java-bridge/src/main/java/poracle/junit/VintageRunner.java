package poracle.junit;

import junit.framework.TestCase;
import junit.framework.TestSuite;

import org.junit.internal.runners.JUnit38ClassRunner;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;

/** Runs JUnit 3 and 4 tests, and gives each one's failure or null. A null method means all of the class's. */
public final class VintageRunner implements BiFunction<Class<?>, String, Map<String, Throwable>> {
    @Override
    public Map<String, Throwable> apply(Class<?> type, String method) {
        Map<String, Throwable> results = new LinkedHashMap<>();
        if (Modifier.isAbstract(type.getModifiers())) {
            return results;
        }
        JUnitCore core = new JUnitCore();
        core.addListener(new RunListener() {
            @Override
            public void testFinished(Description test) {
                results.putIfAbsent(name(test), null);
            }

            @Override
            public void testFailure(Failure failure) {
                results.putIfAbsent(name(failure.getDescription()), failure.getException());
            }
        });
        core.run(request(type, method));
        // This is how JUnit reports a class without tests and a filter that matched nothing.
        results.keySet().removeIf(name -> name.endsWith("::initializationError") || name.endsWith("::warning"));
        return results;
    }

    private static Request request(Class<?> type, String method) {
        if (TestCase.class.isAssignableFrom(type) && !type.isAnnotationPresent(org.junit.runner.RunWith.class)) {
            // A suite() method may name other classes' tests, and hides its own from filters.
            if (method == null) {
                return Request.runner(new JUnit38ClassRunner(type));
            }
            boolean exists = Arrays.stream(type.getMethods()).anyMatch(found -> found.getName().equals(method));
            return Request.runner(new JUnit38ClassRunner(exists ? TestSuite.createTest(type, method) : new TestSuite()));
        }
        Request all = Request.classWithoutSuiteMethod(type);
        return method == null ? all : all.filterWith(new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                if (!test.isTest()) {
                    return test.getChildren().stream().anyMatch(this::shouldRun);
                }
                return method.equals(test.getMethodName()) || String.valueOf(test.getMethodName()).startsWith(method + "[");
            }

            @Override
            public String describe() {
                return method;
            }
        });
    }

    private static String name(Description test) {
        return test.getMethodName() == null ? test.getClassName() : test.getClassName() + "::" + test.getMethodName();
    }
}
