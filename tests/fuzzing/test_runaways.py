import pytest
from lab import verdicts

pytestmark = pytest.mark.usefixtures("each_engine")

HARNESS = """
    @harness(x=ints(0, 20))
    def same(java, x):
        preserve_if(True, java["p.S"].f(x))
"""


@pytest.fixture
def subject(lab):
    lab.source("\npublic static int f(int x) throws Exception {\n// here\nreturn x;\n}\n")
    lab.patch("fine", "return x;", "return x + 0 * x;")
    lab.patch("wrong", "return x;", "return x == 13 ? 0 : x;")
    lab.harness(HARNESS)
    return lab


def test_runaway_patches_get_their_verdicts_while_the_others_finish(subject):
    runaways = {
        "loop": ("while (x > 0) {}", "endless"),
        "catching-loop": ("while (x > 0) { try { while (x > 0) {} } catch (Throwable t) {} }", "endless"),
        "recursion": ("f(x);", "exception"),
        "hoard": ("var all = new java.util.ArrayList<long[]>(); while (x > 0) all.add(new long[1 << 20]);", "memory"),
        "doubling": ('StringBuilder text = new StringBuilder("x"); while (x > 0) text.append(text);', "memory"),
        "exit": ("System.exit(0);", "exit"),
        "halt": ("try { Runtime.getRuntime().halt(0); } catch (Throwable t) {}", "exit"),
        "exit-by-reference": ("((java.util.function.IntConsumer) System::exit).accept(0);", "exit"),
    }
    for name, (code, _) in runaways.items():
        subject.patch(name, "// here", f"if (x > 10) {{ {code} }}")
    subject.patch("chatty", "// here", 'for (int i = 0; i < 100; i++) System.out.println("noise");')
    report = subject.validate()
    assert {name: report.patch(name).witness.kind for name in runaways} == {
        n: kind for n, (_, kind) in runaways.items()
    }
    assert report.patch("loop").witness.inputs == {"x": 11}
    assert report.patch("recursion").witness.patched == [{"exception": "java.lang.StackOverflowError"}]
    assert [verdicts(report)[name] for name in ("fine", "chatty", "wrong")] == ["survived", "survived", "rejected"]


def test_a_hang_that_fuel_cannot_see_is_caught_by_the_watchdog(subject, monkeypatch):
    monkeypatch.setattr("poracle_py.fuzzing.supervisor.STALL_SECONDS", 1.0)
    subject.patch("asleep", "// here", "if (x == 7) Thread.sleep(Long.MAX_VALUE);")
    report = subject.validate()
    assert verdicts(report) == {"asleep": "rejected", "fine": "survived", "wrong": "rejected"}
    assert (report.patch("asleep").witness.kind, report.patch("asleep").witness.inputs) == ("endless", {"x": 7})


def test_a_hang_under_a_drafted_harness_only_makes_a_patch_suspect(subject, monkeypatch):
    monkeypatch.setattr("poracle_py.fuzzing.supervisor.STALL_SECONDS", 0.5)
    subject.harness(HARNESS.replace("20))", '20), drafted="signature")'))
    subject.patch("asleep", "// here", "if (x == 7) Thread.sleep(Long.MAX_VALUE);")
    asleep = subject.validate().patch("asleep")
    assert (asleep.verdict, asleep.witness.kind) == ("suspect", "endless")


def test_a_lost_worker_is_never_a_witness(subject):
    subject.patch("fatal", "// here", "if (x == 7) return -1;")
    subject.harness("""
        import os

        @harness(x=ints(0, 20))
        def same(java, x):
            result = java["p.S"].f(x)
            if result < 0:
                os._exit(3)
            preserve_if(True, result)
    """)
    report = subject.validate()
    assert verdicts(report) == {"fatal": "inconclusive", "fine": "survived", "wrong": "rejected"}
    assert "exit status 3" in report.patch("fatal").reason


def test_a_worker_that_is_killed_once_changes_no_verdict(subject):
    marker = subject.folder / "killed"
    subject.harness(f"""
        import os, pathlib

        @harness(x=ints(0, 20))
        def same(java, x):
            if x == 5 and not os.path.exists({str(marker)!r}):
                pathlib.Path({str(marker)!r}).touch()
                os.kill(os.getpid(), 9)
            preserve_if(True, java["p.S"].f(x))
    """)
    assert verdicts(subject.validate()) == {"fine": "survived", "wrong": "rejected"}
    assert marker.exists()


def test_an_original_that_never_ends_carries_no_obligation(lab):
    lab.source("\npublic static int f(int x) {\nwhile (x == 3) {}\nreturn x;\n}\n")
    lab.patch("fixed", "while (x == 3) {}", "if (x == 3) return 0;")
    lab.harness(HARNESS)
    report = lab.validate()
    assert verdicts(report) == {"fixed": "survived"}
    assert report.harnesses[0].unfinished > 0


def test_null_dereferences_in_compiled_code_are_harmless(lab):
    lab.source("""
        public static int f(int x) {
            int sum = 0;
            for (int i = 0; i < 2000; i++) {
                try { sum += (i == 1999 && x == 4 ? null : new int[1]).length; } catch (NullPointerException e) {}
            }
            return sum;
        }
    """)
    lab.patch("same", "return sum;", "return sum + 0 * x;")
    lab.harness(HARNESS)
    assert verdicts(lab.validate(runs=2000)) == {"same": "survived"}


def test_a_run_of_a_few_seconds_does_not_end_its_worker(subject):
    subject.harness("""
        import time

        @harness(x=ints(0, 20), examples=[1, 13])
        def same(java, x):
            time.sleep(2.2 if x == 1 else 0)
            preserve_if(True, java["p.S"].f(x))
    """)
    assert verdicts(subject.validate(patches=subject.patches / "fine", runs=1)) == {"fine": "survived"}
