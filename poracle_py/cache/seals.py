"""A folder's size and checksum, kept in a file beside it."""

import os
import zlib
from collections.abc import Iterator
from pathlib import Path

from poracle_py.cache.files import write_atomically

_CHUNK = 1 << 20


def _seal_of(entry: Path) -> Path:
    return entry.with_name(f"{entry.name}.seal")


def seal(entry: Path, content: Path) -> None:
    """Record the folder `content`, which is to become `entry`."""
    write_atomically(_seal_of(entry), _measure(content))


def matches_seal(entry: Path) -> bool:
    try:
        return _seal_of(entry).read_bytes() == _measure(entry)
    except OSError:
        return False


def size_of(path: Path) -> int:
    """The bytes in a file or a folder. A sealed folder is not walked."""
    if path.is_symlink() or not path.is_dir():
        return path.lstat().st_size
    try:
        return int(_seal_of(path).read_bytes().partition(b" ")[0])
    except OSError, ValueError:
        return sum(file.stat(follow_symlinks=False).st_size for file in _files(str(path)))


def _files(folder: str) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as listed:
        found = sorted(listed, key=lambda one: one.name)
    for one in found:
        if one.is_dir(follow_symlinks=False):
            yield from _files(one.path)
        else:
            yield one


def _measure(folder: Path) -> bytes:
    size = checksum = 0
    top = str(folder)
    for file in _files(top):
        checksum = zlib.crc32(os.fsencode(file.path[len(top) :] + "\0"), checksum)
        if file.is_file(follow_symlinks=False):
            # Every run reads thousands of small files here, and file objects would double the time.
            descriptor = os.open(file.path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
            try:
                while chunk := os.read(descriptor, _CHUNK):
                    size, checksum = size + len(chunk), zlib.crc32(chunk, checksum)
            finally:
                os.close(descriptor)
    return f"{size} {checksum:08x}\n".encode()
