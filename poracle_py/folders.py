"""Output folders, in which Poracle replaces only what it wrote itself."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from poracle_py.cache import digest, write_atomically
from poracle_py.errors import PoracleError

_LEDGER = ".poracle-kept.json"


def own_files(option: str, folder: Path) -> dict[Path, str]:
    """What an earlier run left in the folder, with each file's digest. Anything else there is an error."""
    if not folder.exists():
        return {}
    if not folder.is_dir():
        raise PoracleError(f"{option} needs a folder, and {folder} is a file.")
    try:
        ledger = set(json.loads((folder / _LEDGER).read_bytes()))
    except (OSError, ValueError, TypeError):
        ledger = set()
    found = {}
    for file in folder.rglob("*"):
        name = file.relative_to(folder)
        if any(part.startswith(".") for part in name.parts) or (file.is_dir() and not file.is_symlink()):
            continue
        key = digest(name.as_posix(), file.read_bytes()) if ledger and file.is_file() else ""
        if key not in ledger:
            raise PoracleError(f"{option} {folder} holds {name}, which Poracle did not write; name an empty folder.")
        found[file] = key
    return found


def write_folder(option: str, folder: Path, files: Mapping[str, bytes]) -> None:
    """Make the folder hold these files, given by relative path, and none of an earlier run's."""
    stale = own_files(option, folder)
    keys = [digest(*file) for file in files.items()]
    # Whenever this is cut short, the ledger covers everything that is there.
    _record(folder, [*stale.values(), *keys])
    for name, content in files.items():
        write_atomically(folder / name, content)
    for file in stale.keys() - {folder / name for name in files}:
        file.unlink()
        with suppress(OSError):
            for parent in file.relative_to(folder).parents[:-1]:
                (folder / parent).rmdir()
    _record(folder, keys)


def _record(folder: Path, keys: Iterable[str]) -> None:
    # Sorted, so that the ledger says nothing about the order in which the files were made.
    write_atomically(folder / _LEDGER, json.dumps(sorted(keys)).encode())
