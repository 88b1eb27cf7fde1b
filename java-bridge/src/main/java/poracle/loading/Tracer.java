package poracle.loading;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

import poracle.runtime.Comparisons;
import poracle.runtime.Trace;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Adds coverage and comparison probes to one method.
 *
 * <p>A hook before each jump works out which edge will be taken. So only straight-line code is added, and the method's
 * stack map frames stay valid without loading any class to recompute them.
 */
final class Tracer implements Opcodes {
    private static final String COMPARISONS = "poracle/runtime/Comparisons";
    private static final String TWO_OBJECTS = "(Ljava/lang/Object;Ljava/lang/Object;I)V";
    private static final Set<String> TEXT_TESTS = Set.of(
            "equals", "equalsIgnoreCase", "contentEquals", "compareTo", "compareToIgnoreCase",
            "startsWith", "endsWith", "contains", "indexOf", "lastIndexOf");
    private static final Set<String> HASH_ORDER_CALLS = Set.of(
            "hashCode", "identityHashCode", "hash", "keySet", "entrySet", "values", "keys", "elements", "forEach",
            "toSet", "newKeySet", "newSetFromMap");
    private static final int EXTRA_STACK = 3;

    private final MethodNode method;
    private final boolean focused;
    private final MethodProbes probes = new MethodProbes();
    private int line;
    /** The id of the long or floating-point comparison whose result the next jump tests. */
    private int pending = -1;

    private Tracer(MethodNode method, boolean focused) {
        this.method = method;
        this.focused = focused;
    }

    /**
     * @param focused whether to probe each line too
     * @param comparisons whether to probe jumps and switches
     * @param watched the index under which to report each of these instruction positions
     */
    static MethodProbes trace(MethodNode method, boolean focused, boolean comparisons, Map<Integer, Integer> watched) {
        Tracer tracer = new Tracer(method, focused);
        tracer.addProbes(comparisons && !method.name.equals("<clinit>"), watched);
        return tracer.probes;
    }

    private void addProbes(boolean comparisons, Map<Integer, Integer> watched) {
        int position = 0;
        for (AbstractInsnNode node : method.instructions.toArray()) {
            if (node instanceof LineNumberNode) {
                line = ((LineNumberNode) node).line;
                if (focused) {
                    probes.lines.add(probeAt(node));
                }
            } else if (node.getOpcode() >= 0) {
                Integer index = watched.isEmpty() ? null : watched.get(position++);
                if (index != null) {
                    Trace.watch(probeAt(node), index);
                }
                if (comparisons) {
                    visit(node);
                }
            }
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (block.type != null) {
                probeAt(block.handler);
            }
        }
        method.instructions.insert(hit(probes.entry));
        method.maxStack += EXTRA_STACK;
    }

