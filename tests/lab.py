"""A small subject, its patches and a harness, written for one test and run on real JVMs."""

import subprocess
import sys
import time
from difflib import unified_diff
from pathlib import Path
from textwrap import dedent

import poracle_py

REPOSITORY = Path(__file__).parent.parent
IMPORTS = (
    "from poracle_py import (arrays, assume, attempt, booleans, chars, doubles, expect, fail_to_preserve, floats, "
    "harness, ints, java_helper, lists, longs, nullable, one_of, preserve_if, strings, threw, tuples)\n"
)


def poracle(*arguments, **options):
    command = [sys.executable, "-m", "poracle_py", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def verdicts(report):
    return {patch.id: str(patch.verdict) for patch in report.patches}


def files_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Lab:
    def __init__(self, folder):
        self.folder, self.project, self.patches = folder, folder / "project", folder / "patches"
        self.harness_file = folder / "harness.py"
        self.patches.mkdir(parents=True)

    def write(self, name, text):
        file = self.project / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def source(self, body, name="S"):
        """A public class in the package `p`."""
        self.write(f"src/p/{name}.java", f"package p;\n\npublic class {name} {{{dedent(body)}}}\n")

    def test(self, body, name="STest"):
        header = "package p;\n\nimport static org.junit.Assert.*;\nimport org.junit.Test;\n\n"
        self.write(f"test/p/{name}.java", f"{header}public class {name} {{{dedent(body)}}}\n")

    def diff(self, old, new, file="src/p/S.java"):
        before = (self.project / file).read_text()
        assert before.count(old) == 1
        lines = (text.splitlines(keepends=True) for text in (before, before.replace(old, new)))
        return "".join(unified_diff(*lines, f"a/{file}", f"b/{file}"))

    def patch(self, name, old, new, file="src/p/S.java"):
        with (self.patches / name).open("a") as out:
            out.write(self.diff(old, new, file))

    def harness(self, text):
        """Its first line is line 2 of the file."""
        self.harness_file.write_text(IMPORTS + dedent(text).lstrip("\n"))

    def validate(self, **options):
        effort = {} if "budget" in options else {"runs": 300}
        defaults = {"project": self.project, "patches": self.patches, "harness": self.harness_file, "fresh": True}
        return poracle_py.validate(**defaults | effort | options)

    def arguments(self):
        return "validate", "--project", self.project, "--patches", self.patches, "--harness", self.harness_file
