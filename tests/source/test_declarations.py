from poracle_py.source.declarations import methods_of, package_of, type_names
from poracle_py.source.syntax import Syntax, tokens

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
