package poracle.loading;

import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

import java.util.HashSet;
import java.util.Set;

/** Makes a method pay {@link poracle.runtime.Fuel}. */
final class Limiter extends MethodVisitor implements Opcodes {
    private static final String FUEL = "poracle/runtime/Fuel";

    private final boolean initialiser;
    private final boolean finaliser;
    private final Set<Label> passed = new HashSet<>();

    Limiter(MethodVisitor next, String name) {
        super(ASM9, next);
        initialiser = name.equals("<clinit>");
        finaliser = name.equals("finalize");
    }

    @Override
    public void visitCode() {
        super.visitCode();
        // The one way onto another thread without starting one.
        if (finaliser) {
            call("share", "()V");
        }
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
    public void visitMaxs(int stack, int locals) {
        super.visitMaxs(stack + 1, locals);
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
