"""Output folders, in which Poracle replaces only what it wrote itself."""

import json
import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from poracle_py.cache import digest, write_atomically
from poracle_py.errors import PoracleError

_LEDGER = ".poracle-kept.json"
_VERSION = 1


def own_files(option: str, folder: Path) -> dict[Path, str]:
    """What an earlier run left in the folder, with each file's digest. Anything else there is an error."""
    if not folder.exists():
        return {}
    if not folder.is_dir():
        raise PoracleError(f"{option} needs a folder, and {folder} is a file.")
    ledger, found = _ledger(option, folder), {}
    for file in folder.rglob("*"):
        name = file.relative_to(folder)
        if not _is_hidden(name) and (file.is_symlink() or not file.is_dir()):
            found[file] = _own_key(option, folder, name, ledger)
    return found


def _is_hidden(name: Path) -> bool:
    """Such files, as in `.git`, are in the way only of a file with their name."""
    return any(part.startswith(".") for part in name.parts)


def _own_key(option: str, folder: Path, name: Path, ledger: set[str]) -> str:
    file = folder / name
    # A link is the user's even if it leads to the same bytes, and writing would go through it.
    key = digest(name.as_posix(), file.read_bytes()) if ledger and file.is_file() and not file.is_symlink() else ""
    if key not in ledger:
        raise PoracleError(f"{option} {folder} holds {name}, which Poracle did not write; name an empty folder.")
    return key


def _ledger(option: str, folder: Path) -> set[str]:
    try:
        stored = json.loads((folder / _LEDGER).read_bytes())
        if stored["version"] != _VERSION:
            raise PoracleError(f"{option} {folder} was written by another release of Poracle; name an empty folder.")
        return set(stored["files"])
    except OSError, ValueError, TypeError, KeyError:
        return set()


def write_folder(option: str, folder: Path, files: Mapping[str, bytes]) -> None:
    """Make the folder hold these files, given by relative path, and none of an earlier run's."""
    stale = own_files(option, folder)
    for hidden in filter(_is_hidden, map(Path, files)):
        if os.path.lexists(folder / hidden):
            stale[folder / hidden] = _own_key(option, folder, hidden, _ledger(option, folder))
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
    write_atomically(folder / _LEDGER, json.dumps({"version": _VERSION, "files": sorted(keys)}).encode())
