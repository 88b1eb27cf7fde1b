"""The `--keep` folder, in which Poracle replaces only what it wrote itself."""

import json
from collections.abc import Sequence
from pathlib import Path

from poracle_py.cache import digest, write_atomically
from poracle_py.errors import PoracleError

_LEDGER = ".poracle-kept.json"


def own_files(folder: Path) -> list[Path]:
    """What an earlier run left in the folder. Anything else there would be taken for a kept patch, and is an error."""
    if not folder.exists():
        return []
    if not folder.is_dir():
        raise PoracleError(f"--keep needs a folder, and {folder} is a file.")
    try:
        ledger = set(json.loads((folder / _LEDGER).read_bytes()))
    except (OSError, ValueError, TypeError):
        ledger = set()
    files = [file for file in sorted(folder.iterdir()) if not file.name.startswith(".")]
    for file in files:
        if not file.is_file() or digest(file.name, file.read_bytes()) not in ledger:
            raise PoracleError(f"--keep {folder} holds {file.name}, which Poracle did not write; name an empty folder.")
    return files


def keep(folder: Path, patches: Sequence[tuple[str, bytes]]) -> None:
    """Write the patches, given by name, so that their names sort in this order."""
    width = max(3, len(str(len(patches))))
    files = {f"{place:0{width}}-{name}": content for place, (name, content) in enumerate(patches, 1)}
    for stale in own_files(folder):
        stale.unlink()
    write_atomically(folder / _LEDGER, json.dumps([digest(*file) for file in files.items()]).encode())
    for name, content in files.items():
        write_atomically(folder / name, content)
