package poracle.toolchain;

import static org.junit.Assert.assertEquals;

import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

public class DeparturesTest {
    @Rule
    public final TemporaryFolder folder = new TemporaryFolder();

    private MethodNode method(String body) throws IOException {
        String out = folder.newFolder().getPath();
        String source = "class A { static int f(int x) { " + body + " } }";
        Compiler.compile(List.of("A.java"), List.of(source), "", "", Runtime.version().feature(), out);
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(Path.of(out, "A.class"))).accept(type, 0);
        return type.methods.get(1);
    }

    private Set<Integer> departures(String original, String patched) throws IOException {
        return Departures.between(method(original), method(patched));
    }

    @Test
    public void layoutIsNoDeparture() throws IOException {
        assertEquals(Set.of(), departures("while (x > 0) x--; return x;", "while (x > 0) {\nx--;\n}\nreturn x;"));
    }

    @Test
    public void aChangeInOneBranchDepartsThereAlone() throws IOException {
        // iload, ifle, iconst_1, ireturn, iconst_2, ireturn
        assertEquals(Set.of(2), departures("if (x > 0) return 1; return 2;", "if (x > 0) return x * x; return 2;"));
    }

    @Test
    public void aMovedJumpTargetDepartsWhereItLands() throws IOException {
        // iload, ifle, iinc 1, iinc 2, iload, ireturn
        assertEquals(Set.of(3), departures("if (x > 0) { x++; } x += 2; return x;", "if (x > 0) { x++; x += 2; } return x;"));
    }

    @Test
    public void aNewHandlerDepartsWhereItStartsToApply() throws IOException {
        String guarded = "x++; try { return 1 / x; } catch (RuntimeException e) { return 0; }";
        assertEquals(Set.of(1), departures("x++; return 1 / x;", guarded));
    }
}
