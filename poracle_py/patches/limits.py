"""Bounds on what is read. Each is far above real use, so that only a wrong or hostile input meets one."""

from poracle_py.errors import InvalidPatch

MIB = 1024 * 1024

MAX_PATCH_BYTES = 16 * MIB
MAX_PATCH_LINES = 500_000
MAX_JAVA_BYTES = 2 * MIB
"""Of a patch that is Java code, whose syntax tree takes a hundred times the memory."""
MAX_JAVA_NESTING = 500
MAX_FILE_BYTES = 512 * MIB
"""Of a file of records, after decompression."""
MAX_JSON_VALUES = 4_000_000
"""In one JSON text, and lines in one file of them. A value of three bytes can take seventy in memory."""
MAX_TOTAL_BYTES = 4096 * MIB
MAX_PATCHES = 250_000
MAX_HUNKS = 10_000
MAX_FOLDER_DEPTH = 64


def size(limit: int) -> str:
    return f"{limit / MIB:,.0f} MiB"


def patch_too_large() -> InvalidPatch:
    return InvalidPatch(f"The patch is larger than {size(MAX_PATCH_BYTES)}.")


def require_patch_size(text: str) -> None:
    if len(text) > MAX_PATCH_BYTES:
        raise patch_too_large()
    if text.count("\n") > MAX_PATCH_LINES:
        raise InvalidPatch(f"The patch has more than {MAX_PATCH_LINES:,} lines.")


def require_parsable(code: str) -> None:
    """tree-sitter crashes when it runs out of memory, of which it takes the square of the nesting."""
    from poracle_py.source.syntax import tokens

    if len(code) > MAX_JAVA_BYTES:
        raise InvalidPatch(f"It is not a diff, and as Java code it is larger than {size(MAX_JAVA_BYTES)}.")
    if sum(map(code.count, "([{<")) <= MAX_JAVA_NESTING:
        return
    brackets = angles = 0
    for token in tokens(code):
        brackets = max(brackets + (token in "([{") - (token in ")]}"), 0)
        # A `<` may be a comparison, and never close.
        angles = 0 if token in ";{}" else max(angles + (token == "<") - (token == ">"), 0)
        if brackets + angles > MAX_JAVA_NESTING:
            raise InvalidPatch(f"It is not a diff, and as Java code it is nested more than {MAX_JAVA_NESTING} deep.")
