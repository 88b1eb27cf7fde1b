from poracle_py.source.declarations import METHODS, methods_of, modifiers_of, package_of, public_type, type_names
from poracle_py.source.syntax import Syntax, outermost, tokens

CODE = """/* é → \udce9 */ package a . b;
class Side {}
public class Main {
    Main(final int[] a, int b[], java.util.Map<K, List<V>> c, @Deprecated String... d) {}
    abstract void bodiless();
    /** Doc. */ @Override public <T> void run(T t) { new Thread() { public void run() {} }; }
    enum Inner { A; int size() { return 1; } }
}
"""


def test_the_package_and_the_public_type_come_from_the_text():
    assert package_of(Syntax(CODE)) == "a.b"
    assert type_names(Syntax(CODE)) == ("Main", "Side")
    assert package_of(Syntax("class A {}")) == ""
    assert public_type(Syntax(CODE)) == "a.b.Main"
    assert public_type(Syntax("class A { public class B {} } // public class C {}")) is None


def test_outermost_methods_come_in_order_with_their_modifiers():
    found = [modifiers_of(node) for node in outermost(Syntax(CODE).root, METHODS)]
    assert found == [set(), {"abstract"}, {"public"}, set()]


def test_methods_have_their_owner_and_an_erased_signature():
    assert [f"{method.owner}: {method.signature}" for method in methods_of(Syntax(CODE))] == [
        "Main: Main(int[], int[], Map, String[])",
        "Main: run(T)",
        "Main.1: run()",
        "Main.Inner: size()",
    ]


def test_a_methods_span_counts_characters_and_starts_at_its_annotation():
    method = methods_of(Syntax(CODE))[1]
    assert CODE[method.start : method.end] == method.text
    assert method.text.startswith("@Override public")


def test_tokens_skip_comments_but_not_their_look_alikes_in_strings():
    assert tokens('f("// a", 1e-6) /* b */ // c') == ["f", "(", '"// a"', ",", "1e-6", ")"]


def test_a_text_block_and_a_hexadecimal_number_are_one_token_each():
    block = '"""\n  { "a" \\""" // b\n"""'
    assert tokens(f"{block} + 0xE+1 + 0x1p-2") == [block, "+", "0xE", "+", "1", "+", "0x1p-2"]
