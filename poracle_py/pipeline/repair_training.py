"""`poracle train repair`."""

from collections.abc import Callable, Iterable
from random import Random

from poracle_py.errors import PoracleError
from poracle_py.learning.neural.loading import Stored
from poracle_py.learning.neural.settings import checked_folder
from poracle_py.learning.repair.corpus import Corpus, read_pairs
from poracle_py.learning.repair.scoring import RepairTraining
from poracle_py.learning.repair.scripts import Form
from poracle_py.pipeline import options
from poracle_py.pipeline.options import PathLike
from poracle_py.seeding.history import mine_fixes
from poracle_py.seeding.records import Fix, read_fixes


def train_repair(
    out: PathLike,
    *,
    pairs: PathLike | Iterable[PathLike] = (),
    reviews: PathLike | Iterable[PathLike] = (),
    fixes: PathLike | Iterable[PathLike] = (),
    history: PathLike | Iterable[PathLike] = (),
    without: str | Iterable[str] = (),
    test: PathLike | Iterable[PathLike] = (),
    form: Form | str = Form.LOOSE,
    minutes: float = 30,
    start_from: PathLike | None = None,
    seed: int = options.DEFAULT_SEED,
    progress: Callable[[str], None] = lambda _: None,
) -> RepairTraining:
    """Train a repair model and write it to the folder `out`. The options are those of `poracle train repair`."""
    if form not in tuple(Form):
        raise PoracleError(f"--form is one of {', '.join(Form)}, and not {form}.")
    folder = checked_folder(out, minutes)
    earlier = None if start_from is None else Stored("repair", start_from)
    progress("Reading the pairs")
    tested = [pair for file in options.paths(test) for pair in read_pairs(file)]
    known = [pair for file in options.paths(pairs) for pair in read_pairs(file)]
    known += [pair for file in options.paths(reviews) for pair in read_pairs(file, reviews=True)]
    real = read_fixes(options.paths(fixes))
    for repository in options.paths(history):
        mined = list(mine_fixes(repository))
        progress(f"Fixes in the history of {repository.name}: {len(mined):,}")
        real += mined
    corpus = Corpus.of(known, _without(real, [without] if isinstance(without, str) else without), tested, Random(seed))
    if not corpus.known:
        raise PoracleError("There is nothing to train on: give --pairs, --reviews, --fixes or --history.")

    from poracle_py.learning.repair.training import train

    return train(corpus, folder, form=Form(form), earlier=earlier, minutes=minutes, seed=seed, tell=progress)


def _without(fixes: list[Fix], projects: Iterable[str]) -> list[Fix]:
    unwanted = {project.casefold() for project in projects}
    if unknown := unwanted - {fix.project.casefold() for fix in fixes}:
        raise PoracleError(f"--without names {', '.join(sorted(unknown))}, and no fix is from there.")
    return [fix for fix in fixes if fix.project.casefold() not in unwanted]
