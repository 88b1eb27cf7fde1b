package poracle.loading;

import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

import java.util.HashSet;
import java.util.Set;

/** Makes a method pay {@link poracle.runtime.Fuel}, and keeps it from ending the JVM. */
final class Limiter extends MethodVisitor implements Opcodes {
    private static final String FUEL = "poracle/runtime/Fuel";

    private final boolean initialiser;
    private final Set<Label> passed = new HashSet<>();

    Limiter(MethodVisitor next, String name) {
        super(ASM9, next);
        initialiser = name.equals("<clinit>");
    }

    @Override
    public void visitCode() {
        super.visitCode();
        call(initialiser ? "enterInitialiser" : "tick", "()V");
    }

    @Override
    public void visitLabel(Label label) {
        passed.add(label);
        super.visitLabel(label);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        if (passed.contains(target)) {
            call("tick", "()V");
        }
        super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitInsn(int opcode) {
        if (initialiser && opcode == RETURN) {
            call("leaveInitialiser", "()V");
        }
        super.visitInsn(opcode);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        if (opcode == NEWARRAY) {
            chargeLength();
        }
        super.visitIntInsn(opcode, operand);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        if (opcode == ANEWARRAY) {
            chargeLength();
        }
        super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        String substitute = exitDescriptor(owner, name);
        if (substitute == null) {
            super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        } else {
            call("exit", substitute);
        }
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        Object[] replaced = arguments.clone();
        for (int i = 0; i < replaced.length; i++) {
            if (replaced[i] instanceof Handle) {
                Handle handle = (Handle) replaced[i];
                String substitute = exitDescriptor(handle.getOwner(), handle.getName());
                if (substitute != null) {
                    replaced[i] = new Handle(H_INVOKESTATIC, FUEL, "exit", substitute, false);
                }
            }
        }
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, replaced);
    }

    @Override
    public void visitMaxs(int stack, int locals) {
        super.visitMaxs(stack + 1, locals);
    }

    private static String exitDescriptor(String owner, String name) {
        if (!name.equals("exit") && !name.equals("halt")) {
            return null;
        }
        if (owner.equals("java/lang/Runtime")) {
            return "(Ljava/lang/Runtime;I)V";
        }
        return owner.equals("java/lang/System") ? "(I)V" : null;
    }

    private void chargeLength() {
        if (!initialiser) {
            super.visitInsn(DUP);
            call("allocate", "(I)V");
        }
    }

    private void call(String name, String descriptor) {
        super.visitMethodInsn(INVOKESTATIC, FUEL, name, descriptor, false);
    }
}
