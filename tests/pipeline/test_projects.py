import shutil
import subprocess

import pytest
from lab import REPOSITORY, files_in, verdicts
from patches.format_samples import FORMATS, Change, write_sample

PROJECTS = REPOSITORY / "tests/subjects/projects"


def test_a_multi_module_maven_project_with_junit_5(lab):
    shutil.copytree(PROJECTS / "maven-shop", lab.project)
    for name, condition in {"correct": ">= 10", "too-generous": "> 8", "no-fix": "> 11"}.items():
        lab.patch(name, "> 10", condition, "money/src/main/java/shop/money/Discount.java")
    lab.harness("""
        @harness(quantity=ints(-5, 50))
        def other_quantities(java, quantity):
            preserve_if(quantity != 10, attempt(java["shop.money.Discount"].percentFor, quantity))
    """)
    before = files_in(lab.project)
    report = lab.validate()
    assert verdicts(report) == {"correct": "survived", "too-generous": "rejected", "no-fix": "implausible"}
    assert report.subject.failing_tests == ["shop.cart.CartTest::tenItemsEarnTheDiscount"]
    assert files_in(lab.project) == before


@pytest.mark.skipif(not shutil.which("gradle"), reason="gradle is not on PATH")
def test_a_gradle_project(lab):
    shutil.copytree(PROJECTS / "gradle-range", lab.project)
    old = "if (value > high) {\n            return low;"
    fixes = {"correct": "(value > high) { return high;", "wrong": "(value > low) { return high;"}
    for name, new in (fixes | {"no-fix": "(value > high) { return value;"}).items():
        lab.patch(name, old, f"if {new}", "src/main/java/range/Range.java")
    lab.harness("""
        @harness(value=ints(), low=ints(-9, 0), high=ints(0, 9))
        def not_above(java, value, low, high):
            preserve_if(value <= high, java["range.Range"].clamp(value, low, high))
    """)
    before = files_in(lab.project)
    assert verdicts(lab.validate()) == {"correct": "survived", "wrong": "rejected", "no-fix": "implausible"}
    assert files_in(lab.project) == before


@pytest.fixture
def subject(lab):
    lab.source("\n    public static int f(int x) {\n        return x;\n    }\n")
    lab.harness("""
        @harness(x=ints(0, 9))
        def same(java, x):
            preserve_if(True, java["p.S"].f(x))
    """)
    return lab


def test_a_git_revision_is_compared_with_the_working_tree_or_with_others(subject):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *arguments], cwd=subject.project, check=True, capture_output=True)

    git("init")
    for tag, result in {"bug": "x", "good": "x + 0 * x"}.items():
        subject.source(f"\npublic static int f(int x) {{ return {result}; }}\n")
        git("add", ".")
        git("commit", "-m", tag)
        git("tag", tag)
    subject.source("\npublic static int f(int x) { return -x; }\n")
    before = files_in(subject.project)
    assert verdicts(subject.validate(patches=(), base="bug")) == {"working-tree": "rejected"}
    assert verdicts(subject.validate(patches=(), base="bug", revisions=["good"])) == {"good": "survived"}
    assert files_in(subject.project) == before


@pytest.mark.parametrize(("new", "verdict"), [("return -x;", "rejected"), ("return x + 0 * x;", "survived")])
def test_one_patch_in_every_format_gets_the_same_verdict(subject, new, verdict):
    change = Change("Math95", "src/p/S.java", (subject.project / "src/p/S.java").read_text(), "return x;", new)
    folders = [write_sample(name, change, subject.patches / str(number)) for number, name in enumerate(FORMATS)]
    report = subject.validate(patches=folders)
    assert [patch.verdict for patch in report.patches] == [verdict] * len(FORMATS)


def test_without_a_harness_nothing_passes_in_silence(subject):
    subject.patch("any", "return x;", "return -x;")
    patch = subject.validate(harness=None).patches[0]
    assert patch.verdict == "inconclusive"
    assert "--harness" in patch.reason
