"""Checks the edit operations and the abstraction against Tufano et al.'s pairs and Hephaestus' own operations.

python -m benchmarks.edit_operations FOLDER, where FOLDER has small-valid.{buggy,fixed,ops-*}.gz
"""

import argparse
import gzip
from pathlib import Path

from benchmarks.tables import table
from poracle_py.source.abstraction import PLACEHOLDER, Names, abstract_pair
from poracle_py.source.edits import Form, apply_edits, edits_between, machine_string, parse_machine_string

SPELLINGS = {
    "VAR": "variable{}",
    "METHOD": "method{}",
    "TYPE": "Type{}",
    "STRING": '"text {}"',
    "CHAR": "'\\u01{:02}'",
    "INT": "1{}",
    "FLOAT": "{}.5",
}


def as_java(tokens: list[str]) -> str:
    """The pairs come without their names, so these are made up."""
    words = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        kind, _, number = token.rpartition("_")
        dot = "." if kind == "VAR" and following in ("class", "this", "super", "new") else ""
        words.append(SPELLINGS[kind].format(int(number)) + dot if PLACEHOLDER.fullmatch(token) else token)
    return Names().restore(words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder

    def lines(suffix: str) -> list[str]:
        return gzip.decompress((folder / f"small-valid.{suffix}.gz").read_bytes()).decode().splitlines()

    pairs = [(old.split(), new.split()) for old, new in zip(lines("buggy"), lines("fixed"), strict=True)]
    rows = []
    for style in ("general", "typed"):
        for form in Form:
            ours = theirs = printed = our_count = their_count = 0
            for (old, new), line in zip(pairs, lines(f"ops-{style}-{form}"), strict=True):
                own = parse_machine_string(machine_string(edits_between(old, new, form), typed=style == "typed"))
                given = parse_machine_string(line)
                ours += apply_edits(old, own) == new
                theirs += apply_edits(old, given) == new
                printed += machine_string(given, typed=style == "typed") == line.strip()
                our_count, their_count = our_count + len(own), their_count + len(given)
            rows.append([f"{style} {form}", *(f"{n:,}" for n in (ours, theirs, printed, our_count, their_count))])
    head = ("Form", "Ours give the fix", "Theirs give the fix", "Theirs print back", "Our operations", "Theirs")
    print(f"{len(pairs):,} pairs\n\n{table(head, rows)}")
    same = sum(abstract_pair(as_java(old), as_java(new))[:2] == (old, new) for old, new in pairs)
    print(f"\nSpelled as Java and abstracted again, {same} pairs are token for token as published.")


if __name__ == "__main__":
    main()
