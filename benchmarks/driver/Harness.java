package driver;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;

/**
 * One preservation condition. Each version loads its own copy, so inputs and outputs hold only the JDK's types.
 * If the original throws, the input carries no obligation. If only a patch throws, that is a witness.
 */
public interface Harness<I> {
    I draw(FuzzedDataProvider data);

    Object output(I input) throws Exception;

    /** Whether the original's output is an obligation. */
    default boolean holds(I input, Object output) {
        return true;
    }

    default double absoluteTolerance() {
        return 1e-12;
    }
}
