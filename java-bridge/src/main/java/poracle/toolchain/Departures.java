package poracle.toolchain;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds where two versions of a method can first behave differently, by walking both in step from their entries.
 *
 * <p>Until the original gets to one of these instructions, both have run the same instructions on the same state. So
 * a run of the original that gets to none is also the patch's run.
 */
final class Departures implements Opcodes {
    private Departures() {}

    /** Positions among the original's instructions, not counting labels, frames and line numbers. */
    static Set<Integer> between(MethodNode original, MethodNode patched) {
        Set<AbstractInsnNode> departures = new HashSet<>();
        Set<List<AbstractInsnNode>> seen = new HashSet<>();
        Deque<List<AbstractInsnNode>> pending = new ArrayDeque<>();
        pending.add(List.of(real(original.instructions.getFirst()), real(patched.instructions.getFirst())));
        while (!pending.isEmpty()) {
            List<AbstractInsnNode> pair = pending.remove();
            if (!seen.add(pair)) {
                continue;
            }
            Step left = new Step(original, pair.get(0));
            Step right = new Step(patched, pair.get(1));
            if (!left.meaning.equals(right.meaning)) {
                departures.add(pair.get(0));
                continue;
            }
            for (int i = 0; i < left.next.size(); i++) {
                pending.add(List.of(real(left.next.get(i)), real(right.next.get(i))));
            }
        }
        Set<Integer> positions = new TreeSet<>();
        int position = 0;
        for (AbstractInsnNode node : original.instructions) {
            if (departures.contains(node)) {
                positions.add(position);
            }
            position += node.getOpcode() < 0 ? 0 : 1;
        }
        return positions;
    }

    private static AbstractInsnNode real(AbstractInsnNode start) {
        AbstractInsnNode node = start;
        while (node.getOpcode() < 0) {
            node = node.getNext();
        }
        return node;
    }

    /** What one instruction does, and where control can go after it. Equal meanings have matching successors. */
    private static final class Step {
        final List<Object> meaning = new ArrayList<>();
        final List<AbstractInsnNode> next = new ArrayList<>();

        Step(MethodNode method, AbstractInsnNode node) {
            int opcode = node.getOpcode();
            meaning.add(opcode);
            describe(node);
            boolean leaves = opcode >= TABLESWITCH && opcode <= RETURN || opcode == GOTO || opcode == ATHROW;
            if (!leaves) {
                next.add(node.getNext());
            }
            int index = method.instructions.indexOf(node);
            for (TryCatchBlockNode block : method.tryCatchBlocks) {
                if (method.instructions.indexOf(block.start) < index && index < method.instructions.indexOf(block.end)) {
                    meaning.add(block.type);
                    next.add(block.handler);
                }
            }
        }

        private void describe(AbstractInsnNode node) {
            if (node instanceof VarInsnNode) {
                meaning.add(((VarInsnNode) node).var);
            } else if (node instanceof IntInsnNode) {
                meaning.add(((IntInsnNode) node).operand);
            } else if (node instanceof LdcInsnNode) {
                meaning.add(((LdcInsnNode) node).cst);
            } else if (node instanceof TypeInsnNode) {
                meaning.add(((TypeInsnNode) node).desc);
            } else if (node instanceof IincInsnNode) {
                meaning.add(List.of(((IincInsnNode) node).var, ((IincInsnNode) node).incr));
            } else if (node instanceof MultiANewArrayInsnNode) {
                meaning.add(List.of(((MultiANewArrayInsnNode) node).desc, ((MultiANewArrayInsnNode) node).dims));
            } else if (node instanceof FieldInsnNode) {
                FieldInsnNode field = (FieldInsnNode) node;
                meaning.add(List.of(field.owner, field.name, field.desc));
            } else if (node instanceof MethodInsnNode) {
                MethodInsnNode call = (MethodInsnNode) node;
                meaning.add(List.of(call.owner, call.name, call.desc));
            } else if (node instanceof InvokeDynamicInsnNode) {
                InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) node;
                meaning.add(List.of(call.name, call.desc, call.bsm, Arrays.asList(call.bsmArgs)));
            } else if (node instanceof JumpInsnNode) {
                next.add(((JumpInsnNode) node).label);
            } else if (node instanceof TableSwitchInsnNode) {
                TableSwitchInsnNode table = (TableSwitchInsnNode) node;
                branch(List.of(table.min, table.max), table.labels, table.dflt);
            } else if (node instanceof LookupSwitchInsnNode) {
                LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) node;
                branch(lookup.keys, lookup.labels, lookup.dflt);
            }
        }

        private void branch(List<Integer> keys, List<LabelNode> targets, LabelNode otherwise) {
            meaning.add(keys);
            next.addAll(targets);
            next.add(otherwise);
        }
    }
}
