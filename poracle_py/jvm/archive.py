"""The archive of javac's parsed classes, which halves the time to the first compiled patch."""

import os
from contextlib import suppress

from poracle_py.cache import cache_dir, digest, kind_folder, mark_used
from poracle_py.cache.files import draft_beside
from poracle_py.cache.upkeep import note_growth
from poracle_py.jvm.launch import BRIDGE_JAR
from poracle_py.subjects import Jdk

_KIND = "jvm"
_FIRST_WITH_DYNAMIC_ARCHIVES = 13


class ClassArchive:
    def __init__(self, jdk: Jdk) -> None:
        stamp = BRIDGE_JAR.stat().st_mtime_ns if BRIDGE_JAR.exists() else 0
        self._installation = digest(str(jdk.home), str(BRIDGE_JAR))
        self._file = cache_dir() / _KIND / f"{self._installation}-{digest(jdk.version, str(stamp))[:12]}.jsa"
        self._draft = draft_beside(self._file)
        self._usable = jdk.feature >= _FIRST_WITH_DYNAMIC_ARCHIVES
        self._drafting = False

    def options(self) -> list[str]:
        """For a JVM that starts from the archive, or that writes it at an orderly exit."""
        self._drafting = False
        if not self._usable:
            return []
        mark_used(self._file)
        if self._file.exists():
            # Otherwise the JVM would pass over a damaged archive, and be slow from then on.
            return [f"-XX:SharedArchiveFile={self._file}", "-XX:+VerifySharedSpaces", "-Xshare:on"]
        with suppress(OSError):
            self._drafting = os.access(kind_folder(_KIND), os.W_OK)
        return [f"-XX:ArchiveClassesAtExit={self._draft}"] if self._drafting else []

    def give_up(self) -> None:
        """A JVM did not start with `options`. A later run makes the archive anew."""
        if self._usable and not self._drafting:
            with suppress(OSError):
                self._file.unlink()
        self._usable = False

    @property
    def is_wanted(self) -> bool:
        return self._drafting and not self._file.exists()

    def keep_draft(self) -> None:
        """It replaces those made for earlier versions of this JDK and this bridge, which nothing can use again."""
        for outdated in self._file.parent.glob(f"{self._installation}-*.jsa"):
            outdated.unlink(missing_ok=True)
        self._draft.replace(self._file)
        note_growth()

    def drop_draft(self) -> None:
        with suppress(OSError):
            self._draft.unlink()
