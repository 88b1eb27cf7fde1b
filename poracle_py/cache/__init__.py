"""The cache folder, whose entries appear whole or not at all, and are checked before they are used."""

from poracle_py.cache.entries import cached_folder, is_intact, read_entry, write_entry
from poracle_py.cache.files import cache_dir, digest, kind_folder, write_atomically
from poracle_py.cache.leases import mark_used
from poracle_py.cache.upkeep import in_use

__all__ = [
    "cache_dir",
    "cached_folder",
    "digest",
    "in_use",
    "is_intact",
    "kind_folder",
    "mark_used",
    "read_entry",
    "write_atomically",
    "write_entry",
]
