import json

import pytest
from lab import Lab, files_in, poracle, verdicts

from poracle_py import PoracleError
from poracle_py.pipeline.labelling import labelled
from poracle_py.pipeline.suggesting import suggest
from poracle_py.pipeline.workspace import open_workspace

SOURCE = """
    public static int at(int[] values, int index) {
        // Past the end there is nothing.
        if (index > values.length) {
            return 0;
        }
        return values[index];
    }

    public static int twice(int number) {
        return number * 2;
    }
"""
TESTS = """
    @Test public void inside() { int[] values = {4, 5}; assertEquals(10, S.twice(S.at(values, 1))); }
    @Test public void atTheEnd() { assertEquals(0, S.twice(S.at(new int[1], 1))); }
"""


@pytest.fixture
def lab(tmp_path):
    lab = Lab(tmp_path)
    lab.source(SOURCE)
    lab.test(TESTS)
    return lab


def test_a_suggestion_fixes_the_failing_test_and_validate_reads_it(lab):
    project = files_in(lab.project)
    done = poracle(
        "suggest", "--project", lab.project, "--out", lab.patches, "--tries", 25, "--count", 3, "--json", "-"
    )
    result = json.loads(done.stdout)
    assert (result["failing_tests"], result["methods"]) == (["p.STest::atTheEnd"], ["S.at(int[], int)"])
    assert result["patches"][0]["passes"]
    assert any(b"+    if (index >= values.length) {" in diff for diff in files_in(lab.patches).values())
    assert files_in(lab.project) == project
    lab.harness("""
        @harness(index=ints(0, 1))
        def inside_is_preserved(java, index):
            preserve_if(True, java["p.S"].at([4, 5], index))
    """)
    found = verdicts(lab.validate(runs=20, jobs=1, groups=False))
    assert set(found) == {patch["id"] for patch in result["patches"]}
    assert "survived" in found.values()
    assert "invalid" not in found.values()


def test_without_a_failing_test_the_method_must_be_named(tmp_path):
    lab = Lab(tmp_path)
    lab.source(SOURCE)
    with pytest.raises(PoracleError, match="give --test or --method"):
        suggest(project=lab.project, out=lab.patches)
    result = suggest(project=lab.project, out=lab.patches, method="S::twice", count=1)
    assert [(patch.method, patch.passes) for patch in result.patches] == [("S.twice(int)", None)]


def test_a_folder_with_the_users_files_is_refused_before_any_work(lab):
    (lab.patches / "mine.diff").write_text("mine")
    with pytest.raises(PoracleError, match="did not write"):
        suggest(project=lab.folder / "missing", out=lab.patches)


def test_seeded_bugs_are_labelled_by_whether_the_test_throws(lab):
    with open_workspace(None, lab.project, None, None, (), None) as workspace:
        original, *seeded = labelled(workspace, "p", 8, 1, print)
    assert (original.prefix, original.label) == ("int[] values = {4, 5}; S.twice(S.at(values, 1));", "pass")
    assert seeded
    for row in seeded:
        assert row.method != original.method
        assert row.method[: row.bug_at] == original.method[: row.bug_at]
        # The only way to throw here is a wrong index.
        assert row.label == "pass" or "values[index]" not in row.method
