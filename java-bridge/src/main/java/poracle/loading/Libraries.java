package poracle.loading;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;

/** One realm's copy of the libraries, so that what a patch does to their static state stays with it. */
final class Libraries extends URLClassLoader {
    /** The test runners must see the tests' own JUnit, and Mockito takes a second to start. */
    private static final String[] SHARED = {
        "junit.", "org.junit.", "org.hamcrest.", "org.opentest4j.", "org.apiguardian.", "poracle.junit.",
        "org.assertj.core.", "org.mockito.", "net.bytebuddy.", "org.objenesis."
    };

    static {
        registerAsParallelCapable();
    }

    private final URLClassLoader frameworks;

    Libraries(URLClassLoader frameworks) {
        super(frameworks.getURLs(), frameworks.getParent());
        this.frameworks = frameworks;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        for (String prefix : SHARED) {
            if (name.startsWith(prefix)) {
                return frameworks.loadClass(name);
            }
        }
        return super.loadClass(name, resolve);
    }

    // Resources hold no state, and the shared loader has its jars open already.
    @Override
    public URL findResource(String name) {
        return frameworks.findResource(name);
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        return frameworks.findResources(name);
    }
}
