package poracle.loading;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Puts the method bodies of many variants into one set of classes. Each changed method becomes a switch on
 * {@link poracle.runtime.Run#slot} that calls the running variant's body.
 */
public final class Merger implements Opcodes {
    private final Program program;
    private final Map<String, ClassNode> classes = new HashMap<>();
    /** By class, method and slot: the name of the body. */
    private final Map<String, Map<String, SortedMap<Integer, String>>> bodies = new HashMap<>();

    public Merger(Program program) {
        this.program = program;
    }

    /**
     * Makes {@code slot} run the body named {@code alias} for a method that is not a constructor.
     *
     * @param overlay where the body is, or null if one of that name has been added already
     */
    public void add(int slot, String className, String member, String alias, String overlay) {
        ClassNode merged = classes.computeIfAbsent(className, name -> parse(program.read(name + ".class")));
        if (overlay != null) {
            MethodNode body = find(parse(Program.read(new File(overlay, className + ".class"))), member);
            merged.methods.add(hide(body, alias));
        }
        bodies.computeIfAbsent(className, name -> new HashMap<>())
                .computeIfAbsent(member, name -> new TreeMap<>())
                .put(slot, alias);
    }

    public void writeTo(String folder) throws IOException {
        for (ClassNode type : classes.values()) {
            bodies.get(type.name).forEach((member, slots) -> type.methods.add(dispatcher(type, find(type, member), slots)));
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            File file = new File(folder, type.name + ".class");
            Files.createDirectories(file.toPath().getParent());
            Files.write(file.toPath(), writer.toByteArray());
        }
    }

    private static MethodNode dispatcher(ClassNode type, MethodNode original, SortedMap<Integer, String> slots) {
        MethodNode method = new MethodNode(original.access, original.name, original.desc, original.signature, null);
        method.exceptions = original.exceptions;
        method.visibleAnnotations = original.visibleAnnotations;
        Map<String, Label> targets = new TreeMap<>();
        Label otherwise = new Label();
        targets.put(hide(original, original.name + "$original").name, otherwise);
        int[] keys = slots.keySet().stream().mapToInt(slot -> slot).toArray();
        Label[] labels = slots.values().stream()
                .map(alias -> targets.computeIfAbsent(alias, name -> new Label()))
                .toArray(Label[]::new);
        method.visitFieldInsn(GETSTATIC, "poracle/runtime/Run", "slot", "I");
        method.visitLookupSwitchInsn(otherwise, keys, labels);
        targets.forEach((alias, label) -> {
            method.visitLabel(label);
            method.visitFrame(F_SAME, 0, null, 0, null);
            forward(type, method, alias);
        });
        return method;
    }

    private static void forward(ClassNode type, MethodNode method, String alias) {
        boolean isStatic = (method.access & ACC_STATIC) != 0;
        int local = 0;
        if (!isStatic) {
            method.visitVarInsn(ALOAD, local++);
        }
        for (Type argument : Type.getArgumentTypes(method.desc)) {
            method.visitVarInsn(argument.getOpcode(ILOAD), local);
            local += argument.getSize();
        }
        boolean isInterface = (type.access & ACC_INTERFACE) != 0;
        method.visitMethodInsn(isStatic ? INVOKESTATIC : INVOKESPECIAL, type.name, alias, method.desc, isInterface);
        method.visitInsn(Type.getReturnType(method.desc).getOpcode(IRETURN));
    }

    private static MethodNode hide(MethodNode method, String alias) {
        method.name = alias;
        method.access = ACC_PRIVATE | ACC_SYNTHETIC | method.access & (ACC_STATIC | ACC_STRICT);
        method.visibleAnnotations = null;
        method.localVariables = null;
        return method;
    }

    private static MethodNode find(ClassNode type, String member) {
        return type.methods.stream().filter(method -> member.equals(method.name + method.desc)).findFirst().orElseThrow();
    }

    private static ClassNode parse(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, 0);
        return type;
    }
}
