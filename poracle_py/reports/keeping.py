"""The `--keep` folder."""

from collections.abc import Sequence
from pathlib import Path

from poracle_py.folders import write_folder


def keep(folder: Path, patches: Sequence[tuple[str, bytes]]) -> None:
    """Write the patches, given by name, so that their names sort in this order."""
    width = max(3, len(str(len(patches))))
    write_folder("--keep", folder, {f"{place:0{width}}-{name}": text for place, (name, text) in enumerate(patches, 1)})
