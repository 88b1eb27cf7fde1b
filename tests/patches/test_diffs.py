import re
import textwrap

import pytest
from patches.small_subject import CHANGE, PATH, PRICE, after, apply, make_subject, reason

from poracle_py.patches import FileChange, apply_candidate, candidate_from_diff, changed_lines

DIFF = CHANGE.diff()
HEADER = f"--- a/{PATH}\n+++ b/{PATH}\n"


def adding(path, line="class Added {}"):
    return f"--- /dev/null\n+++ b/{path}\n@@ -0,0 +1 @@\n+{line}\n"


DIALECTS = {
    "checkout prefix": CHANGE.diff("Shop1b/", "/tmp/run/patched/"),
    "package path": DIFF.replace("src/main/java/", ""),
    "bare name": DIFF.replace("src/main/java/shop/", ""),
    "another source root": DIFF.replace("src/main/java", "source"),
    "backslashes": DIFF.replace(PATH, PATH.replace("/", "\\")),
    "backup as the old name": DIFF.replace(".java", ".java.orig", 1),
    "sibling copy as the old name": CHANGE.diff("../original/", ""),
    "timestamps": DIFF.replace(".java\n", ".java\t2020-01-02 03:04:05.0 +0900\n"),
    "low counts": re.sub("@@.*@@", "@@ -7,4 +7,3 @@", DIFF),
    "high counts": re.sub("@@.*@@", "@@ -7,70 +7,90 @@", DIFF),
    "wrong line": re.sub("@@.*@@", "@@ -70,7 +70,7 @@", DIFF),
    "no numbers": re.sub("@@.*@@", "@@ ... @@", DIFF),
    "bare blank context": DIFF.replace("\n \n", "\n\n"),
    "context without indentation": re.sub(r"(?m)^ +", "", DIFF),
    "tabs for spaces": re.sub(r"(?m)^([ -]) {8}", "\\1\t\t", DIFF),
    "added before removed": re.sub(r"(- .*\n)(\+ .*\n)", r"\2\1", DIFF),
    "colours": re.sub(r"(?m)^[-+@].*", "\x1b[1;32m\\g<0>\x1b[m", DIFF),
    "no-break spaces": DIFF.replace("    ", " \xa0\xa0\xa0"),
    "crlf": DIFF.replace("\n", "\r\n"),
    "bom": "\ufeff" + DIFF,
    "no last newline": DIFF.rstrip(),
    "trailing lines": DIFF + "\n\n\nOnly in b: Price.java.orig\n",
    "prose after it": DIFF + "\nWhy:\n- it rounds up\n",
    "indented fence": "1. Do this:\n" + textwrap.indent(f"```diff\n{DIFF}```\n", "   "),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_gives_the_same_change(dialect, subject):
    patch = apply(DIALECTS[dialect], subject)
    assert (patch.changes, patch.notes) == ((FileChange(PATH, PRICE, CHANGE.after),), ())


def test_the_files_other_bytes_stay_as_they_are(tmp_path):
    def stored(text):
        return text.replace("\n", "\r\n").rstrip().encode("latin-1")

    subject = make_subject(tmp_path, {PATH: stored(PRICE)})
    diff = HEADER + "@@ -6,2 +6,2 @@\n /** The café's share. */\n-public int share(int people) {\n+int share(int n) {\n"
    expected = PRICE.replace("    public int share(int people)", "int share(int n)")
    assert subject.encode(after(diff, subject)) == stored(expected)


def test_a_character_that_the_subjects_encoding_lacks_becomes_a_java_escape(tmp_path):
    subject = make_subject(tmp_path, encoding="latin-1")
    assert (
        after(adding("shop/A.java", 'class A { String s = "é→"; }'), subject) == 'class A { String s = "é\\u2192"; }\n'
    )


def test_differing_outer_context_is_tolerated_and_mentioned(subject):
    patch = apply(DIFF.replace("share(int people)", "split(int people)"), subject)
    assert patch.changes[0].after == CHANGE.after
    assert "applied at line 8 of Price.java" in patch.notes[0]


def test_a_hunk_that_does_not_fit_is_quoted(subject):
    assert reason(DIFF.replace("cents / people;", "cents % people;"), subject) == (
        "The hunk `@@ -7,7 +7,7 @@` does not fit Price.java: there is no line `int each = cents % people;`."
    )


@pytest.mark.parametrize("fixed", [CHANGE.after, PRICE.replace(f"        {CHANGE.old}\n", "")])
def test_a_reversed_patch_is_invalid(fixed, tmp_path):
    diff = DIFF if CHANGE.new in fixed else re.sub(r"\+ .*each.*\n", "", DIFF)
    assert "reversed or already applied" in reason(diff, make_subject(tmp_path, {PATH: fixed}))


def test_repeated_lines_are_told_apart_only_by_the_stated_line(tmp_path):
    subject = make_subject(tmp_path, {PATH: "a();\nb();\na();\nb();\n"})
    assert after(HEADER + "@@ -3,2 +3,2 @@\n a();\n-b();\n+c();\n", subject) == "a();\nb();\na();\nc();\n"
    assert "ambiguous: it fits Price.java at lines 1 and 3" in reason(
        HEADER + "@@ -9,2 +9,2 @@\n a();\n-b();\n+c();\n", subject
    )


def test_overlapping_hunks_are_invalid(subject):
    assert "overlaps" in reason(DIFF + DIFF[len(HEADER) :], subject)


@pytest.mark.parametrize("text", ["", " \n", HEADER, DIFF.replace(CHANGE.new, CHANGE.old)])
def test_an_empty_patch_is_invalid(text, subject):
    assert reason(text, subject).startswith("The patch is empty")


@pytest.mark.parametrize(
    "diff", [adding("../Out.java"), adding("x").replace("b/x", "/opt/x"), CHANGE.diff("../", "../")]
)
def test_a_path_that_leaves_the_subject_is_invalid(diff, subject):
    assert "leaves the subject" in reason(diff, subject)


def test_a_suffix_of_two_files_is_ambiguous(tmp_path):
    subject = make_subject(tmp_path, {"src/main/java/bank/Price.java": PRICE})
    assert "Price.java is ambiguous" in reason(DIALECTS["bare name"], subject)
    assert apply(DIALECTS["package path"], subject).changes[0].path == PATH


def test_a_namesake_in_another_package_is_not_patched(subject):
    assert reason(DIFF.replace("src/main/java/shop", "bank"), subject) == "The subject has no file bank/Price.java."


def test_tests_and_scratch_files_are_left_out_and_mentioned(subject):
    test = "--- a/src/test/java/shop/PriceTest.java\n+++ b/src/test/java/shop/PriceTest.java\n@@ -1 +1 @@\n-x\n+y\n"
    scratch = adding("Repro.java") + "\\ No newline at end of file"
    patch = apply(test + DIFF + scratch, subject)
    assert [change.path for change in patch.changes] == [PATH]
    assert patch.notes == (
        "Edits to tests (src/test/java/shop/PriceTest.java) were left out.",
        "Edits to files outside the program's sources (Repro.java) were left out.",
    )
    assert reason(test, subject) == "The patch changes only tests (src/test/java/shop/PriceTest.java)."


@pytest.mark.parametrize("written", ["src/main/java/shop/tax/Vat.java", "shop/tax/Vat.java", "x/src/shop/tax/Vat.java"])
def test_a_file_is_added_below_the_source_root(written, subject):
    assert apply(adding(written), subject).changes == (
        FileChange("src/main/java/shop/tax/Vat.java", None, "class Added {}\n"),
    )


def test_adding_a_file_that_exists_is_invalid(subject):
    assert "which exists" in reason(adding(PATH), subject)


def test_a_file_is_renamed_with_edits(subject):
    new = "src/main/java/shop/Café au lait.java"
    quoted = "src/main/java/shop/Caf\\303\\251 au lait.java"
    diff = f'diff --git a/{PATH} "b/{quoted}"\nrename from {PATH}\nrename to "{quoted}"\n' + DIFF
    assert apply_candidate(candidate_from_diff("HEAD", diff), subject).changes == (
        FileChange(new, None, CHANGE.after),
        FileChange(PATH, PRICE, None),
    )


def test_a_series_of_commits_applies_in_order(subject):
    second = HEADER + f"@@ -10 +10 @@\n-        {CHANGE.new}\n+        int each = 1;\n"
    assert after(DIFF + second, subject) == PRICE.replace(CHANGE.old, "int each = 1;")


def test_changed_lines_ignore_whitespace_and_blank_lines():
    change = FileChange("A.java", "a;\n\nb;\nc;\n", "  a ;\r\nx;\ny;\n\n\nc;")
    assert changed_lines(change) == ({3}, {2, 3})
    assert changed_lines(FileChange("A.java", None, "a;\n")) == (set(), {1})
