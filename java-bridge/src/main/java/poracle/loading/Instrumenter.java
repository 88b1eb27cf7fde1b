package poracle.loading;

import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.MethodNode;

import poracle.runtime.Trace;
import poracle.values.Json;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Rewrites one version's classes, and remembers their probes. Every method pays fuel. A method is named
 * {@code package/Class.name(descriptor)}.
 */
public final class Instrumenter {
    private final boolean traceAll;
    private boolean comparisons = true;
    private final Set<String> focus;
    private final Map<String, Map<Integer, Integer>> watched = new HashMap<>();
    private final Map<String, MethodProbes> probes = new LinkedHashMap<>();

    /**
     * @param traceAll whether every method gives feedback, and not only the focused ones
     * @param focused the methods whose lines are probed
     */
    public Instrumenter(boolean traceAll, String... focused) {
        this.traceAll = traceAll;
        focus = Set.of(focused);
    }

    /** Probes lines alone, which keeps classes with thousands of focused methods small and fast. */
    public void leaveComparisons() {
        comparisons = false;
    }

    /** Has {@link Trace#publish} report {@code index} when a method gets to this instruction. */
    public void watch(String method, int position, int index) {
        watched.computeIfAbsent(method, key -> new HashMap<>()).put(position, index);
    }

    byte[] instrument(byte[] original) {
        Set<String> tooLarge = new HashSet<>();
        while (true) {
            try {
                return rewrite(new ClassReader(original), tooLarge);
            } catch (MethodTooLargeException e) {
                tooLarge.add(e.getMethodName() + e.getDescriptor());
            }
        }
    }

    private byte[] rewrite(ClassReader reader, Set<String> tooLarge) {
        ClassWriter writer = new ClassWriter(reader, 0);
        String prefix = reader.getClassName() + ".";
        reader.accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String desc, String signature, String[] thrown) {
                MethodVisitor next = super.visitMethod(access, name, desc, signature, thrown);
                if ((access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE)) != 0) {
                    return next;
                }
                String key = prefix + name + desc;
                if (tooLarge.contains(name + desc)) {
                    probes.remove(key);
                    watched.getOrDefault(key, Map.of()).values().forEach(Trace::reachAlways);
                    return next;
                }
                MethodVisitor limiter = new Limiter(next, name);
                if (!traceAll && !focus.contains(key)) {
                    return limiter;
                }
                return new MethodNode(Opcodes.ASM9, access, name, desc, signature, thrown) {
                    @Override
                    public void visitEnd() {
                        probes.put(key, Tracer.trace(this, focus.contains(key), comparisons, watched.getOrDefault(key, Map.of())));
                        accept(limiter);
                    }
                };
            }
        }, 0);
        return writer.toByteArray();
    }

    /** JSON: for each focused method that was loaded, what ran on compared inputs. */
    public String coverage() {
        Map<String, Object> rows = new HashMap<>();
        for (String key : focus) {
            if (probes.containsKey(key)) {
                rows.put(key, probes.get(key).coverage());
            }
        }
        return Json.write(rows);
    }

    /** The traced methods that have run. */
    public Set<String> enteredMethods() {
        Set<String> entered = new LinkedHashSet<>();
        for (Map.Entry<String, MethodProbes> method : probes.entrySet()) {
            if (Trace.entered(method.getValue().entry)) {
                entered.add(method.getKey());
            }
        }
        return entered;
    }

    /** Whether code has run whose result may depend on identity hashes, which differ from loader to loader. */
    public boolean usedHashOrder() {
        for (MethodProbes method : probes.values()) {
            if (method.usesHashOrder && Trace.entered(method.entry)) {
                return true;
            }
        }
        return false;
    }

    /** JSON: the constants of the focused methods that have run, and those of the others that have. */
    public String constants() {
        Set<Object> focused = new LinkedHashSet<>();
        Set<Object> others = new LinkedHashSet<>();
        for (String key : enteredMethods()) {
            (focus.contains(key) ? focused : others).addAll(probes.get(key).constants);
        }
        return Json.write(List.of(focused, others));
    }
}
