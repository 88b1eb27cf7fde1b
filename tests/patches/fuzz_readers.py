"""Fuzzes the readers of diffs and records with atheris: only a patch or a clear error may come out.

    python tests/patches/fuzz_readers.py -max_total_time=600

The arguments are libFuzzer's. To repeat a crash, give the file that it wrote.
"""

import sys
from contextlib import suppress
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1]))

with atheris.instrument_imports(include=["poracle_py.patches", "poracle_py.source"]):
    from patches.format_samples import FORMATS, write_sample
    from patches.small_subject import CHANGE, make_subject, read

    import poracle_py.patches.formats.json_files
    import poracle_py.patches.java_code
    import poracle_py.patches.tree_edits  # noqa: F401 (the readers import these late, which would leave them bare)
    from poracle_py.errors import InvalidPatch, PoracleError
    from poracle_py.patches import apply_candidate, changed_lines, export_candidate
    from poracle_py.subjects.tree import scratch_folder

# What the regular expressions look for, which coverage cannot see.
WORDS = (
    "\ndiff --git a/x b/y|\n--- |\n+++ |/dev/null|\n@@ -1,0 +1 @@|\nrename from |\nrename to |\ncopy from |\ncopy to |"
    "\nnew file mode 1|\ndeleted file mode 1|\nGIT binary patch|\n\\ No newline|\n```\n|\n1:\n|\r\n|\ufeff|\xa0|../|"
    '"a\\303"|\\ud800|\\u0000|null|[]|{}|1e999|-1|Delete|InsertBefore|RemoveOp|InsertAfterOp|src/main/resources/|'
    "import a.b;|package shop;|class |enum |record |@A |<T> |int... x|/*|*/|new A() {"
)


def main(folder):
    subject, file, corpus = make_subject(folder / "subject"), folder / "patch", folder / "corpus"
    corpus.mkdir()
    for name, files in FORMATS.items():
        (write_sample(name, CHANGE, folder / name) / next(iter(files(CHANGE)))).rename(corpus / name)

    quoted = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS.split("|"))
    (folder / "words").write_text("".join(f'"{word}"\n' for word in quoted))

    def one_input(data):
        file.unlink(missing_ok=True)  # Some file systems flush a file that is overwritten.
        file.write_bytes(data)
        candidates = ()
        with suppress(PoracleError):
            candidates = read(file)
        for candidate in candidates:
            assert candidate.id.isprintable()
            try:
                patch = apply_candidate(candidate, subject)
            except InvalidPatch as error:
                assert str(error).endswith(".")
                continue
            assert patch.changes
            export_candidate(candidate, patch, subject)
            for change in patch.changes:
                assert change.path.startswith("src/main/") and ".." not in change.path.split("/")
                changed_lines(change)

    given = [argument for argument in sys.argv[1:] if not argument.startswith("-")]
    defaults = ("-timeout=10", "-max_len=1500", f"-dict={folder / 'words'}")
    atheris.Setup([sys.argv[0], *defaults, *sys.argv[1:], *([] if given else [str(corpus)])], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    with scratch_folder() as scratch:
        main(scratch)
