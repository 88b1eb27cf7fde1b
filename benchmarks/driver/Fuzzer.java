package driver;

import com.code_intelligence.jazzer.Jazzer;
import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.io.IOException;

/** The campaign as a Jazzer fuzz target. The arguments are Jazzer's. */
public final class Fuzzer {
    private static Compilation compilation;
    private static Campaign campaign;

    public static void main(String[] arguments) throws Exception {
        compilation = new Compilation();
        Jazzer.main(arguments);
    }

    public static void fuzzerInitialize() throws Exception {
        campaign = new Campaign(compilation);
    }

    public static void fuzzerTestOneInput(FuzzedDataProvider data) throws IOException {
        if (!campaign.tryInput(data)) {
            campaign.writeResults();
            // A fuzz target has no way to tell libFuzzer that it is done.
            Runtime.getRuntime().halt(0);
        }
    }
}
