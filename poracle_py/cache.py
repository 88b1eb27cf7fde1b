"""The cache folder, whose entries appear whole or not at all."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import platformdirs


def cache_dir() -> Path:
    return Path(os.environ.get("PORACLE_CACHE_DIR") or platformdirs.user_cache_dir("poracle")).absolute()


def digest(*parts: str | bytes) -> str:
    """A cache key for these parts, in this order."""
    state = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else part.encode("utf-8", "surrogatepass")
        state.update(len(data).to_bytes(8, "big"))
        state.update(data)
    return state.hexdigest()[:32]


def cached_folder(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The entry `kind/key`. If it is missing, `fill` writes it into an empty folder that is then moved into place."""
    entry = cache_dir() / kind / key
    if entry.is_dir():
        return entry
    from filelock import FileLock  # It imports asyncio, which a cache hit should not pay for.

    entry.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(entry.with_name(f"{key}.lock")):
        if not entry.is_dir():
            draft = Path(tempfile.mkdtemp(prefix=f"{key}.", suffix=".part", dir=entry.parent))
            try:
                fill(draft)
                draft.rename(entry)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
    return entry


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` so that a reader, or a crash, sees the old content or the new and never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
