package poracle.toolchain;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

import poracle.values.Json;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Describes a class so that two compilations can be compared, whatever their comments, layout and local names. */
final class ClassSummary extends ClassVisitor {
    /** What other classes are compiled against. Each row starts with the name that their source would use. */
    private final List<String> api = new ArrayList<>();

    private final Map<String, Object> methods = new TreeMap<>();
    private String className;

    private ClassSummary() {
        super(Opcodes.ASM9);
    }

    static String ofAll(String folder, String[] classNames) throws IOException {
        Map<String, Object> all = new TreeMap<>();
        for (String name : classNames) {
            all.put(name, of(Files.readAllBytes(Path.of(folder, name + ".class"))));
        }
        return Json.write(all);
    }

    static Map<String, Object> of(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        ClassSummary summary = new ClassSummary();
        reader.accept(summary, ClassReader.SKIP_FRAMES);
        ClassWriter shape = new ClassWriter(0);
        reader.accept(shape, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        return Map.of("shape", hash(shape), "api", summary.api, "methods", summary.methods);
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        className = name;
        boolean anonymous = name.matches(".*\\$\\d.*");
        declare(anonymous ? Opcodes.ACC_PRIVATE : access, "<class>", signature, parent, Arrays.toString(interfaces));
    }

    @Override
    public FieldVisitor visitField(int access, String name, String descriptor, String signature, Object constant) {
        declare(access, name, descriptor, signature, constant);
        return null;
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        if (!name.equals("<clinit>")) {
            declare(access, name, descriptor, signature, Arrays.toString(thrown));
        }
        // In a class of its own, a method's bytes do not depend on the constants of the others.
        ClassWriter alone = new ClassWriter(0);
        alone.visit(Opcodes.V1_8, 0, className, null, null, null);
        List<Integer> lines = new ArrayList<>();
        return new MethodVisitor(Opcodes.ASM9, alone.visitMethod(access, name, descriptor, null, null)) {
            private int branches;

            @Override
            public void visitJumpInsn(int opcode, Label target) {
                branches += opcode == Opcodes.GOTO ? 0 : 2;
                super.visitJumpInsn(opcode, target);
            }

            @Override
            public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
                branches += distinct(otherwise, targets);
                super.visitTableSwitchInsn(min, max, otherwise, targets);
            }

            @Override
            public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
                branches += distinct(otherwise, targets);
                super.visitLookupSwitchInsn(otherwise, keys, targets);
            }

            @Override
            public void visitLineNumber(int line, Label start) {
                lines.add(line);
                super.visitLineNumber(1, start);
            }

            @Override
            public void visitLocalVariable(String local, String type, String generic, Label start, Label end, int slot) {}

            @Override
            public void visitEnd() {
                methods.put(name + descriptor, Map.of("code", hash(alone), "lines", lines, "branches", branches));
            }
        };
    }

    private static int distinct(Label otherwise, Label[] targets) {
        Set<Label> all = new HashSet<>(Arrays.asList(targets));
        all.add(otherwise);
        return all.size();
    }

    private void declare(int access, String name, Object... details) {
        if ((access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) == 0) {
            api.add(name + " " + access + " " + Arrays.toString(details));
        }
    }

    private static String hash(ClassWriter writer) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(writer.toByteArray());
            return new BigInteger(1, digest, 0, 12).toString(16);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
