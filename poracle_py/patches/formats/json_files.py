"""Splits JSON and JSON Lines into records, and hands each to the format that recognises it."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError

from poracle_py.patches import limits
from poracle_py.patches.candidate import Candidate, Unreadable
from poracle_py.patches.formats.astor import AstorOutput
from poracle_py.patches.formats.express_apr import Manifest
from poracle_py.patches.formats.own import OwnRecord
from poracle_py.patches.formats.record import Entry, Record, malformed
from poracle_py.patches.formats.repair_them_all import RepairThemAllResult
from poracle_py.patches.formats.repairbench import RepairBenchSample
from poracle_py.patches.formats.srepair import SRepairBug
from poracle_py.patches.formats.swe_bench import Prediction

FORMATS: tuple[type[Record], ...] = (
    Prediction,
    RepairBenchSample,
    Manifest,
    RepairThemAllResult,
    AstorOutput,
    SRepairBug,
    OwnRecord,
)
"""The first that recognises a record reads it."""

# No line of JSON starts so. They are emptied and not removed, to keep the line numbers.
_DECORATION = re.compile(r"^[ \t]*+(?:```|//|#).*", re.MULTILINE)
# A comma or a bracket comes before each value. The pattern steps over what lies between, and over strings whole.
_NEXT_VALUE = re.compile(r'(?:[^",\[{]++|"(?:[^"\\]++|\\.?)*+"?)*+(?:[,\[{]|\Z)', re.DOTALL)
_UNKNOWN = Unreadable('The record is in no known format; the simplest is {"id": ..., "bug": ..., "diff": ...}.')


def read_json(text: str, file_id: str) -> Iterator[Candidate]:
    position = 0
    for record in _records(text):
        bug, entries = _read(record)
        for entry in entries:
            position += 1
            yield Candidate(entry.id or f"{file_id}#{entry.label or position}", bug, entry.content)


def _records(text: str) -> Iterator[object]:
    if text.count("\n") > limits.MAX_JSON_VALUES:
        yield Unreadable(f"The file has more than {limits.MAX_JSON_VALUES:,} lines: split it.")
        return
    text = _DECORATION.sub("", text)
    whole = _parse(text, "The file")
    if not isinstance(whole, Unreadable):
        yield from _unpack(whole)
    elif not re.search(r"^[{\[].*[}\]]\s*$", text, re.MULTILINE):
        yield whole
    else:
        for number, line in enumerate(re.finditer(r"^.*$", text, re.MULTILINE), 1):
            if line[0].strip():
                yield from _unpack(_parse(line[0], f"Line {number}"))


def _parse(text: str, what: str) -> object:
    most = limits.MAX_JSON_VALUES
    if sum(map(text.count, ",[{")) > most and next(islice(_NEXT_VALUE.finditer(text), most, None), None):
        return Unreadable(f"{what} holds more than {most:,} JSON values: split it.")
    try:
        return json.loads(text)
    except RecursionError:
        return Unreadable(f"{what} is JSON that is nested too deeply.")
    except ValueError as error:
        return Unreadable(f"{what} is not valid JSON ({error}).")


def _unpack(value: object) -> list[object]:
    """A value is one record, a list of them, or (from SRepair and SWE-agent) a mapping from bugs to records."""
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and not _format(value) and all(isinstance(own, dict) for own in value.values()):
        return [{"bug": bug, "instance_id": bug, **own} for bug, own in value.items()]
    return [value]


def _format(record: dict[str, Any]) -> type[Record] | None:
    return next((format for format in FORMATS if format.recognises(record)), None)


def _read(record: object) -> tuple[str | None, Iterator[Entry]]:
    if not isinstance(record, dict):
        return None, iter([Entry(record if isinstance(record, Unreadable) else _UNKNOWN)])
    format = _format(record)
    bug, id = (_name(record.get(key)) for key in ((format or Record).bug_key, (format or Record).id_key))
    try:
        return bug, format.model_validate(record).entries() if format else iter([Entry(_UNKNOWN, id)])
    except ValidationError as error:
        return bug, iter([Entry(malformed(error), id)])


def _name(value: object) -> str | None:
    return (str(value).strip() or None) if isinstance(value, str | int) else None
