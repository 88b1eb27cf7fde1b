package poracle.loading;

import poracle.runtime.Realm;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The original or a variant: the program with some files replaced.
 *
 * <p>Each loader defines all of the program's classes, not only the changed ones, because unchanged classes call the
 * changed ones and hold static state.
 */
public final class Version {
    private final Program program;
    private final File overlay;
    private final Set<String> removed;
    private final Instrumenter instrumenter;
    private final Map<String, byte[]> own = new HashMap<>();

    /**
     * @param overlay a folder of files that replace the program's. If null, this is the original, and
     *     {@code instrumenter} applies to all classes and not only to those in the overlay.
     * @param removed names of files that this version lacks
     */
    public Version(Program program, String overlay, String[] removed, Instrumenter instrumenter) {
        this.program = program;
        this.overlay = overlay == null ? null : new File(overlay);
        this.removed = Set.of(removed);
        this.instrumenter = instrumenter;
    }

    /** A loader in which no class has been initialised. */
    public Realm newLoader() {
        return new Loader();
    }

    /** Whether the loader has needed any class that this version changes. */
    public boolean loadedOwnClass() {
        return !own.isEmpty();
    }

    private synchronized byte[] classFile(String name) {
        byte[] bytes = own.get(name);
        if (bytes != null || removed.contains(name)) {
            return bytes;
        }
        if (overlay == null) {
            bytes = program.read(name);
        } else if (new File(overlay, name).isFile()) {
            bytes = Program.read(new File(overlay, name));
        } else {
            return program.shared(name);
        }
        if (bytes != null) {
            bytes = instrumenter.instrument(bytes);
            own.put(name, bytes);
        }
        return bytes;
    }

    private List<URL> locate(String name) {
        List<URL> urls = new ArrayList<>();
        if (overlay != null && new File(overlay, name).isFile()) {
            urls.add(Program.url(new File(overlay, name)));
        } else if (!removed.contains(name)) {
            for (File file : program.find(name)) {
                urls.add(Program.url(file));
            }
        }
        return urls;
    }

    /** Looks in the version before the libraries, which may hold another build of the same program. */
    private final class Loader extends Realm {
        Loader() {
            super(program.newLibraries());
        }

        @Override
        public boolean isOriginal() {
            return overlay == null;
        }

        @Override
        protected boolean patches(Class<?> type) {
            String file = type.getName().replace('.', '/') + ".class";
            return overlay != null && type.getClassLoader() == this && new File(overlay, file).isFile();
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("java.")) {
                return ClassLoader.getPlatformClassLoader().loadClass(name);
            }
            if (name.startsWith("poracle.runtime.") || name.startsWith("org.jpype.")) {
                return Class.forName(name);
            }
            // A patch must not be able to replace the assertions that judge it.
            if (name.startsWith("org.junit.") || name.startsWith("junit.")) {
                return getParent().loadClass(name);
            }
            synchronized (getClassLoadingLock(name)) {
                Class<?> loaded = findLoadedClass(name);
                if (loaded != null) {
                    return loaded;
                }
                byte[] bytes = classFile(name.replace('.', '/') + ".class");
                return bytes == null ? getParent().loadClass(name) : defineClass(name, bytes, 0, bytes.length);
            }
        }

        @Override
        public URL getResource(String name) {
            List<URL> urls = locate(name);
            return urls.isEmpty() ? getParent().getResource(name) : urls.get(0);
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            List<URL> urls = locate(name);
            urls.addAll(Collections.list(getParent().getResources(name)));
            return Collections.enumeration(urls);
        }
    }
}
