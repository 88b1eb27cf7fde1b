import gzip
import json
import subprocess

import pytest
from patches.format_samples import write_files, write_sample
from patches.small_subject import CHANGE, PATH, PRICE, read, reason

from poracle_py.errors import PoracleError
from poracle_py.patches import (
    FileChange,
    Patch,
    apply_candidate,
    candidate_from_diff,
    export_candidate,
    limits,
    read_candidates,
)

DIFF = CHANGE.diff()


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "patches"


def records(*values):
    return "".join(json.dumps(value) + "\n" for value in values)


def ids(*paths):
    return [candidate.id for candidate in read(*paths)]


def test_ids_are_relative_paths_in_natural_order(folder):
    write_files(folder, dict.fromkeys(["p10", "P2.DIFF", "tool é/p1"], DIFF))
    assert ids(folder) == ["P2.DIFF", "p10", "tool é/p1"]


def test_ids_that_repeat_are_made_unique(folder):
    twice = records({"id": 7, "diff": DIFF}, {"id": 7, "diff": DIFF}, {"diff": DIFF})
    write_files(folder, {"a/fix": DIFF, "b/fix": DIFF, "a/x.jsonl": twice, "b/y.jsonl": {"id": "7", "diff": DIFF}})
    assert ids(folder / "a", folder / "b") == ["a/fix", "b/fix", "x.jsonl#3", "x.jsonl#7", "x.jsonl#7~2", "y.jsonl#7"]


def test_readmes_dot_files_and_other_bugs_are_mentioned(folder):
    others = records({"bug": "Lang-2", "diff": DIFF}, {"bug": "Lang-2", "diff": 3.5, "id": []})
    files = ["README.md", ".DS_Store", "Math_1/Patch_1.txt", "Math/2/Arja/p"]
    write_files(folder, {**dict.fromkeys(files, DIFF), "more.jsonl": others})
    reading = read_candidates([folder], lambda bug: bug == "Math_1")
    assert [(candidate.id, candidate.bug) for candidate in reading.candidates] == [("Math_1/Patch_1.txt", "Math_1")]
    assert reading.notes == (
        "Passed over what is not a patch: .DS_Store, README.md.",
        "Passed over 3 patches for other bugs: Math-2, Lang-2.",
    )


def test_records_may_stand_in_a_fence_and_between_comments(folder):
    text = "```json\n// first run\n" + records({"id": "a", "diff": DIFF}, {"id": "b", "diff": DIFF}) + "```\n"
    assert ids(write_files(folder, {"answer.md": text})) == ["a", "b"]


def test_a_bad_record_does_not_stop_the_others(folder, subject):
    text = '{"id": "cut\n' + records({"id": "list", "diff": []}, {"id": "odd"}, {"id": "good", "diff": DIFF})
    cut, good, wrong_type, odd = read(write_files(folder, {"a.jsonl": text}))
    assert reason(cut, subject).startswith("Line 1 is not valid JSON")
    assert reason(wrong_type, subject) == "The record is malformed at `diff`: input should be a valid string."
    assert reason(odd, subject).startswith("The record is in no known format")
    assert apply_candidate(good, subject).changes[0].after == CHANGE.after


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(DIFF.encode())[:-12], "The file cannot be read"),
        (DIFF.encode("utf-16"), "save the patch as UTF-8"),
        ("[" * 100_000, "nested too deeply"),
        ('{\n"diff": ', "The file is not valid JSON"),
        (DIFF + "@@\n" * limits.MAX_HUNKS, "more than 10,000 hunks"),
    ],
    ids=["cut gzip", "utf-16", "deep json", "cut json", "hunks"],
)
def test_a_bad_file_is_an_invalid_patch(content, cause, folder, subject):
    (candidate,) = read(write_files(folder, {"bad": content}))
    assert cause in reason(candidate, subject)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("MAX_PATCHES", "more than 1 patches"), ("MAX_TOTAL_BYTES", "hold more"), ("MAX_FOLDER_DEPTH", "nested more")],
)
def test_a_limit_on_the_whole_set_stops_the_run(limit, cause, folder, monkeypatch):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(PoracleError, match=cause):
        read(write_files(folder, {"a": DIFF, "b/c/d": DIFF}))


def test_a_link_back_to_the_folder_is_followed_once(folder):
    (write_files(folder, {"fix": DIFF}) / "loop").symlink_to(folder)
    assert ids(folder) == ["fix"]


def test_a_missing_path_or_a_folder_without_patches_stops_the_run(folder):
    with pytest.raises(PoracleError, match="No such file"):
        read(folder)
    with pytest.raises(PoracleError, match=r"No patches were found.*README"):
        read(write_files(folder, {"README": "Nothing yet."}))


def test_a_patch_that_was_one_file_is_exported_as_it_came(folder, subject):
    (candidate,) = read(write_sample("markdown-diff", CHANGE, folder))
    exported = export_candidate(candidate, apply_candidate(candidate, subject), subject)
    assert exported == ("answer.md", (folder / "answer.md").read_bytes())


def test_exported_names_are_safe_and_distinct(subject):
    patch = Patch("any", (FileChange(PATH, PRICE, CHANGE.after),))
    odd = ["../a", "a/b", "a:b", "a_b", ".a", "é" * 300]
    names = {export_candidate(candidate_from_diff(id, DIFF), patch, subject)[0] for id in odd}
    assert len(names) == len(odd)
    assert not [name for name in names if "/" in name or name.startswith(".") or len(name.encode()) > 255]


def test_git_and_poracle_both_apply_an_exported_diff(folder, subject):
    added = "src/main/java/shop/New one.java"
    patch = Patch("p", (FileChange(added, None, "class É {}"), FileChange(PATH, PRICE, None)))
    name, content = export_candidate(candidate_from_diff("p", ""), patch, subject)
    (candidate,) = read(write_files(folder, {name: content}))
    assert apply_candidate(candidate, subject).changes == patch.changes
    subprocess.run(["git", "apply", folder / name], cwd=subject.root, check=True)
    assert subject.read(added) == "class É {}"
    assert not (subject.root / PATH).exists()
