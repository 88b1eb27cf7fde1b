import pytest
from lab import files_in, verdicts

from poracle_py import HarnessError, PoracleError

SAME = """
    @harness(x=ints(0, 9))
    def same(java, x):
        preserve_if(True, java["p.S"].f(x))
"""


def test_patches_may_add_delete_and_retype_and_a_bad_one_stops_no_other(lab):
    lab.source("\npublic static long f(int x) { return T.g(x); }\n")
    lab.source("\nstatic int g(int x) { return x; }\n", "T")
    lab.patch("retyped", "static int g(int x)", "static long g(long x)", "src/p/T.java")
    lab.patch("breaks-caller", "int g(", "int other(", "src/p/T.java")
    lab.patch("syntax", "T.g(x);", "T.g(x)")
    lab.patch("adds", "T.g(x)", "U.g(x)")
    with (lab.patches / "adds").open("a") as patch:
        patch.write("--- /dev/null\n+++ b/src/p/U.java\n@@ -0,0 +1 @@\n")
        patch.write("+package p; class U { static int g(int x) { return x + 1; } }\n")
    removed = "".join(f"-{line}\n" for line in (lab.project / "src/p/T.java").read_text().splitlines())
    (lab.patches / "deletes").write_text(f"--- a/src/p/T.java\n+++ /dev/null\n@@ -1,5 +0,0 @@\n{removed}")
    lab.harness(SAME)
    before = files_in(lab.project)
    report = lab.validate()
    invalid = dict.fromkeys(["breaks-caller", "syntax", "deletes"], "invalid")
    assert verdicts(report) == {"retyped": "survived", "adds": "rejected", **invalid}
    assert "S.java:4: ';' expected" in report.patch("syntax").reason
    assert "S.java:4: cannot find symbol" in report.patch("breaks-caller").reason
    assert files_in(lab.project) == before


def test_old_sources_compile_as_far_as_they_can(lab):
    lab.source("""
        public static int f(int x) { return x; }
        static int old(java.math.BigDecimal a, Object b) {
            return a.compareTo(b);
        }
    """)
    lab.write("src/p/enum/Old.java", "package p.enum;\npublic class Old { int x = 1; }\n")
    lab.patch("fine", "return x;", "return x + 0 * x;")
    lab.patch("in-old-method", "a.compareTo(b);", "-a.compareTo(b);")
    lab.patch("in-old-file", "x = 1", "x = 2", "src/p/enum/Old.java")
    (lab.project / "src/p/Latin.java").write_bytes(b"\xef\xbb\xbfpackage p;\r\n// caf\xe9\r\nclass Latin {}\r\n")
    lab.harness(SAME)
    report = lab.validate()
    assert verdicts(report) == {"fine": "survived", "in-old-method": "inconclusive", "in-old-file": "inconclusive"}
    assert "does not compile in the original either" in report.patch("in-old-method").reason
    assert sum("do not compile" in note for note in report.notes) == 2


def test_a_source_that_only_java_8_accepts_compiles(lab):
    lab.source("\npublic static int f(int x) { int _ = x; return _; }\n")
    lab.patch("wrong", "return _;", "return -_;")
    lab.harness(SAME)
    assert verdicts(lab.validate()) == {"wrong": "rejected"}


def test_a_changed_subject_is_compiled_again_and_an_unchanged_one_is_not(lab, cache):
    lab.source("\npublic static int f(int x) {\nint y = 41;\n\n\n\nreturn y;\n}\n")
    lab.patch("zero", "return y;", "return 0;")
    lab.harness(SAME)
    first = lab.validate()
    index = cache / "builds" / first.subject.content_hash / "index.json"
    built = index.stat().st_mtime_ns
    assert lab.validate().subject.content_hash == first.subject.content_hash
    assert index.stat().st_mtime_ns == built
    lab.source("\npublic static int f(int x) {\nint y = 42;\n\n\n\nreturn y;\n}\n")
    assert lab.validate().patches[0].witness.original == [42]


def test_a_changed_resource_is_a_change(lab):
    lab.source("""
        public static int f(int x) throws Exception { return S.class.getResourceAsStream("digit.txt").read(); }
    """)
    lab.write("src/p/digit.txt", "1\n")
    lab.patch("other", "1", "2", "src/p/digit.txt")
    lab.harness(SAME)
    assert lab.validate().patches[0].witness.patched == [ord("2")]


def test_zone_locale_and_encoding_are_pinned_and_recorded(lab, monkeypatch):
    monkeypatch.setenv("TZ", "Asia/Tokyo")
    monkeypatch.setenv("_JAVA_OPTIONS", "-Duser.language=tr -Dfile.encoding=ISO-8859-9")
    lab.source("""
        public static String f(int x) {
            return java.util.TimeZone.getDefault().getID() + " " + java.util.Locale.getDefault() + " "
                + java.nio.charset.Charset.defaultCharset();
        }
    """)
    lab.patch("other", "defaultCharset()", "defaultCharset() + x")
    lab.harness(SAME)
    report = lab.validate()
    recorded = report.environment
    assert report.patches[0].witness.original == [f"{recorded.time_zone} {recorded.locale} {recorded.encoding}"]
    assert (recorded.time_zone, recorded.locale) == ("America/Los_Angeles", "en_US")


def test_a_missing_library_is_named_when_a_class_needs_it(lab):
    lab.source("\npublic static int g() { return 1; }\n", "T")
    lab.write("src/p/S.java", "package p;\nimport lib.Gone;\npublic class S extends Gone {}\n")
    lab.patch("any", "return 1;", "return 2;", "src/p/T.java")
    lab.harness(SAME)
    with pytest.raises(HarnessError, match=r"package lib does not exist.*gone\.jar is missing"):
        lab.validate(classpath=lab.folder / "gone.jar")


def test_a_subject_of_which_nothing_compiles_is_an_error(lab):
    lab.source("\nint x = ;\n")
    lab.patch("any", "= ;", "= 1;")
    lab.harness(SAME)
    with pytest.raises(PoracleError, match=r"does not compile: S\.java:4"):
        lab.validate()


def test_a_patch_may_rename_a_class_and_a_dead_library_does_no_harm(lab):
    lab.source("\npublic static int f(int x) { return T.g(x); }\n")
    lab.source("\nstatic int g(int x) { return x; }\n", "T")
    lab.patch("renames", "T.g(x)", "U.g(x)")
    with (lab.patches / "renames").open("a") as patch:
        patch.write("diff --git a/src/p/T.java b/src/p/U.java\nrename from src/p/T.java\nrename to src/p/U.java\n")
        patch.write(lab.diff("class T", "class U", "src/p/T.java"))
    lab.harness(SAME)
    report = lab.validate(classpath=lab.folder / "gone.jar")
    assert verdicts(report) == {"renames": "survived"}
    assert any("gone.jar does not exist" in note for note in report.notes)
