from contextlib import suppress
from difflib import unified_diff

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from patches.format_samples import FORMATS, write_files, write_sample
from patches.small_subject import CHANGE, PATH, after, apply, make_subject, read

from poracle_py.errors import PoracleError
from poracle_py.patches import Candidate, FileChange, Patch, apply_candidate, export_candidate
from poracle_py.patches.formats.text import Text
from poracle_py.patches.lines import split_lines

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)
# Few distinct lines, so that hunks fit in several places; several of them look like parts of a diff.
lines = st.lists(st.sampled_from(["a;", "b;", " a;", "}", "", "-- x", "++ y", "@@ z", "\\", "```", "é\f"]), max_size=14)


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("properties")


def text(rows, end="\n"):
    return "\n".join(rows) + end if rows else ""


@quick
@given(lines, lines, st.sampled_from(["\n", ""]), st.sampled_from(["\n", ""]))
def test_an_exported_diff_reads_back_as_the_same_change(root, old, new, old_end, new_end):
    before, wanted = text(old, old_end), text(new, new_end)
    assume(before != wanted)
    subject = make_subject(root, {PATH: before})
    _, diff = export_candidate(Candidate("p", None, Text("")), Patch("p", (FileChange(PATH, before, wanted),)), subject)
    assert after(diff.decode(), subject) == wanted


@quick
@given(lines, lines, st.integers(0, 4), st.sampled_from(["\n", "\r\n"]))
def test_any_amount_of_context_applies_with_the_files_own_line_ends(root, old, new, context, newline):
    assume(old and old != new and not {"-- x", "++ y"} <= {*old, *new})
    subject = make_subject(root, {PATH: text(old).replace("\n", newline)})
    diff = "".join(unified_diff(split_lines(text(old)), split_lines(text(new)), PATH, PATH, n=context))
    assert after(diff, subject) == text(new).replace("\n", newline)


@quick
@given(
    st.lists(st.sampled_from([*CHANGE.diff().split("\n"), "--- /dev/null", "+++ /dev/null", "@@", "\\"]) | st.text())
)
def test_shuffled_diffs_give_a_patch_or_a_clear_error(root, rows):
    with suppress(PoracleError):
        assert apply("\n".join(rows), make_subject(root)).changes


@pytest.mark.parametrize("format", FORMATS)
@settings(quick, max_examples=20)
@given(st.floats(0, 1), st.integers(0, 30), st.binary(max_size=3))
def test_damaged_files_give_a_patch_or_a_clear_error(root, format, where, cut, inserted):
    folder = write_sample(format, CHANGE, root / format)
    name = next(iter(FORMATS[format](CHANGE)))
    data = (folder / name).read_bytes()
    at = int(where * len(data))
    write_files(folder, {name: data[:at] + inserted + data[at + cut :]})
    subject = make_subject(root / "subject")
    with suppress(PoracleError):
        for candidate in read(folder):
            assert apply_candidate(candidate, subject).changes
