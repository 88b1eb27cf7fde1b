"""What both trainings are told, checked before any data is read."""

import math
from os import PathLike
from pathlib import Path

from poracle_py.errors import PoracleError
from poracle_py.folders import own_files
from poracle_py.learning.neural.extras import require


def checked_folder(out: str | PathLike[str], minutes: float) -> Path:
    """The output folder, made now, since an hour of training must not be lost for want of a place."""
    require("train-neural", "Training a neural model")
    if not 0 < minutes < math.inf:
        raise PoracleError(f"--minutes must be above 0, and is {minutes}.")
    folder = Path(out).expanduser()
    own_files("--out", folder)
    folder.mkdir(parents=True, exist_ok=True)
    return folder
