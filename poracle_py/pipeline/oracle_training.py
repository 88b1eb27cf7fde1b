"""`poracle train oracle`."""

from collections.abc import Callable, Iterable

from poracle_py.cache import write_atomically
from poracle_py.errors import PoracleError
from poracle_py.learning.neural.settings import checked_folder
from poracle_py.learning.oracle.outcomes import Row, read_rows
from poracle_py.learning.oracle.scoring import OracleTraining
from poracle_py.pipeline import options
from poracle_py.pipeline.labelling import labelled
from poracle_py.pipeline.options import PathLike
from poracle_py.pipeline.workspace import open_workspace


def train_oracle(
    out: PathLike,
    *,
    outcomes: PathLike | Iterable[PathLike] = (),
    project: PathLike | Iterable[PathLike] = (),
    classpath: PathLike | Iterable[PathLike] = (),
    java_home: PathLike | None = None,
    bugs: int = 500,
    labels: PathLike | None = None,
    folds: int = 0,
    minutes: float = 3,
    seed: int = options.DEFAULT_SEED,
    progress: Callable[[str], None] = lambda _: None,
) -> OracleTraining:
    """Train a test oracle and write it to the folder `out`. The options are those of `poracle train oracle`."""
    if folds < 0 or folds == 1:
        raise PoracleError(f"--folds must be 2 or more, or 0 for none, not {folds}.")
    if bugs < 1:
        raise PoracleError(f"--bugs must be at least 1, not {bugs}.")
    files, projects, label_file = (
        options.paths(outcomes),
        options.paths(project),
        options.output_file("--labels", labels),
    )
    if not (files or projects):
        raise PoracleError("There is nothing to train on: give --outcomes or --project.")
    if label_file and (label_file.exists() or not projects):
        raise PoracleError(
            f"--labels needs --project, and a file that does not exist yet, where {label_file} is given."
        )
    folder = checked_folder(out, minutes)
    rows = read_rows(files)
    own: list[Row] = []
    for root in projects:
        with open_workspace(None, root, None, None, classpath, java_home) as workspace:
            own += labelled(workspace, root.resolve().name, bugs, seed, progress)
        if label_file:
            write_atomically(label_file, "".join(f"{row.model_dump_json()}\n" for row in own).encode())

    from poracle_py.learning.oracle.training import train

    return train([*rows, *own], folder, folds=folds, minutes=minutes, seed=seed, tell=progress)
