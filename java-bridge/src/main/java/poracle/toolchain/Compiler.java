package poracle.toolchain;

import poracle.values.Json;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles sources that are held in memory. */
final class Compiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    /** Concatenation is inlined because each loader would otherwise link each call site anew, at milliseconds apiece. */
    private static final List<String> OPTIONS = List.of("-proc:none", "-g", "-nowarn", "-Xlint:none",
            "-Xmaxerrs", "10000", "-XDshould-stop.ifError=FLOW", "-XDstringConcat=inline");
    /** A file manager keeps jars open and indexed, and is not safe for two threads. */
    private static final ThreadLocal<StandardJavaFileManager> FILES =
            ThreadLocal.withInitial(() -> JAVAC.getStandardFileManager(null, Locale.ROOT, null));

    private Compiler() {}

    /** Loads javac's classes while the supervisor is still reading its inputs. */
    static void warmUp() {
        try {
            String source = "class A { int f(int x) { return x > 0 ? x : -x; } }";
            compile(List.of("A.java"), List.of(source), "", "", Runtime.version().feature(), null);
        } catch (IOException e) {
            // The first real compilation reports it.
        }
    }

    /**
     * @param hidden classes on the classpath that must be treated as absent
     * @param out receives the classes if there was no error
     * @return JSON: the errors, and the source that each class came from
     */
    static String compile(List<String> names, List<String> texts, String classpath, String hidden, int level, String out)
            throws IOException {
        List<Source> sources = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            sources.add(new Source(names.get(i), texts.get(i)));
        }
        List<File> entries = new ArrayList<>();
        for (String entry : Toolchain.lines(classpath)) {
            entries.add(new File(entry));
        }
        FILES.get().setLocation(StandardLocation.CLASS_PATH, entries);
        FILES.get().setLocation(StandardLocation.SOURCE_PATH, List.of());
        Memory memory = new Memory(Set.of(Toolchain.lines(hidden)));
        List<String> options = new ArrayList<>(OPTIONS);
        if (level != Runtime.version().feature()) {
            options.addAll(List.of("--release", Integer.toString(level)));
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<Object> errors = new ArrayList<>();
        boolean compiled = false;
        try {
            compiled = JAVAC.getTask(Writer.nullWriter(), memory, diagnostics, options, null, sources).call();
        } catch (RuntimeException | StackOverflowError e) {
            errors.add(Map.of("file", "", "line", 0, "message", "javac failed: " + e));
        }
        for (Diagnostic<? extends JavaFileObject> found : diagnostics.getDiagnostics()) {
            if (found.getKind() == Diagnostic.Kind.ERROR) {
                String file = found.getSource() instanceof Source ? found.getSource().getName() : "";
                errors.add(Map.of("file", file, "line", found.getLineNumber(), "message", found.getMessage(Locale.ROOT)));
            }
        }
        if (!compiled && errors.isEmpty()) {
            errors.add(Map.of("file", "", "line", 0, "message", "javac crashed, as it does on code nested too deeply"));
        }
        if (errors.isEmpty() && out != null) {
            for (Map.Entry<String, ByteArrayOutputStream> made : memory.classes.entrySet()) {
                Path file = Path.of(out, made.getKey() + ".class");
                Files.createDirectories(file.getParent());
                Files.write(file, made.getValue().toByteArray());
            }
        }
        return Json.write(Map.of("errors", errors, "classes", memory.origins));
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Source(String name, String text) {
            super(new File("/" + name).toURI(), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private static final class Memory extends ForwardingJavaFileManager<StandardJavaFileManager> {
        final Map<String, ByteArrayOutputStream> classes = new HashMap<>();
        final Map<String, String> origins = new TreeMap<>();
        private final Set<String> hidden;

        Memory(Set<String> hidden) {
            super(FILES.get());
            this.hidden = hidden;
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String in, Set<JavaFileObject.Kind> kinds, boolean deep)
                throws IOException {
            Iterable<JavaFileObject> all = super.list(location, in, kinds, deep);
            if (hidden.isEmpty() || location != StandardLocation.CLASS_PATH) {
                return all;
            }
            List<JavaFileObject> visible = new ArrayList<>();
            for (JavaFileObject file : all) {
                if (!hidden.contains(inferBinaryName(location, file).replace('.', '/'))) {
                    visible.add(file);
                }
            }
            return visible;
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String className, JavaFileObject.Kind kind, FileObject source) {
            String name = className.replace('.', '/');
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            classes.put(name, bytes);
            origins.put(name, source.getName());
            return new SimpleJavaFileObject(URI.create("memory:/output"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return bytes;
                }
            };
        }
    }
}
