"""Bounds on what is read. Each is far above real use, so that only a wrong or hostile input meets one."""

MIB = 1024 * 1024

MAX_PATCH_BYTES = 16 * MIB
MAX_FILE_BYTES = 512 * MIB
"""Of a file of records, after decompression."""
MAX_TOTAL_BYTES = 4096 * MIB
MAX_PATCHES = 250_000
MAX_HUNKS = 10_000
MAX_FOLDER_DEPTH = 64


def size(limit: int) -> str:
    return f"{limit / MIB:,.0f} MiB"
