package driver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Compiles the patches in the background, while Jazzer starts. */
final class Compilation {
    /** A further cold javac costs more than it saves unless it has about this many patches to itself. */
    private static final int PATCHES_PER_THREAD = 8;

    private final List<Variant> variants = new ArrayList<>();
    private final List<FutureTask<Void>> tasks = new ArrayList<>();

    Compilation() throws IOException {
        for (String folder : Files.readAllLines(Settings.PATCHES)) {
            variants.add(new Variant(Path.of(folder)));
        }
        Queue<Variant> waiting = new ConcurrentLinkedQueue<>(variants);
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), 1 + variants.size() / PATCHES_PER_THREAD);
        for (int i = 0; i < threads; i++) {
            FutureTask<Void> task = new FutureTask<>(() -> {
                PatchCompiler compiler = new PatchCompiler();
                for (Variant variant = waiting.poll(); variant != null; variant = waiting.poll()) {
                    variant.classes = compiler.classesOf(variant.folder);
                }
                return null;
            });
            tasks.add(task);
            new Thread(task).start();
        }
    }

    List<Variant> await() throws InterruptedException, ExecutionException {
        for (FutureTask<Void> task : tasks) {
            task.get();
        }
        return variants;
    }
}
