"""One change to one line of a Java file, written in every format that Poracle reads."""

import gzip
import json
from collections.abc import Callable
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from poracle_py.source.declarations import methods_of
from poracle_py.source.syntax import Syntax


@dataclass(frozen=True)
class Change:
    bug: str
    path: str
    """Relative to the subject's root."""
    before: str
    old: str
    """A whole statement on a line of its own, which the file has once."""
    new: str

    @property
    def after(self) -> str:
        return self.before.replace(self.old, self.new)

    @property
    def line(self) -> int:
        return self.before[: self.before.index(self.old)].count("\n") + 1

    @property
    def old_method(self) -> str:
        return next(method.text for method in methods_of(Syntax(self.before)) if self.old in method.text)

    @property
    def new_method(self) -> str:
        return self.old_method.replace(self.old, self.new)

    def diff(self, old_prefix: str = "a/", new_prefix: str = "b/") -> str:
        before, after = self.before.splitlines(keepends=True), self.after.splitlines(keepends=True)
        return "".join(unified_diff(before, after, old_prefix + self.path, new_prefix + self.path))


def _mail(change: Change) -> str:
    return (
        "From 0123456789abcdef0123456789abcdef01234567 Mon Sep 17 00:00:00 2001\nFrom: A <a@example.org>\n"
        f"Subject: [PATCH] Fix it\n\n- one reason\n---\n {change.path} | 2 +-\n 1 file changed\n\n"
        f"diff --git a/{change.path} b/{change.path}\nindex 1111111..2222222 100644\n{change.diff()}-- \n2.43.0\n\n"
    )


def _arja_edits(change: Change) -> str:
    return (
        f"1 Replace /tmp/arja/{change.path} {change.line}\nFaulty:\n{change.old}\nSeed:\n{change.new}\n"
        f"{'*' * 50}\nEvaluations: 7\nEstimatedTime: 12\n"
    )


def _astor_patch(change: Change) -> dict[str, object]:
    def escaped(text: str) -> str:
        return json.dumps(text)[1:-1].replace("/", "\\/")

    hunk = {
        "OPERATOR": "ReplaceOp",
        "LOCATION": Path(change.path).stem,
        "PATH": escaped(f"/tmp/output_astor/src/default/{change.path}"),
        "LINE": str(change.line),
        "ORIGINAL_CODE": escaped(change.old.removesuffix(";")),
        "PATCH_HUNK_CODE": escaped(change.new.removesuffix(";")),
    }
    return {"VARIANT_ID": "7", "patchhunks": [hunk], "PATCH_DIFF_ORIG": escaped("--- a printout\n+++ another\n")}


def _manifest(change: Change) -> dict[str, object]:
    above, _, below = change.before.partition(change.old)
    return {
        "manifest_version": 3,
        "bug": change.bug,
        "filename": change.path,
        "context_above": above,
        "unpatched": change.old,
        "context_below": below,
        "patches": [change.new],
    }


def _own(change: Change) -> dict[str, object]:
    return {"id": "mine", "bug": change.bug, "diff": change.diff()}


def _prediction(change: Change) -> dict[str, object]:
    return {"instance_id": change.bug, "model_name_or_path": "a-model", "model_patch": change.diff()}


FORMATS: dict[str, Callable[[Change], dict[str, object]]] = {
    "diff": lambda change: {"fix.diff": change.diff()},
    "gzipped-diff": lambda change: {"fix.diff.gz": gzip.compress(change.diff().encode())},
    "mail": lambda change: {"0001-fix.patch": _mail(change)},
    "markdown-diff": lambda change: {"answer.md": f"Try:\n\n```diff\n{change.diff()}```\n\n- It is short.\n"},
    "markdown-method": lambda change: {"answer.md": f"Try:\n\n```java\n{change.new_method}\n```\n\nIt is short.\n"},
    "whole-file": lambda change: {"candidate-1.java": change.after},
    "method": lambda change: {"method.txt": change.new_method},
    "json": lambda change: {"patches.json": [_own(change)]},
    "json-lines": lambda change: {"patches.jsonl": json.dumps(_own(change)) + "\n"},
    "gzipped-json-lines": lambda change: {"patches.jsonl.gz": gzip.compress(json.dumps(_own(change)).encode())},
    "swe-bench": lambda change: {"predictions.jsonl": _prediction(change)},
    "swe-bench-by-id": lambda change: {"preds.json": {change.bug: _prediction(change)}},
    "repairbench": lambda change: {
        "evaluation.jsonl": {
            "identifier": change.bug,
            "buggy_code": change.old_method + "\n",
            "evaluation": [{"generation": change.new_method + "\n", "test": True}],
        }
    },
    "srepair": lambda change: {"patches.json": {change.bug: {"prompt": [], "patches": [change.new_method]}}},
    "srepair-functions": lambda change: {"patches.json": {change.bug: {"patches": [{"1": change.new_method}]}}},
    "repair-them-all": lambda change: {
        "result.json": {"repair_begin": "", "patches": [{"patch": change.diff("/tmp/run/", "/tmp/run/patched/")}]},
        "stdout.txt": "BUILD SUCCESS\n",
    },
    "repair-them-all-astor": lambda change: {"result.json": {"repair_begin": "", "patches": [_astor_patch(change)]}},
    "astor": lambda change: {
        "astor_output.json": {"general": {}, "patches": [_astor_patch(change)]},
        "src/variant-7/Variant.java": change.after,
    },
    "express-apr": lambda change: {"manifest.json": _manifest(change)},
    "tbar": lambda change: {f"FixedBugs/{change.bug}/Patch_1_1.txt": change.diff()},
    "tbar-without-git": lambda change: {
        "Patch_1.txt": f"//{'*' * 58}\n//{change.path} ------ {change.line}\n//{'*' * 58}\n"
        f"===Buggy Code===\n{change.old}\n\n===Patch Code===\n{change.new}"
    },
    "arja": lambda change: {
        "Patch_7.txt": _arja_edits(change),
        "Patch_7/diff": change.diff("/tmp/arja/", "/tmp/arja/Patch_7/patched/") + "\n\n",
        f"Patch_7/patched/{change.path}": change.after,
    },
    "arja-edits": lambda change: {"Patch_7.txt": _arja_edits(change)},
}


def write_files(folder: Path, files: dict[str, object]) -> Path:
    """Bytes and text are written as they are, and anything else as JSON."""
    for name, content in files.items():
        data = content if isinstance(content, bytes | str) else json.dumps(content)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def write_sample(format: str, change: Change, folder: Path) -> Path:
    """Fill a folder that holds exactly one patch, and return it."""
    return write_files(folder, FORMATS[format](change))
