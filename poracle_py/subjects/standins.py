"""The catalogue of subjects that stand in for a bug when there is no checkout of it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from poracle_py.errors import PoracleError
from poracle_py.subjects.bugs import canonical_bug


@dataclass(frozen=True)
class Edit:
    """One replacement that puts a bug back into a release."""

    file: str
    find: str
    replace: str


@dataclass(frozen=True)
class StandIn:
    """Either a Maven release (`group:artifact:version`) or a folder that ships with Poracle."""

    bug: str
    release: str | None = None
    edits: tuple[Edit, ...] = ()
    folder: Path | None = None
    failing_tests: tuple[str, ...] = ()
    encoding: str | None = None

    @property
    def description(self) -> str:
        return self.release or "bundled"


def catalogue_dir() -> Path:
    package = Path(__file__).parent.parent
    in_wheel = package / "harnesses"
    return in_wheel if in_wheel.is_dir() else package.parent / "harnesses"


def stand_in_for(bug: str) -> StandIn | None:
    wanted = canonical_bug(bug).lower()
    files = (catalogue_dir() / "standins").glob("*.toml")
    return next((read_stand_in(path) for path in files if path.stem.lower() == wanted), None)


def read_stand_in(path: Path) -> StandIn:
    import tomllib

    try:
        return _stand_in(path, **tomllib.loads(path.read_text("utf-8-sig")))
    except (ValueError, TypeError) as error:
        raise PoracleError(f"The stand-in {path} is not valid ({error}): see docs/subjects.md.") from error


def _stand_in(
    path: Path,
    /,
    release: str | None = None,
    edit: tuple[dict[str, Any], ...] = (),
    folder: str | None = None,
    failing_tests: tuple[str, ...] = (),
    encoding: str | None = None,
) -> StandIn:
    if (release is None) == (folder is None):
        raise ValueError("it needs either `release` or `folder`")
    if release is not None and (str(release).count(":") != 2 or "" in release.split(":")):
        raise ValueError("`release` must be group:artifact:version")
    edits = tuple(Edit(**table) for table in edit)
    return StandIn(path.stem, release, edits, path.parent / folder if folder else None, tuple(failing_tests), encoding)
