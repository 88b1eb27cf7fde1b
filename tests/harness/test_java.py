import json

from lab import verdicts


def test_inputs_reach_the_overload_of_their_declared_type(lab):
    lab.source("""
        public static String f(int x) { return "int"; }
        public static String f(long x) { return "long"; }
        public static String f(float x) { return "float"; }
        public static String f(double x) { return "double"; }
        public static String f(char x) { return "char"; }
        public static String f(boolean x) { return "boolean"; }
        public static String f(String x) { return "String"; }
        public static String f(long[] x) { return "long[]"; }
        public static String f(double[][] x) { return "double[][]"; }
        public static String f(Object x) { return "Object"; }
        public static int version() { return 1; }
    """)
    lab.patch("changed", "return 1;", "return 2;")
    lab.harness("""
        @harness(a=ints(0, 1), b=longs(0, 1), c=floats(0, 1), d=doubles(0, 1), e=chars(), f=booleans(), g=strings(),
                 h=arrays(longs()), i=arrays(arrays(doubles())))
        def types(java, a, b, c, d, e, f, g, h, i):
            S = java["p.S"]
            casts = java.cast("long", a + 1), java.cast("java.lang.Object", g)
            casts += java.cast("long[]", None), java.cast(i.getClass(), None)
            preserve_if(True, *map(S.f, (a, b, c, d, e, f, g, h, i, *casts)), S.version())
    """)
    expected = ["int", "long", "float", "double", "char", "boolean", "String", "long[]", "double[][]", "long", "Object"]
    assert lab.validate().patches[0].witness.original == [*expected, "long[]", "double[][]", 1]


def test_callbacks_helpers_and_hidden_members_belong_to_the_running_version(lab):
    lab.source("""
        public interface Step { int apply(int x); }
        private int base;
        private S(int base) { this.base = base; }
        protected S() {}
        private int hidden(int x) { return base + x + offset(); }
        static int offset() { return 1; }
        public static int twice(Step step, int x) { return step.apply(step.apply(x)) + offset(); }
        public static int length(Comparable<String> key) { return key.toString().length(); }
        public static int count(S[] all) { return all.length + offset(); }
    """)
    lab.patch("changed", "return 1;", "return 100;")
    lab.harness('''
        CHILD = java_helper("""package p; public class Child extends S { public int get() { return offset(); } }""")

        @harness()
        def reach(java):
            S = java["p.S"]
            assert S.length("key") == 3
            made = java.new(S, 5)
            java.set(made, "base", java.get(made, "base") * 2)
            step = java.implement("p.S.Step", lambda x: 3 * x)
            both = java.array(S, [made, java[CHILD]()])
            preserve_if(True, java.call(made, "hidden", 7), S.twice(step, 2), java[CHILD]().get(), S.count(both))
    ''')
    witness = lab.validate().patches[0].witness
    assert (witness.original, witness.patched) == ([18, 19, 1, 3], [117, 118, 100, 102])


def test_outputs_become_plain_values_in_valid_json(lab):
    lab.source("""
        public enum Colour { RED }
        public static class Point { public int x = 1; private int y = 2, cache = 3; public int getY() { return y; } }
        public static Object[] all() {
            java.util.List<Object> cycle = new java.util.ArrayList<>();
            cycle.add(cycle);
            return new Object[] {'c', 1.5f, Double.NaN, new int[] {1}, new java.util.HashSet<>(java.util.List.of(2, 1)),
                java.util.Map.of("k", Colour.RED), new IllegalStateException("text"), new Point(), cycle,
                new java.math.BigInteger("123456789012345678901234567890"), null};
        }
        public static double edge() { return 1 / 0.0; }
    """)
    lab.patch("changed", "1 / 0.0", "-1 / 0.0")
    lab.harness("""
        @harness()
        def outputs(java):
            preserve_if(True, java["p.S"].all, lambda: java["p.S"].edge())
    """)
    witness = json.loads(lab.validate().to_json(), parse_constant=lambda _: 1 / 0)["patches"][0]["witness"]
    point = {"object": "p.S$Point", "fields": {"x": 1, "y": 2}}
    assert witness["original"][0] == [
        *("c", 1.5, "NaN", [1], {"set": [1, 2]}, {"map": [["k", "RED"]]}),
        *({"exception": "java.lang.IllegalStateException"}, point, ["<cycle>"], 123456789012345678901234567890, None),
    ]
    assert (witness["original"][1], witness["patched"][1]) == ("Infinity", "-Infinity")


def test_each_condition_means_what_the_reference_says(lab):
    lab.source("""
        public static int f(int x) {
            if (x < 0) throw new IllegalArgumentException("negative");
            if (x == 7) throw new IllegalStateException("the bug");
            if (x == 8) return -1;
            return x;
        }
    """)
    fix = 'if (x == 7) throw new IllegalStateException("the bug");\n    if (x == 8) return -1;'
    lab.patch("correct", fix, "if (x == 7 || x == 8) return x;")
    lab.patch("incomplete", fix, "if (x == 7) return x;\n    if (x == 8) return -1;")
    lab.patch("throws", fix, "if (x == 3) throw new ArithmeticException();")
    lab.patch("differs-where-discarded", fix, "if (x > 15) return 0;")
    lab.patch("other-class", f'IllegalArgumentException("negative");\n    {fix}', "ArithmeticException();")
    lab.harness("""
        @harness(x=ints(0, 20))
        def values(java, x):
            try:
                result = java["p.S"].f(x)
            except java["java.lang.RuntimeException"]:
                fail_to_preserve()
            preserve_if(result >= 0, result)
            expect(result >= 0, "a result is never negative")
            assume(x <= 15)

        @harness(x=ints(-5, -1))
        def errors(java, x):
            preserve_if(True, attempt(java["p.S"].f, x))
    """)
    lab.patches.joinpath("other-message").write_text(lab.diff(f'"negative");\n    {fix}', '"other");'))
    report = lab.validate()
    kinds = {patch.id: patch.witness and (patch.witness.kind, patch.witness.inputs) for patch in report.patches}
    assert kinds == {
        "correct": None,
        "incomplete": ("expectation", {"x": 8}),
        "throws": ("exception", {"x": 3}),
        "differs-where-discarded": None,
        "other-message": None,
        "other-class": ("different", {"x": -1}),
    }
    assert verdicts(report)["correct"] == "survived"
    assert verdicts(lab.validate(expectations=False))["incomplete"] != "rejected"


def test_expect_counts_even_if_the_original_never_gets_to_it(lab):
    lab.source("\npublic static int f(int x) { throw new IllegalStateException(); }\n")
    lab.patch("right", "throw new IllegalStateException();", "return x;")
    lab.patch("wrong", "throw new IllegalStateException();", "return 0;")
    lab.harness("""
        def check(ok):
            expect(ok, "f is the identity")

        @harness(x=ints(0, 9))
        def identity(java, x):
            check(java["p.S"].f(x) == x)
    """)
    assert verdicts(lab.validate()) == {"right": "survived", "wrong": "rejected"}
