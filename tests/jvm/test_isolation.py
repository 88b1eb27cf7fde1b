"""Whatever one patch does to the JVM that it shares, the others get the verdicts that they would get alone."""

import subprocess

import pytest
from lab import verdicts

from poracle_py.subjects import find_jdk

IMPORTS = "".join(
    f"import java.{name}.*;\n" for name in ("io", "nio.file", "util", "util.concurrent", "util.concurrent.locks")
)
# Zero only while everything is as new. The original does not look, so a change shows as a difference.
DAMAGE = """
    static int count;
    static List<long[]> hoard = new ArrayList<>();
    public static int damage() throws Exception {
        System.out.println("fine");
        new FileOutputStream(FileDescriptor.err).write(1);
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"), "left");
        boolean asNew = count == 0 && lib.Settings.scale == 1 && System.getProperty("mode") == null
            && String.format("%.1f", 0.5).equals("0.5") && Locale.getDefault().equals(Locale.US)
            && TimeZone.getDefault().getID().equals("America/Los_Angeles") && !Thread.interrupted()
            && !System.out.checkError() && !new File("left").exists() && !Files.exists(temporary);
        return asNew ? 0 : 100;
    }
"""
FIX = "return x < 0 ? -x : x;"
CORRUPTING = {
    "subject": "count++;",
    "library": "lib.Settings.scale++;",
    "property": 'System.setProperty("mode", "odd");',
    "properties": "System.setProperties(new Properties());",
    "locale": "Locale.setDefault(Locale.FRANCE);",
    "format": "Locale.setDefault(Locale.Category.FORMAT, Locale.FRANCE);",
    "zone": 'TimeZone.setDefault(TimeZone.getTimeZone("UTC"));',
    "streams": "System.out.close(); System.setOut(null); new FileOutputStream(FileDescriptor.err).close();",
    "interrupt": "Thread.currentThread().interrupt();",
    "files": 'new File("left").createNewFile(); new File(System.getProperty("java.io.tmpdir"), "left").mkdir();',
    "data": 'new File("data.txt").delete();',
}
THREADED = {
    "spinning": "new Thread(() -> { while (true) {} }).start();",
    "pooled": "ForkJoinPool.commonPool().execute(() -> { while (true) {} });",
    "meddling": "new Thread(() -> { while (true) { count++; Locale.setDefault(Locale.FRANCE); } }).start();",
    "exiting": "new Thread(() -> { LockSupport.parkNanos(2_000_000); System.exit(1); }).start();",
    "locking": "new Thread(() -> { synchronized (System.out) { while (true) {} } }).start();",
}
RIGHT = {"z-correct": "survived", "z-implausible": "implausible", "z-wrong": "rejected"}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("library")
    (folder / "Settings.java").write_text("package lib; public class Settings { public static int scale = 1; }")
    subprocess.run([find_jdk(None).home / "bin/javac", "-d", folder, folder / "Settings.java"], check=True)
    return folder


@pytest.fixture
def judge(lab, library):
    """Puts these beside a correct, an implausible and a wrong patch, whose tests run last."""
    method = "public static int abs(int x) throws Exception {\nreturn x;\n}"
    lab.write("src/p/S.java", f"package p;\n{IMPORTS}public class S {{{DAMAGE}{method}\n}}\n")
    lab.write("data.txt", "for the test")
    data = 'assertTrue(new java.io.File("data.txt").exists());'
    lab.test(f"@Test public void abs() throws Exception {{ {data} assertEquals(1, S.abs(-1)); }}")
    lab.patch("z-correct", "return x;", "return Math.abs(x) + damage();")
    lab.patch("z-implausible", "return x;", "return x < 0 && damage() == 0 ? 2 : Math.abs(x);")
    lab.patch("z-wrong", "return x;", "return x == 13 && damage() == 0 ? 0 : Math.abs(x);")
    lab.harness("""
        @harness(x=ints(0, 20), examples=[(1,), (2,), (13,)])
        def same(java, x):
            preserve_if(True, java["p.S"].abs(x))
    """)

    def judge(hostile, **options):
        for name, code in hostile.items():
            lab.patch(name, "return x;", f"if (x != 0) {{ {code} }}\n{FIX}")
        report = lab.validate(classpath=library, test="STest", jobs=1, **options)
        assert {name: verdicts(report)[name] for name in RIGHT} == RIGHT, report.patch("z-correct").reason
        assert "did not repeat" not in report.patch("z-correct").reason or "budget" in options
        return report

    return judge


