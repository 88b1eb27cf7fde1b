"""The bytes of a patch file. What is too large is refused before it takes memory."""

import gzip
import io
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from poracle_py.errors import InvalidPatch
from poracle_py.patches import limits
from poracle_py.patches.diff_parser import has_diff

_GZIP = b"\x1f\x8b"
_GZIP_SIZE_BYTES = 4
# A fence or a comment line may come first.
_JSON_START = re.compile(r'\s*+(?:(?:```|//|#).*\s*+)*+(?:\{\s*["}]|\[\s*[\[{\]])')


@dataclass(frozen=True)
class Contents:
    text: str
    stored: bytes | None
    """The file as it is, if it is one patch. None if it holds JSON records."""


def stated_size(path: Path) -> int:
    """How much a regular file says that it holds, decompressed. It may understate that."""
    try:
        if not path.is_file():
            return 0
        with path.open("rb", buffering=0) as file:
            if file.read(len(_GZIP)) != _GZIP:
                return file.seek(0, io.SEEK_END)
            file.seek(-_GZIP_SIZE_BYTES, io.SEEK_END)
            return int.from_bytes(file.read(), "little")
    except OSError:
        return 0


def read_contents(path: Path) -> Contents:
    try:
        with path.open("rb") as file:
            return _read(file if path.is_file() else _spooled(file))
    except (OSError, EOFError, zlib.error) as error:
        raise InvalidPatch(f"The file cannot be read: {getattr(error, 'strerror', None) or error}.") from error


def _spooled(pipe: BinaryIO) -> BinaryIO:
    copy = io.BytesIO()
    while copy.tell() <= limits.MAX_FILE_BYTES and (chunk := pipe.read(limits.MIB)):
        copy.write(chunk)
    copy.seek(0)
    return copy


def _read(file: BinaryIO) -> Contents:
    compressed = file.read(len(_GZIP)) == _GZIP
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    plain = gzip.GzipFile(fileobj=file) if compressed else file
    head = _decode(plain.read(limits.MIB if compressed else min(size, limits.MIB)))
    is_json = bool(_JSON_START.match(head)) and not has_diff(head)
    limit = limits.MAX_FILE_BYTES if is_json else limits.MAX_PATCH_BYTES
    # Seeking decompresses without keeping anything.
    if size > limit or (compressed and plain.seek(limit + 1) > limit):
        if is_json:
            raise InvalidPatch(f"The file holds more than {limits.size(limit)}: split it.")
        raise limits.patch_too_large()
    plain.seek(0)
    data = plain.read()
    if is_json:
        return Contents(_decode(data), None)
    file.seek(0)
    return Contents(_decode(data), file.read() if compressed else data)


def _decode(data: bytes) -> str:
    # Bytes that are not UTF-8 are carried through, and mean what they mean in the subject's encoding.
    return data.decode("utf-8-sig", "surrogateescape")
