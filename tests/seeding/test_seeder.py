import gzip
import json
from functools import reduce
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lab import REPOSITORY
from safetensors.numpy import load_file, save_file

from poracle_py import PoracleError
from poracle_py.seeding import mutate, seed_bugs
from poracle_py.seeding.lexing import lex
from poracle_py.seeding.model import load_model
from poracle_py.seeding.patterns import changes_of
from poracle_py.seeding.records import Fix, read_fixes
from poracle_py.seeding.training import train_model
from poracle_py.seeding.vectors import Vectors, unit
from poracle_py.source.syntax import Syntax

SAMPLE = Path(__file__).parent / "samples/model-1.safetensors"
SOURCE = """\
class Box {
    private int width = 1, height = 2; // größe
    private String label;

    int fit(int limit, int[] sizes) {
        int best = 0;
        for (int i = 0; i < sizes.length; i++) {
            if (sizes[i] <= limit /* inclusive */ && label != null) {
                best = Math.max(best, sizes[i] + 1);
            }
        }
        if (limit < 0) throw new IllegalArgumentException("negative: " + limit);
        return scale(width);
    }

    int scale(int factor) {
        int elsewhere = 3;
        return factor * height * elsewhere;
    }
}
"""


def fix(buggy, fixed, project="p"):
    return Fix(project=project, diff=f"@@ -1,3 +1,3 @@\n {{\n-{buggy}\n+{fixed}\n }}\n")


def model_of(*fixes):
    return train_model(fixes, names=load_model())


def lines(bugs):
    return [bug.text.splitlines()[bug.line - 1].strip() for bug in bugs]


def test_a_fix_becomes_a_pattern_back_to_its_bug():
    (change,) = changes_of(fix("log(a, b.min(a));", "log(a, b.max(a));"))
    pattern, names = change.abstract()
    assert str(pattern) == "$v0 . $m1 ( $v2  =>  $v0 . $m3 ( $v2"
    assert (names, pattern.unbound, pattern.replaced) == (["b", "max", "a", "min"], ("$m",), 1)


@pytest.mark.parametrize("buggy", ["final int a = 1;", "int a = 1; // other", "f(a, b, c, d, e, f, g, h);"])
def test_declarations_comments_and_large_changes_give_no_pattern(buggy):
    with pytest.raises(PoracleError, match="no pattern"):
        model_of(fix(buggy, "int a = 1;"))


def test_a_pattern_carries_over_to_other_names():
    model = model_of(fix("while (j <= items.length) {}", "while (j < items.length) {}"))
    bugs = seed_bugs("boolean f() {\nwhile (i < sizes.length) i++;\nreturn i < size;\n}", model=model)
    assert set(lines(bugs)) == {"while (i <= sizes.length) i++;", "return i <= size;"}


def test_the_same_tokens_with_unrelated_names_do_not_match():
    names = load_model()
    vectors = Vectors(["open", "door", "sum"], np.eye(3, dtype=np.float32)[[0, 0, 1]], np.zeros((1, 3), np.float32))
    model = train_model([fix("if (!open) {}", "if (open) {}")], names=type(names)({}, {}, vectors))
    assert lines(seed_bugs("void f() {\nif (door) {}\nif (sum) {}\n}", model=model)) == ["if (!door) {}"]


def test_an_unbound_name_is_found_by_analogy_among_those_in_scope():
    bugs = list(seed_bugs(SOURCE, lines=[13], seed=None, model=model_of(fix("g(maxHeight);", "g(maxWidth);"))))
    assert lines(bugs)[0] == "return scale(height);"
    assert {bug.new for bug in bugs} == {"height", "limit", "best", "sizes", "label"}


@pytest.mark.parametrize("seeder", [seed_bugs, mutate])
def test_bugs_parse_differ_repeat_and_keep_to_their_lines(seeder):
    bugs = list(islice(seeder(SOURCE, lines=range(7, 10), seed=3), 40))
    assert len({bug.text for bug in bugs} - {SOURCE}) == len(bugs) > 20
    assert {bug.line for bug in bugs} == {7, 8, 9}
    assert not any(Syntax(bug.text).root.has_error for bug in bugs)
    assert bugs == list(islice(seeder(SOURCE, lines=range(7, 10), seed=3), 40))
    assert bugs != list(islice(seeder(SOURCE, lines=range(7, 10), seed=4), 40))
    saved = "\ufeff" + SOURCE.replace("\n", "\r\n")
    assert lines(islice(seeder(saved, lines=range(7, 10), seed=3), 40)) == lines(bugs)


