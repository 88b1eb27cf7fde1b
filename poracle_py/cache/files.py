"""Where the cache is, how its entries are named, and writing a file in one step."""

import hashlib
import os
from pathlib import Path

import platformdirs

MARKER = ".poracle"
"""The cache may share its folder with the user's files. Nothing is removed from a subfolder without this file."""
DRAFT = ".part"


def cache_dir() -> Path:
    return Path(os.environ.get("PORACLE_CACHE_DIR") or platformdirs.user_cache_dir("poracle")).expanduser().absolute()


def kind_folder(kind: str) -> Path:
    """The folder in which to write the entries of one kind."""
    folder = cache_dir() / kind
    if not (folder / MARKER).exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MARKER).touch()
    return folder


def digest(*parts: str | bytes) -> str:
    """A cache key for these parts, in this order."""
    state = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass")
        state.update(len(data).to_bytes(8, "big"))
        state.update(data)
    return state.hexdigest()[:32]


def draft_beside(path: Path) -> Path:
    """An unused name for what is to become `path`, or for what it was."""
    return path.with_name(f".{os.urandom(16).hex()}{DRAFT}")


def is_stream(path: Path) -> bool:
    """Whether this is a pipe or a device, which can be written to but not replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` so that a reader, or a crash, sees the old content or the new and never a part."""
    if is_stream(path):
        path.write_bytes(data)
        return
    target = path.resolve() if path.is_symlink() else path
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_beside(target)
    try:
        draft.write_bytes(data)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
