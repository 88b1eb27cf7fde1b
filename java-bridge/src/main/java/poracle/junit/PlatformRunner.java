package poracle.junit;

import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** Runs JUnit 5 and 6 tests, and gives each one's failure or null. A null method means all of the class's. */
public final class PlatformRunner implements BiFunction<Class<?>, String, Map<String, Throwable>> {
    @Override
    public Map<String, Throwable> apply(Class<?> type, String method) {
        Map<String, Throwable> results = Collections.synchronizedMap(new LinkedHashMap<>());
        // A method selector would need the parameter types.
        PostDiscoveryFilter named = test -> FilterResult.includedIf(
                method == null || methodOf(test.getSource()).map(found -> found.getMethodName().equals(method)).orElse(true));
        LauncherFactory.create().execute(
                LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectClass(type)).filters(named).build(),
                new TestExecutionListener() {
                    @Override
                    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                        boolean failed = result.getStatus() == TestExecutionResult.Status.FAILED;
                        if (failed || test.isTest()) {
                            String name = methodOf(test.getSource())
                                    .map(found -> found.getClassName() + "::" + found.getMethodName())
                                    .orElse(type.getName());
                            results.putIfAbsent(name, failed ? result.getThrowable().orElseGet(AssertionError::new) : null);
                        }
                    }
                });
        return results;
    }

    private static Optional<MethodSource> methodOf(Optional<TestSource> source) {
        return source.filter(MethodSource.class::isInstance).map(MethodSource.class::cast);
    }
}
