"""Records of real fixes: JSON lines, which may be gzipped."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError

from poracle_py.errors import PoracleError

LONGEST_RECORD_BYTES = 10_000_000
MOST_RECORDS = 1_000_000
IN_ANY_CASE = BeforeValidator(lambda label: str(label).strip().lower())


class Fix(BaseModel):
    model_config = ConfigDict(frozen=True)

    project: str
    diff: str
    """Unified, from the buggy code to the fixed."""
    one_line: bool = False
    buggy: tuple[str, ...] = ()
    """The lines that the fix removes, stripped."""
    fixed: tuple[str, ...] = ()
    origin: str = ""
    buggy_method: str | None = None
    """The whole method, where it is known: in a fix from a git history."""
    fixed_method: str | None = None

    def hunks(self) -> Iterator[list[tuple[str, str]]]:
        """Each hunk's lines, as a sign (space, minus or plus) and a text."""
        for hunk in re.split(r"^@@ .*\n", self.diff, flags=re.MULTILINE)[1:]:
            lines = re.split(r"\r?\n", hunk.partition("\ndiff --git ")[0])
            yield [(line[0], line[1:]) for line in lines if line.startswith((" ", "-", "+"))]


def read_fixes(files: Iterable[Path]) -> list[Fix]:
    return read_records(files, Fix, "a fix")


def read_records[Record: BaseModel](files: Iterable[Path], model: type[Record], noun: str) -> list[Record]:
    """`noun` says in an error what a record should be, such as "a fix"."""
    records: list[Record] = []
    for file in files:
        for number, line in enumerate(_lines(file), 1):
            if len(line) > LONGEST_RECORD_BYTES:
                raise PoracleError(f"{file}, line {number}: a record may have {LONGEST_RECORD_BYTES:,} bytes at most.")
            if len(records) == MOST_RECORDS:
                raise PoracleError(f"There are more than {MOST_RECORDS:,} records; give fewer.")
            try:
                text = line.decode("utf-8-sig")
                records += [model.model_validate_json(text)] if text.strip() else []
            except UnicodeDecodeError:
                raise PoracleError(f"{file}, line {number}: this is not UTF-8 text.") from None
            except ValidationError as error:
                first = error.errors()[0]
                why = ": ".join([*map(str, first["loc"]), first["msg"]])
                raise PoracleError(f"{file}, line {number}: this is not the record of {noun} ({why}).") from None
    return records


def _lines(file: Path) -> Iterator[bytes]:
    try:
        with gzip.open(file) if file.suffix.lower() == ".gz" else file.open("rb") as stream:
            while line := stream.readline(LONGEST_RECORD_BYTES + 1):
                yield line
    except (OSError, EOFError, zlib.error) as error:
        raise PoracleError(f"The records in {file} cannot be read: {error}.") from None
