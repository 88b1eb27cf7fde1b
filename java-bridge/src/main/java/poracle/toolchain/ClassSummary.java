package poracle.toolchain;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

import poracle.values.Json;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Describes a class so that two compilations can be compared, whatever their comments, layout and local names. */
final class ClassSummary {
    private static final Map<Path, ClassSummary> ORIGINALS = new ConcurrentHashMap<>();

    /** Everything but the code. */
    private final String shape;
    /** What other classes are compiled against. Each row starts with the name that their source would use. */
    private final List<String> api = new ArrayList<>();

    private final Map<String, MethodNode> methods = new HashMap<>();
    private final Map<String, byte[]> code = new HashMap<>();

    ClassSummary(byte[] classFile) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter declarations = new ClassWriter(0);
        reader.accept(declarations, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
        shape = hash(declarations.toByteArray());
        ClassNode type = new ClassNode();
        reader.accept(type, ClassReader.SKIP_FRAMES);
        declare(type.access, "<class>", type.signature, type.superName, type.interfaces);
        for (FieldNode field : type.fields) {
            declare(field.access, field.name, field.desc, field.signature, field.value);
        }
        for (MethodNode method : type.methods) {
            if (!method.name.equals("<clinit>")) {
                declare(method.access, method.name, method.desc, method.signature, method.exceptions);
            }
            methods.put(method.name + method.desc, method);
            code.put(method.name + method.desc, codeOf(method));
        }
        // No other file can name a local or anonymous class.
        if (type.outerClass != null) {
            api.clear();
        }
    }

    /**
     * JSON for each class. With an {@code original} folder, a method that is the same there is null, and one that
     * differs has its {@link Departures}.
     */
    static String ofAll(String folder, String[] classNames, String original) throws IOException {
        Map<String, Object> all = new TreeMap<>();
        for (String name : classNames) {
            Path before = Path.of(original, name + ".class");
            if (!original.isEmpty() && !ORIGINALS.containsKey(before) && Files.exists(before)) {
                ORIGINALS.put(before, new ClassSummary(Files.readAllBytes(before)));
            }
            byte[] classFile = Files.readAllBytes(Path.of(folder, name + ".class"));
            all.put(name, new ClassSummary(classFile).describe(ORIGINALS.get(before)));
        }
        return Json.write(all);
    }

    Map<String, Object> describe(ClassSummary original) {
        Map<String, Object> described = new TreeMap<>();
        for (Map.Entry<String, MethodNode> method : methods.entrySet()) {
            MethodNode before = original == null ? null : original.methods.get(method.getKey());
            byte[] bytes = code.get(method.getKey());
            boolean same = before != null && Arrays.equals(bytes, original.code.get(method.getKey()));
            described.put(method.getKey(), same ? null : describe(method.getValue(), bytes, before));
        }
        return Map.of("shape", shape, "api", api, "methods", described);
    }

    private static Map<String, Object> describe(MethodNode method, byte[] bytes, MethodNode before) {
        List<Integer> lines = new ArrayList<>();
        int branches = 0;
        for (AbstractInsnNode node : method.instructions) {
            if (node instanceof LineNumberNode) {
                lines.add(((LineNumberNode) node).line);
            } else if (node instanceof JumpInsnNode && node.getOpcode() != Opcodes.GOTO) {
                branches += 2;
            } else if (node instanceof TableSwitchInsnNode) {
                branches += distinct(((TableSwitchInsnNode) node).labels, ((TableSwitchInsnNode) node).dflt);
            } else if (node instanceof LookupSwitchInsnNode) {
                branches += distinct(((LookupSwitchInsnNode) node).labels, ((LookupSwitchInsnNode) node).dflt);
            }
        }
        Set<Integer> departures = Set.of();
        if (before != null && before.instructions.size() > 0 && method.instructions.size() > 0) {
            // An instruction list numbers itself on first use, and the original's is shared between threads.
            synchronized (before) {
                departures = Departures.between(before, method);
            }
        }
        return Map.of("code", hash(bytes), "lines", lines, "branches", branches, "departures", departures);
    }

    /** In a class of its own, a method's bytes do not depend on the constants of the others. */
    private static byte[] codeOf(MethodNode method) {
        ClassWriter alone = new ClassWriter(0);
        alone.visit(Opcodes.V1_8, 0, "Alone", null, null, null);
        MethodVisitor writer = alone.visitMethod(method.access, method.name, method.desc, null, null);
        method.localVariables = null;
        method.accept(new MethodVisitor(Opcodes.ASM9, writer) {
            @Override
            public void visitLineNumber(int line, Label start) {
                super.visitLineNumber(1, start);
            }
        });
        return alone.toByteArray();
    }

    private static int distinct(List<LabelNode> targets, LabelNode otherwise) {
        Set<LabelNode> all = new HashSet<>(targets);
        all.add(otherwise);
        return all.size();
    }

    private void declare(int access, String name, Object... details) {
        if ((access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC)) == 0) {
            api.add(name + " " + access + " " + Arrays.toString(details));
        }
    }

    private static String hash(byte[] bytes) {
        try {
            return new BigInteger(1, MessageDigest.getInstance("SHA-256").digest(bytes), 0, 12).toString(16);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every JDK has SHA-256", e);
        }
    }
}
