package driver;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Turns a patch's folder into the bytes of its classes, by name. Each thread needs its own. */
final class PatchCompiler {
    private JavaCompiler javac;
    /** Kept from patch to patch, so that the class path and the JDK are indexed once. */
    private StandardJavaFileManager files;

    /** Null if the patch does not compile. */
    Map<String, byte[]> classesOf(Path folder) throws IOException {
        return Settings.COMPILED ? read(folder) : compile(folder);
    }

    private static Map<String, byte[]> read(Path folder) throws IOException {
        Map<String, byte[]> classes = new HashMap<>();
        for (Path file : find(folder, ".class")) {
            String name = folder.relativize(file).toString().replaceFirst("\\.class$", "").replace('/', '.');
            classes.put(name, Files.readAllBytes(file));
        }
        return classes.isEmpty() ? null : classes;
    }

    private Map<String, byte[]> compile(Path folder) throws IOException {
        if (javac == null) {
            javac = ToolProvider.getSystemJavaCompiler();
            files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, Settings.classpath());
        }
        Map<String, byte[]> classes = new HashMap<>();
        Iterable<? extends JavaFileObject> sources = files.getJavaFileObjectsFromPaths(find(folder, ".java"));
        List<String> options = List.of(Settings.JAVAC.split(" "));
        return javac.getTask(Writer.nullWriter(), into(classes), null, options, null, sources).call() ? classes : null;
    }

    private JavaFileManager into(Map<String, byte[]> classes) {
        return new ForwardingJavaFileManager<JavaFileManager>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:///class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return new ByteArrayOutputStream() {
                            @Override
                            public void close() {
                                classes.put(name, toByteArray());
                            }
                        };
                    }
                };
            }
        };
    }

    private static List<Path> find(Path folder, String suffix) throws IOException {
        try (Stream<Path> found = Files.walk(folder)) {
            return found.filter(file -> file.toString().endsWith(suffix)).collect(Collectors.toList());
        }
    }
}
