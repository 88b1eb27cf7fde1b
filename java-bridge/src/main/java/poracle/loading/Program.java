package poracle.loading;

import poracle.guard.Act;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The compiled original and its libraries: what all versions share. */
public final class Program {
    private final File[] folders;
    private final Instrumenter limiter;
    private final Map<String, byte[]> prepared = new HashMap<>();
    private final URLClassLoader frameworks;

    /**
     * @param folders of classes and resources, which every version loads anew
     * @param libraries loaded anew too, apart from test frameworks
     * @param limited whether the classes that a version does not change pay fuel too
     */
    public Program(String[] folders, String[] libraries, boolean limited) {
        this.folders = new File[folders.length];
        for (int i = 0; i < folders.length; i++) {
            this.folders[i] = new File(folders[i]);
        }
        List<URL> urls = new ArrayList<>();
        for (String library : libraries) {
            urls.add(url(new File(library)));
        }
        frameworks = new URLClassLoader(urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
        limiter = limited ? new Instrumenter(false) : null;
    }

    /** The libraries with their static state as new. */
    ClassLoader newLibraries() {
        // A JVM loads a native library into one class loader only.
        return Act.Kind.NATIVE.isAllowed() ? frameworks : new Libraries(frameworks);
    }

    List<File> find(String name) {
        List<File> found = new ArrayList<>();
        for (File folder : folders) {
            File file = new File(folder, name);
            if (file.exists()) {
                found.add(file);
            }
        }
        return found;
    }

    /** The class file as it is on disk, or null. */
    byte[] read(String name) {
        List<File> found = find(name);
        return found.isEmpty() ? null : read(found.get(0));
    }

    /** The class file as versions that do not change it run it, or null. */
    synchronized byte[] shared(String name) {
        if (!prepared.containsKey(name)) {
            byte[] bytes = read(name);
            prepared.put(name, bytes == null || limiter == null ? bytes : limiter.instrument(bytes));
        }
        return prepared.get(name);
    }

    static byte[] read(File file) {
        try {
            return Files.readAllBytes(file.toPath());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static URL url(File file) {
        try {
            return file.toURI().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
    }
}
