package poracle.guard;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Puts the hooks into the JDK's class files. */
final class Weaver implements Opcodes {
    /** The JDK's classes cannot see the guard's, so they call it through a field of this class, which joins them. */
    static final String GATE = "jdk/internal/misc/PoracleGate";
    static final String FIELD = "guard";
    private static final String CONSUMER = "java/util/function/ObjIntConsumer";

    private Weaver() {}

    static byte[] gate() {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(V11, ACC_PUBLIC | ACC_FINAL, GATE, null, "java/lang/Object", null);
        writer.visitField(ACC_PUBLIC | ACC_STATIC, FIELD, "L" + CONSUMER + ";", null, null);
        return writer.toByteArray();
    }

    /** The changed class files by name. A JDK that lacks a method is refused, and not left unguarded. */
    static Map<String, byte[]> weave() throws IOException {
        Map<String, List<Hook>> owners = new LinkedHashMap<>();
        for (Hook hook : Hook.ALL) {
            if (hook.act.kind == null || !hook.act.kind.isAllowed()) {
                owners.putIfAbsent(hook.owner, new ArrayList<>());
                owners.get(hook.owner).add(hook);
            }
        }
        Map<String, byte[]> woven = new LinkedHashMap<>();
        for (Map.Entry<String, List<Hook>> owner : owners.entrySet()) {
            Set<String> found = new HashSet<>();
            byte[] file = classFile(owner.getKey());
            byte[] changed = file == null ? null : weave(new ClassReader(file), owner.getValue(), found);
            if (!found.isEmpty()) {
                woven.put(owner.getKey(), changed);
            }
            for (Hook hook : owner.getValue()) {
                if (!hook.optional && !found.containsAll(hook.methods)) {
                    throw new IllegalStateException("The guard does not know this JDK's " + hook.owner);
                }
            }
        }
        return woven;
    }

    /** Null if this JDK has no such class. */
    static byte[] classFile(String name) throws IOException {
        try (InputStream file = Object.class.getModule().getResourceAsStream(name + ".class")) {
            return file == null ? null : file.readAllBytes();
        }
    }

    private static byte[] weave(ClassReader reader, List<Hook> hooks, Set<String> found) {
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(new ClassVisitor(ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String desc, String signature, String[] thrown) {
                MethodVisitor next = super.visitMethod(access, name, desc, signature, thrown);
                String member = name.concat(desc);
                for (Hook hook : hooks) {
                    for (String start : hook.methods) {
                        if (member.startsWith(start) && (access & (ACC_NATIVE | ACC_ABSTRACT | ACC_BRIDGE)) == 0) {
                            found.add(start);
                            return new Asking(next, hook, (access & ACC_STATIC) != 0, desc);
                        }
                    }
                }
                return next;
            }
        }, 0);
        return writer.toByteArray();
    }

    /** Starts a method with a call that hands the guard the receiver, or null, and then the arguments. */
    private static final class Asking extends MethodVisitor {
        private static final int STACK = 5;

        private final Hook hook;
        private final boolean isStatic;
        private final Type[] arguments;

        Asking(MethodVisitor next, Hook hook, boolean isStatic, String descriptor) {
            super(ASM9, next);
            this.hook = hook;
            this.isStatic = isStatic;
            arguments = Type.getArgumentTypes(descriptor);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitFieldInsn(GETSTATIC, GATE, FIELD, "L" + CONSUMER + ";");
            visitIntInsn(BIPUSH, arguments.length + 1);
            visitTypeInsn(ANEWARRAY, "java/lang/Object");
            int local = 0;
            if (!isStatic) {
                store(0, Type.getObjectType(hook.owner), local++);
            }
            for (int i = 0; i < arguments.length; local += arguments[i++].getSize()) {
                if (arguments[i].getSize() == 1) {
                    store(i + 1, arguments[i], local);
                }
            }
            visitIntInsn(BIPUSH, hook.act.ordinal());
            visitMethodInsn(INVOKEINTERFACE, CONSUMER, "accept", "(Ljava/lang/Object;I)V", true);
        }

        /** Booleans go as integers. */
        private void store(int index, Type type, int local) {
            visitInsn(DUP);
            visitIntInsn(BIPUSH, index);
            visitVarInsn(type.getOpcode(ILOAD), local);
            if (type.getOpcode(ILOAD) == ILOAD) {
                visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", false);
            } else if (index == 0 && hook.passesFile) {
                visitFieldInsn(GETFIELD, hook.owner, "file", "Lsun/nio/fs/UnixPath;");
            }
            visitInsn(AASTORE);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(Math.max(stack, STACK), locals);
        }
    }
}
