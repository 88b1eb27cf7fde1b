"""Training the repair model, and scoring it on the pairs that were held back."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from poracle_py.folders import write_folder
from poracle_py.learning.neural import exporting, training
from poracle_py.learning.neural.loading import Manifest, Stored
from poracle_py.learning.repair import network, teaching
from poracle_py.learning.repair.corpus import Corpus
from poracle_py.learning.repair.grammar import Grammar
from poracle_py.learning.repair.model import RepairModel, stored_grammar
from poracle_py.learning.repair.scoring import RepairTraining, score
from poracle_py.learning.repair.scripts import Form


def train(
    corpus: Corpus,
    folder: Path,
    *,
    form: Form,
    earlier: Stored | None,
    minutes: float,
    seed: int,
    tell: Callable[[str], None],
) -> RepairTraining:
    """The folder holds the best model so far all along, so that a run which is cut short can be taken up again."""
    training.seed(seed)
    vocabulary = stored_grammar(earlier).vocabulary if earlier else teaching.learn_vocabulary(corpus.known)
    grammar, learner = Grammar(form, vocabulary), network.RepairNetwork(vocabulary)
    if earlier:
        exporting.resume(learner, earlier)
    manifest = Manifest(kind="repair", merges=vocabulary.tokenizer.merges, words=vocabulary.words, form=form)

    def keep(trained: network.RepairNetwork) -> None:
        write_folder("--out", folder, exporting.files(trained, manifest, network.graphs(trained, grammar)))

    steps = training.fit(learner, teaching.course(grammar, corpus, Random(seed)), minutes * 60, tell, keep)
    tell("Scoring")
    model = RepairModel(folder)
    return RepairTraining(
        form=form,
        pairs=Counter(pair.style.name.lower() for pair in corpus.known),
        steps=steps,
        held_out=score(model, corpus.held_out) if corpus.held_out else None,
        test=score(model, corpus.tested) if corpus.tested else None,
    )
