import json
import shutil
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from poracle_py import PoracleError
from poracle_py.learning import repair
from poracle_py.learning.neural.loading import Stored
from poracle_py.learning.neural.tokenizer import Tokenizer, learn_merges
from poracle_py.learning.repair.corpus import abstracted, identity, read_pairs
from poracle_py.learning.repair.encoding import MARKERS, STOP, Style, Vocabulary
from poracle_py.learning.repair.grammar import HINTS, Grammar
from poracle_py.learning.repair.model import RepairModel, stored_grammar
from poracle_py.learning.repair.pairs import Pair
from poracle_py.learning.repair.scripts import Form, applied, in_form, loose_changes
from poracle_py.learning.repair.search import Networks, best_fixes
from poracle_py.learning.repair.words import unmatched
from poracle_py.seeding.records import Fix

WORDS = ("(", ")", ";", "return", "0")
VOCABULARY = Vocabulary(Tokenizer([]), [*MARKERS, *WORDS])
SHIPPED = Path(repair.__file__).with_name("weights")
methods = st.lists(st.sampled_from([*WORDS, "VAR_1", "VAR_2"]), min_size=1, max_size=10).map(tuple)
quick = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def split(text):
    return tuple(text.split())


@pytest.fixture(scope="module")
def model():
    return RepairModel()


def test_any_text_has_pieces_and_a_common_word_has_one():
    tokenizer = Tokenizer(learn_merges({"length": 9, "lend": 2}, 20))
    assert sum(map(bool, tokenizer.pieces("length"))) == 1
    assert all(0 < tokenizer.pieces(token)[0] < tokenizer.size for token in ("größe", "\0", "\udcff", "名前"))


@pytest.mark.parametrize("form", Form)
@quick
@given(methods, methods)
def test_the_grammar_allows_every_real_fix_and_reads_it_back(form, buggy, fixed):
    grammar, loose = Grammar(form, VOCABULARY), loose_changes(buggy, fixed)
    assert applied(buggy, in_form(loose, form)) == fixed
    assert len(in_form(loose, Form.BASIC)) == Levenshtein.distance(buggy, fixed)
    actions = grammar.actions(buggy, loose)
    if buggy == fixed or actions is None:
        assert buggy == fixed or set(fixed) - {*buggy, *WORDS}
        return
    sources = VOCABULARY.encode([(buggy, Style.FIX)])
    state = grammar.start(sources)
    for action in actions:
        assert grammar.allowed(sources, state)[0, 0, action]
        assert grammar.hints(sources, state).max() < HINTS
        state = grammar.advance(sources, state, np.array([[action]]))
    assert grammar.result(buggy, actions[:-1]) == fixed


@pytest.mark.parametrize("form", Form)
@pytest.mark.parametrize("reluctance", [0, 50])
def test_even_a_random_network_that_never_wants_to_stop_gives_a_changed_method(form, reluctance):
    random = np.random.default_rng(1)

    def encode(rows, groups):
        return rows, np.zeros((len(rows), 1, 1))

    def step(hints, carried, **_):
        scores = random.normal(size=(*hints.shape[:2], len(VOCABULARY) + hints.shape[2])).astype(np.float32)
        scores[..., STOP] -= reluctance
        return scores, carried

    buggy = [split("return VAR_1 ;"), split("VAR_1 ( VAR_2 ) ; return 0 ;"), (";",)] * 5
    found = best_fixes(Networks(Grammar(form, VOCABULARY), encode, step), buggy, Style.FIX, 1, 5)
    for method, [(fix, _)] in zip(buggy, found, strict=True):
        assert fix != method
        assert set(fix) <= {*method, *WORDS}


def test_a_deleted_statement_is_one_change_from_its_first_token_to_its_last():
    buggy = split("{ VAR_1 . METHOD_1 ( ) ; VAR_1 . METHOD_2 ( ) ; }")
    assert loose_changes(buggy, split("{ VAR_1 . METHOD_2 ( ) ; }")) == [(1, 7, ())]


