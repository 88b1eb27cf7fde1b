package poracle.toolchain;

import poracle.guard.Guard;
import poracle.runtime.Streams;

import py4j.GatewayServer;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * A JVM that keeps javac warm and runs tests for one supervisor. It reads its token from standard input, prints its
 * port, and ends when standard input does.
 */
public final class Toolchain {
    private static final long EXIT_GRACE_MILLIS = 60_000;

    private Toolchain() {}

    public static void main(String[] arguments) {
        try {
            serve();
        } catch (Throwable e) {
            e.printStackTrace(new PrintStream(Streams.realError(), true));
        } finally {
            // The server's thread would outlive a failure, such as a supervisor that is gone before it reads the port.
            Runtime.getRuntime().halt(1);
        }
    }

    private static void serve() throws IOException, InterruptedException, ReflectiveOperationException {
        BufferedReader supervisor = new BufferedReader(new InputStreamReader(Streams.realInput(), StandardCharsets.US_ASCII));
        String token = supervisor.readLine();
        if (token == null) {
            return;
        }
        Thread warmUp = new Thread(Compiler::warmUp);
        warmUp.setDaemon(true);
        warmUp.start();
        Guard.install();
        GatewayServer server = new GatewayServer.GatewayServerBuilder(new Toolchain())
                .javaPort(0)
                .javaAddress(InetAddress.getLoopbackAddress())
                .authToken(token)
                .serverSocketFactory(new PromptSockets())
                .build();
        server.start();
        Streams.realOutput().write((server.getListeningPort() + "\n").getBytes(StandardCharsets.US_ASCII));
        // Only an orderly exit writes the class-data archive, and only a halt is proof against a test's shutdown hook.
        if (supervisor.readLine() != null) {
            Guard.prepareForArchive();
            new Thread(() -> System.exit(0)).start();
            Thread.sleep(EXIT_GRACE_MILLIS);
        }
        Runtime.getRuntime().halt(0);
    }

    public String compile(List<String> names, List<String> texts, String classpath, String hidden, int level, String out)
            throws IOException {
        return Compiler.compile(names, texts, classpath, hidden, level, out);
    }

    public String summarise(String folder, String classNames, String original) throws IOException {
        return ClassSummary.ofAll(folder, lines(classNames), original);
    }

    public TestBench bench(String folders, String libraries, boolean assertions) {
        return new TestBench(lines(folders), lines(libraries), assertions);
    }

    /** py4j makes a round trip for each element of a list, so short lists come as one string. */
    static String[] lines(String text) {
        return text.isEmpty() ? new String[0] : text.split("\n");
    }
}
