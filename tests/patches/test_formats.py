import json
import subprocess
import sys

import pytest
from patches.format_samples import FORMATS, write_files, write_sample
from patches.small_subject import CHANGE, PATH, PRICE, after, apply, make_subject, read, reason

from poracle_py.patches import FileChange, apply_candidate


@pytest.mark.parametrize("windows", [False, True], ids=["clean", "bom and crlf"])
@pytest.mark.parametrize("format", FORMATS)
def test_one_patch_in_every_format_is_the_same_patch(format, windows, subject, tmp_path):
    folder = write_sample(format, CHANGE, tmp_path / "my patches")
    for file in folder.rglob("*"):
        if windows and file.is_file() and file.suffix != ".gz":
            file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
            file.rename(file.with_suffix(file.suffix.upper()))
    (candidate,) = read(folder)
    patch = apply_candidate(candidate, subject)
    assert (patch.changes, patch.notes) == ((FileChange(PATH, PRICE, CHANGE.after),), ())


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_keeps_the_line_ends_of_a_windows_subject(format, tmp_path):
    subject = make_subject(tmp_path / "subject", {PATH: PRICE.replace("\n", "\r\n")})
    (candidate,) = read(write_sample(format, CHANGE, tmp_path / "patches"))
    assert apply_candidate(candidate, subject).changes[0].after == CHANGE.after.replace("\n", "\r\n")


@pytest.mark.parametrize("end", [b"\r", b"  \n"], ids=["cr", "trailing spaces"])
@pytest.mark.parametrize("format", ["diff", "mail", "method", "tbar-without-git", "arja-edits"])
def test_other_line_ends_change_no_token(format, end, subject, tmp_path):
    (file,) = write_sample(format, CHANGE, tmp_path / "patches").iterdir()
    file.write_bytes(file.read_bytes().replace(b"\n", end))
    (candidate,) = read(file)
    assert apply_candidate(candidate, subject).changes[0].after.split() == CHANGE.after.split()


def test_reading_diffs_imports_no_heavy_library(tmp_path):
    script = (
        "import sys, pathlib, poracle_py.patches as patches;"
        "patches.read_candidates([pathlib.Path(sys.argv[1])], bool);"
        "print(sorted({'pydantic', 'tree_sitter', 'rapidfuzz'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, write_sample("diff", CHANGE, tmp_path)]
    assert subprocess.check_output(command, text=True) == "[]\n"


def test_null_generations_keep_their_place_and_are_invalid(subject, tmp_path):
    evaluation = [None, {"generation": None}, {"generation": CHANGE.new_method}]
    records = [
        {"identifier": "Math-1", "buggy_code": CHANGE.old_method, "evaluation": evaluation},
        {"identifier": "Math-1", "buggy_code": None, "evaluation": None},
    ]
    first, second, third = read(write_files(tmp_path / "in", {"e.jsonl": "\n".join(map(json.dumps, records))}))
    assert reason(first, subject) == reason(second, subject) == "The patch is empty: the model generated no code."
    assert (third.id, apply_candidate(third, subject).changes[0].after) == ("Math-1#3", CHANGE.after)


def test_a_flush_left_method_is_indented_and_brings_its_helper_and_import(subject):
    code = "import java.math.BigDecimal;\npublic int share(final int n) {\n    return one();\n}\n"
    code += "int one() {\n    return 1;\n}"
    placed = (
        "public int share(final int n) {\n        return one();\n    }\n\n    int one() {\n        return 1;\n    }"
    )
    expected = PRICE.replace(CHANGE.old_method, placed).replace("shop;", "shop;\nimport java.math.BigDecimal;")
    assert after(code, subject) == expected


def test_a_method_replaces_the_overload_with_its_parameter_types(subject):
    text = after("public int share(List<T> names, int[] weights) { return 0; }", subject)
    assert CHANGE.old_method in text
    assert "people.size()" not in text


def test_a_signature_of_two_classes_goes_to_the_one_it_resembles(tmp_path):
    other = "package shop; class Tip { int share(int n) { throw new IllegalStateException(); } }"
    patch = apply(CHANGE.new_method, make_subject(tmp_path, {"src/main/java/shop/Tip.java": other}))
    assert patch.changes == (FileChange(PATH, PRICE, CHANGE.after),)
    assert patch.notes == ("2 classes declare share(int); it was placed in Price, which it resembles most.",)


@pytest.mark.parametrize("format", ["method", "repairbench"])
def test_twin_methods_are_ambiguous_unless_a_failing_test_names_one(format, tmp_path):
    twin = {"src/main/java/shop/Tip.java": PRICE.replace("Price", "Tip")}
    (candidate,) = read(write_sample(format, CHANGE, tmp_path / "in"))
    assert "is ambiguous" in reason(candidate, make_subject(tmp_path, twin))
    subject = make_subject(tmp_path, twin, failing_tests=("shop.PriceTest::testShare",))
    assert apply_candidate(candidate, subject).changes == (FileChange(PATH, PRICE, CHANGE.after),)


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("int share(long people) { return 0; }", "No class of the subject has the method share(long)."),
        (
            "I could not find the bug",
            "It is not a diff, and it does not parse as Java near `I could not find the bug`.",
        ),
        ("package bank; class Loan {}", "The subject has no file bank/Loan.java."),
        ("package shop; class PriceTest { }", "The patch changes only tests (src/test/java/shop/PriceTest.java)."),
    ],
)
def test_code_that_cannot_be_placed_says_why(code, cause, subject):
    assert reason(code, subject) == cause


def test_an_answer_may_quote_the_bug_before_its_fix(subject):
    blocks = (CHANGE.old, CHANGE.old_method, CHANGE.new_method)
    assert after("".join(f"See:\n```java\n{block}\n```\n" for block in blocks), subject) == CHANGE.after


def astor(tmp_path, operator, line, old, new=""):
    hunk = {"OPERATOR": operator, "LOCATION": "shop.Price", "LINE": line, "ORIGINAL_CODE": old, "PATCH_HUNK_CODE": new}
    (candidate,) = read(write_files(tmp_path / "in", {"a.json": {"general": {}, "patches": [{"patchhunks": [hunk]}]}}))
    return candidate


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (("RemoveOp", 9, "return this.cents"), "return cents;", "{  }"),
        (("InsertBeforeOp", 9, "return cents", "cents++"), "return cents;", "{ cents++;\n            return cents; }"),
        (("InsertAfterOp", 10, "int each = (cents) / people", "each++"), CHANGE.old, f"{CHANGE.old}\n        each++;"),
        (("IfExpresionMutOp", 8, "people == 0", "people <= 0"), "people == 0", "people <= 0"),
        (("ExpressionOp", 15, "java.lang.Math.max(cents, 0x3E8)", "1 + 2"), "Math.max(cents, 1000)", "(1 + 2)"),
        (
            ("ReplaceOp", 8, "if (people == 0) {\\n\\treturn cents;\\n}", "int[] a = {1}"),
            "if (people == 0)\n            return cents;",
            "int[] a = {1};",
        ),
    ],
)
def test_astors_edits_are_replayed_on_the_real_source(edit, old, new, subject, tmp_path):
    assert apply_candidate(astor(tmp_path, *edit), subject).changes[0].after == PRICE.replace(old, new)


def test_an_edit_of_code_that_is_not_at_its_line_is_invalid(subject, tmp_path):
    candidate = astor(tmp_path, "RemoveOp", 11, "return cents")
    assert reason(candidate, subject) == f"The code to edit, `return cents`, is not at line 11 of {PATH}."
