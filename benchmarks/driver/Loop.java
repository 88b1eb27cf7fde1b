package driver;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.SplittableRandom;

/** The campaign on uniformly random values, with no agent and no feedback. */
public final class Loop implements InvocationHandler {
    private final SplittableRandom random = new SplittableRandom(Settings.SEED);

    public static void main(String[] arguments) throws Exception {
        Compilation compilation = new Compilation();
        FuzzedDataProvider data = (FuzzedDataProvider) Proxy.newProxyInstance(
                Loop.class.getClassLoader(), new Class<?>[] {FuzzedDataProvider.class}, new Loop());
        Campaign campaign = new Campaign(compilation);
        while (campaign.tryInput(data)) {}
        campaign.writeResults();
    }

    /** The few of the provider's methods that the harnesses use. */
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
        switch (method.getName()) {
            case "consumeBoolean":
                return random.nextBoolean();
            case "consumeInt":
                return (int) random.nextLong((Integer) arguments[0], (Integer) arguments[1] + 1L);
            case "consumeRegularDouble":
                return random.nextDouble((Double) arguments[0], (Double) arguments[1]);
            case "pickValue":
                return Array.get(arguments[0], random.nextInt(Array.getLength(arguments[0])));
            default:
                throw new UnsupportedOperationException(method.getName());
        }
    }
}