def test_the_shipped_model_makes_the_usual_mistakes():
    found = lines(islice(seed_bugs(SOURCE, lines=range(7, 10), seed=None), 60))
    assert "for (int i = 0; i <= sizes.length; i++) {" in found
    assert "best = Math.min(best, sizes[i] + 1);" in found


@pytest.mark.parametrize("source", ["Box(int a) { b = a + 1; }", "int f(int a) { b = a + 1; }", "} b = a + 1; if ("])
def test_a_constructor_a_method_or_a_fragment_will_do(source):
    assert source.replace("+", "-") in {bug.text for bug in mutate(source)} & {bug.text for bug in seed_bugs(source)}


def test_a_change_to_an_exceptions_message_is_marked():
    assert {(bug.start > SOURCE.index("throw"), bug.in_message) for bug in seed_bugs(SOURCE, lines=[12])} == {
        (False, False),
        (True, False),
        (True, True),
    }


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"(){};,.<>=+-!\"'\\\n é1$", "if", "a", "f(", "/*", "//", '"""', "0x"]), max_size=25))
def test_any_text_is_lexed_in_place_and_seeded_without_error(pieces):
    text = "".join(pieces)
    assert all(text[token.start : token.end] == token.text for token in lex(text))
    assert all(bug.text != text for bug in [*islice(seed_bugs(text), 20), *mutate(text)])


@pytest.mark.parametrize("word", ["width", "i", "widest"])
def test_a_vector_is_the_sum_of_the_words_own_and_those_of_its_hashed_ngrams(word):
    table = np.random.default_rng(1).normal(size=(99, 4)).astype(np.float32)
    marked, rows = f"<{word}>".encode(), {"width": [97], "i": [98]}.get(word, [])
    for piece in (marked[at : at + size] for size in (3, 4, 5) for at in range(len(marked) - size + 1)):
        rows.append(reduce(lambda fnv, byte: (fnv ^ byte) * 16777619 % 2**32, piece, 2166136261) % 97)
    found = Vectors(["width", "i"], table[97:], table[:97]).of(["other", word])[1]
    assert np.allclose(found, unit(table[rows].sum(axis=0)), atol=1e-5)


def test_a_stored_model_of_version_1_is_read_and_others_are_refused(tmp_path):
    assert lines(seed_bugs("if (a <= b) {}", model=load_model(SAMPLE))) == ["if (a < b) {}"]
    save_file(load_file(SAMPLE), tmp_path / "later", {"poracle-seeder": '{"version": 2}'})
    (tmp_path / "cut").write_bytes(SAMPLE.read_bytes()[:-10])
    for name, message in (("later", "version 2"), ("cut", "not a seeder model"), ("absent", "cannot be read")):
        with pytest.raises(PoracleError, match=message):
            load_model(tmp_path / name)


def test_records_are_read_as_people_save_them(tmp_path):
    record = fix("a = 1;", "a = 2;")
    line = record.model_dump_json()
    (tmp_path / "a.JSONL.GZ").write_bytes(gzip.compress(f"\ufeff{line}\r\n\r\n{line}".encode()))
    assert read_fixes([tmp_path / "a.JSONL.GZ"]) == [record, record]
    (tmp_path / "b.jsonl").write_text(line + "\n" + json.dumps({"project": "p"}))
    with pytest.raises(PoracleError, match=r"b.jsonl, line 2: .*diff"):
        read_fixes([tmp_path / "b.jsonl"])


def test_the_example_in_the_docs_prints_three_bugs(capsys):
    exec((REPOSITORY / "docs/seeding.md").read_text().split("```python\n")[1].split("```")[0])
    assert capsys.readouterr().out.count("boolean fits(int size)") == 3