def test_a_crop_keeps_the_fix_and_what_it_copies():
    body = "{ a ( ) ; if ( b ) { c ( ) ; } else { d ( ) ; } int VAR_2 ; e ( %s ) ; f ( ) ; }"
    buggy, changes = Pair(split(body % "VAR_1"), split(body % "VAR_2"), Style.LONG_FIX).cropped(1, Random(1))
    assert applied(buggy, changes) == split("{ int VAR_2 ; e ( VAR_2 ) ; }")


def test_a_real_fix_of_a_method_that_is_tested_on_is_left_out():
    fix = Fix(project="p", diff="@@ -1,4 +1,4 @@\n int z;\n int twice() {\n-  return q + q;\n+  return q * 2;\n }\n")
    tested = identity(split("int METHOD_1 ( ) { return ( VAR_1 ) + ( VAR_1 ) ; }"))
    assert len(list(abstracted([fix], frozenset(), Random(1)))) == 1
    assert not list(abstracted([fix], frozenset([tested]), Random(1)))


def test_pairs_read_alike_with_crlf_and_a_bom_and_must_pair_up(tmp_path):
    (tmp_path / "a.buggy").write_bytes(b"\xef\xbb\xbfreturn 0 ;\r\n\r\n")
    (tmp_path / "a.fixed").write_bytes(b"return 1 ;")
    assert read_pairs(tmp_path / "a.buggy") == [Pair(split("return 0 ;"), split("return 1 ;"), Style.FIX)]
    (tmp_path / "a.fixed").write_text("a\nb\n")
    with pytest.raises(PoracleError, match="must pair up"):
        read_pairs(tmp_path / "a.buggy")


def test_the_shipped_model_proposes_distinct_balanced_fixes(model):
    buggy = split("public boolean METHOD_1 ( ) { return false ; }")
    [proposals] = model.propose([buggy], count=5)
    fixes = [proposal.tokens for proposal in proposals]
    assert split("public boolean METHOD_1 ( ) { return true ; }") in fixes
    assert len({buggy, *fixes}) == 6
    assert not any(map(unmatched, fixes))


def test_a_usual_fix_is_likelier_than_nonsense_and_layout_does_not_count(model):
    before = "int f(int[] a, int i) { if (i > a.length) return 0; return a[i]; }"
    usual, renamed, nonsense, same, unknown = model.likelihoods(
        [
            (before, before.replace(">", ">=")),
            (before, before.replace(" >", " /* too */\n >=")),
            (before, before.replace(">", "% while >")),
            (before, before + " // nothing"),
            ("", "#"),
        ]
    )
    assert usual == renamed
    assert 0 == same.total > usual.total > nonsense.total
    assert unknown.total < 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 2}, "has format 2"),
        ({"kind": "oracle"}, "the repair model is needed"),
        ({"form": "x"}, "form"),
    ],
)
def test_a_model_of_another_version_or_kind_is_refused(tmp_path, change, message):
    shutil.copytree(SHIPPED, tmp_path / "m")
    manifest = tmp_path / "m/model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | change))
    with pytest.raises(PoracleError, match=message):
        RepairModel(tmp_path / "m")


def test_a_damaged_network_is_named(tmp_path):
    shutil.copytree(SHIPPED, tmp_path / "m")
    (tmp_path / "m/step.onnx").write_bytes(b"half a download")
    with pytest.raises(PoracleError, match=r"step\.onnx is not a network"):
        RepairModel(tmp_path / "m")


def test_a_manifest_of_the_first_format_is_read():
    sample = Path(__file__).with_name("samples") / "neural-model-1.json"
    grammar = stored_grammar(Stored("repair", {"model.json": sample.read_bytes()}))
    assert (grammar.form, grammar.vocabulary.words[-1]) == (Form.STRICT, "if")
    assert sum(map(bool, grammar.vocabulary.tokenizer.pieces("if"))) == 1