    private void visit(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        int compared = pending;
        pending = -1;
        if (opcode >= IFEQ && opcode <= IFLE) {
            addBranches(compared >= 0 ? compared : observe(node, DUP, "againstZero", "(II)V"), opcode - IFEQ);
        } else if (opcode >= IF_ICMPEQ && opcode <= IF_ICMPLE) {
            addBranches(observe(node, DUP2, "ints", "(III)V"), opcode - IF_ICMPEQ);
        } else if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
            addBranches(observe(node, DUP2, "references", TWO_OBJECTS), 0);
        } else if (opcode == IFNULL || opcode == IFNONNULL) {
            addBranches(observe(node, DUP, "againstNull", "(Ljava/lang/Object;I)V"), 0);
        } else if (opcode >= LCMP && opcode <= DCMPG) {
            replaceComparison(node);
        } else if (node instanceof TableSwitchInsnNode) {
            TableSwitchInsnNode table = (TableSwitchInsnNode) node;
            int[] keys = new int[table.labels.size()];
            Arrays.setAll(keys, i -> table.min + i);
            addSwitch(node, keys, table.labels, table.dflt);
        } else if (node instanceof LookupSwitchInsnNode) {
            LookupSwitchInsnNode lookup = (LookupSwitchInsnNode) node;
            addSwitch(node, toArray(lookup.keys), lookup.labels, lookup.dflt);
        } else if (node instanceof MethodInsnNode) {
            MethodInsnNode call = (MethodInsnNode) node;
            probes.usesHashOrder |= usesHashOrder(call);
            if (testsText(call)) {
                observe(node, DUP2, "texts", TWO_OBJECTS);
            }
        } else if (node instanceof LdcInsnNode) {
            Object constant = ((LdcInsnNode) node).cst;
            if (constant instanceof Number || constant instanceof String) {
                probes.constants.add(constant instanceof Float ? (Object) ((Float) constant).doubleValue() : constant);
            }
        } else if (opcode == BIPUSH || opcode == SIPUSH) {
            probes.constants.add(((IntInsnNode) node).operand);
        }
    }

    private static boolean usesHashOrder(MethodInsnNode call) {
        return call.owner.equals("java/util/HashSet")
                || HASH_ORDER_CALLS.contains(call.name) && !call.owner.equals("java/lang/String");
    }

    private static boolean testsText(MethodInsnNode call) {
        if (call.getOpcode() == INVOKESTATIC) {
            return call.owner.equals("java/util/Objects") && call.name.equals("equals");
        }
        boolean oneObject = call.desc.startsWith("(L") && call.desc.indexOf(';') + 1 == call.desc.indexOf(')');
        return oneObject && call.owner.equals("java/lang/String") && TEXT_TESTS.contains(call.name);
    }

    /** Passes a copy of the operands to a hook, and returns the comparison's id. */
    private int observe(AbstractInsnNode node, int copy, String hook, String descriptor) {
        int id = Comparisons.reserve(focused);
        callBefore(node, new InsnNode(copy), id, hook, descriptor);
        return id;
    }

    /** Two longs or doubles cannot be copied on the stack, so the hook does the comparing. */
    private void replaceComparison(AbstractInsnNode node) {
        int opcode = node.getOpcode();
        pending = Comparisons.reserve(focused);
        if (opcode == LCMP) {
            callBefore(node, new InsnNode(NOP), pending, "longs", "(JJI)I");
        } else {
            InsnNode unordered = new InsnNode(opcode == FCMPL || opcode == DCMPL ? ICONST_M1 : ICONST_1);
            boolean single = opcode <= FCMPG;
            callBefore(node, unordered, pending, single ? "floats" : "doubles", single ? "(FFII)I" : "(DDII)I");
        }
        method.instructions.remove(node);
    }

    /** @param relation 0 and 1 for equality, 2 and 3 for {@code <} and its negation, 4 and 5 for {@code >} and its */
    private void addBranches(int id, int relation) {
        int alone = relation < 2 ? Comparisons.EQUAL : relation < 4 ? Comparisons.LESS : Comparisons.GREATER;
        probes.branches.add(new MethodProbes.Branch(line, id + alone));
        probes.branches.add(new MethodProbes.Branch(line, id + (alone + 1) % 3, id + (alone + 2) % 3));
    }

    private void addSwitch(AbstractInsnNode node, int[] keys, List<LabelNode> targets, LabelNode otherwise) {
        int id = Comparisons.reserveSwitch(keys);
        callBefore(node, new InsnNode(DUP), id, "select", "(II)V");
        Map<LabelNode, List<Integer>> byTarget = new LinkedHashMap<>();
        for (int i = 0; i <= keys.length; i++) {
            LabelNode target = i < keys.length ? targets.get(i) : otherwise;
            byTarget.computeIfAbsent(target, label -> new ArrayList<>()).add(id + i);
            if (target != otherwise) {
                probes.constants.add(keys[i]);
            }
        }
        for (List<Integer> ids : byTarget.values()) {
            probes.branches.add(new MethodProbes.Branch(line, toArray(ids)));
        }
    }

    private void callBefore(AbstractInsnNode node, InsnNode first, int id, String hook, String descriptor) {
        InsnList call = new InsnList();
        call.add(first);
        call.add(new LdcInsnNode(id));
        call.add(new MethodInsnNode(INVOKESTATIC, COMPARISONS, hook, descriptor));
        method.instructions.insertBefore(node, call);
    }

    private int probeAt(AbstractInsnNode position) {
        AbstractInsnNode node = position;
        while (node.getOpcode() < 0) {
            node = node.getNext();
        }
        int probe = Trace.reserve(1);
        // Frames name an object under construction by the label of its NEW, so nothing may come between the two.
        if (node.getOpcode() == NEW) {
            method.instructions.insert(node, hit(probe));
        } else {
            method.instructions.insertBefore(node, hit(probe));
        }
        return probe;
    }

    private static InsnList hit(int probe) {
        InsnList call = new InsnList();
        call.add(probe <= Short.MAX_VALUE ? new IntInsnNode(SIPUSH, probe) : new LdcInsnNode(probe));
        call.add(new MethodInsnNode(INVOKESTATIC, "poracle/runtime/Trace", "hit", "(I)V"));
        return call;
    }

    private static int[] toArray(List<Integer> values) {
        int[] array = new int[values.size()];
        Arrays.setAll(array, values::get);
        return array;
    }
}
