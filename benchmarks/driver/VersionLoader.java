package driver;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.Map;

/** One version of the subject, with the harness: a patch's classes, and the original's for the rest. */
final class VersionLoader extends ClassLoader {
    private static final Map<String, byte[]> UNCHANGED = new HashMap<>();

    private final URLClassLoader subject;
    private final Map<String, byte[]> changed;
    private final boolean instrumented;

    VersionLoader(URLClassLoader subject, Map<String, byte[]> changed, boolean instrumented) {
        super(VersionLoader.class.getClassLoader());
        this.subject = subject;
        this.changed = changed;
        this.instrumented = instrumented;
    }

    @SuppressWarnings("unchecked")
    Harness<Object> harness() throws ReflectiveOperationException {
        return (Harness<Object>) loadClass(Settings.HARNESS).getConstructor().newInstance();
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        byte[] bytes = changed.containsKey(name) ? changed.get(name) : unchanged(name);
        // Jazzer's agent chooses classes by name and not by loader. It passes over one that is defined without a name.
        return defineClass(instrumented ? name : null, bytes, 0, bytes.length);
    }

    @Override
    protected URL findResource(String name) {
        return subject.findResource(name);
    }

    private byte[] unchanged(String name) throws ClassNotFoundException {
        if (!UNCHANGED.containsKey(name)) {
            try (InputStream stream = subject.getResourceAsStream(name.replace('.', '/').concat(".class"))) {
                UNCHANGED.put(name, stream == null ? null : stream.readAllBytes());
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
        if (UNCHANGED.get(name) == null) {
            throw new ClassNotFoundException(name);
        }
        return UNCHANGED.get(name);
    }
}