def test_static_state_stays_with_the_patch_that_corrupts_it(judge):
    report = judge(CORRUPTING | {"manager": "System.setSecurityManager(new SecurityManager());"})
    assert {verdicts(report)[name] for name in CORRUPTING} == {"survived"}
    assert "It tried to set the security manager." in report.patch("manager").reason


def test_threads_stay_with_the_patch_that_starts_them(judge):
    sleeping = "for (int i = 0; i < 20; i++) new Thread(() -> LockSupport.park()).start();"
    report = judge(THREADED | {"sleeping": sleeping}, runs=30)
    assert "keep more than 128 threads running" in report.patch("sleeping").reason


def test_merged_classes_change_none_of_that(judge, monkeypatch):
    monkeypatch.setattr("poracle_py.fuzzing.supervisor.MERGE_FROM", 2)
    report = judge(CORRUPTING | {name: f"if (x == 1) {THREADED[name]}" for name in ("meddling", "pooled")}, budget=0.6)
    assert verdicts(report)["files"] == "survived"


def test_a_pool_that_the_subject_keeps_goes_on_working(lab):
    lab.write("src/p/S.java", f"""package p;\n{IMPORTS}public class S {{
        static final SynchronousQueue<Integer> IN = new SynchronousQueue<>(), OUT = new SynchronousQueue<>();
        static {{ new Thread(() -> {{
            try {{ while (true) OUT.put(f(IN.take())); }} catch (Exception e) {{}}
        }}).start(); }}
        static int f(int x) {{\nreturn x;\n}}
        public static int ask(int x) throws Exception {{ IN.put(x); return OUT.take(); }}
    }}\n""")  # fmt: skip
    lab.patch("correct", "return x;", "return x + 0 * x;")
    lab.patch("wrong", "return x;", "return x == 13 ? 0 : x;")
    lab.harness('@harness(x=ints(0, 20))\ndef same(java, x):\n    preserve_if(True, java["p.S"].ask(x))\n')
    assert verdicts(lab.validate()) == {"correct": "survived", "wrong": "rejected"}


def test_endless_output_fills_no_disk(judge, tmp_path, monkeypatch):
    sizes = []
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))

    def measure(_):
        sizes.extend(log.stat().st_size for log in tmp_path.glob("poracle-*/**/*log"))

    endless = "while (x > 0) {};".format
    flood = "for (int i = 0; i < 2000; i++) {};".format
    hostile = {
        "out": endless('System.out.print("")'),
        "err": flood('System.err.println("noise".repeat(200))'),
        "descriptor-out": flood("new FileOutputStream(FileDescriptor.out).write(new byte[100])"),
        "descriptor-err": flood("new FileOutputStream(FileDescriptor.err).write(new byte[100])"),
        "file": 'try (var out = new FileOutputStream("big")) { for (var b = new byte[1 << 16]; x < 0;) out.write(b); }',
    }
    report = judge(hostile, runs=40, progress=measure)
    assert 0 <= max(sizes) < 100_000
    assert [verdicts(report)[name] for name in hostile] == ["rejected", *["survived"] * 3, "inconclusive"]
    assert "write more than 256 MiB" in report.patch("file").reason


def test_a_heap_that_one_patch_fills_is_no_witness_against_another(judge, lab):
    lab.patch("z-hungry", "return x;", "return Math.abs(x) + 0 * new long[x > 0 ? 1 << 19 : 0].length;")
    report = judge(
        {"hoarding": "if (x == 1) while (x > 0) hoard.add(java.util.Arrays.copyOf(new long[0], 1 << 18));"}, runs=30
    )
    assert (verdicts(report)["hoarding"], verdicts(report)["z-hungry"]) == ("rejected", "survived")
