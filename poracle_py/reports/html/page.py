"""Fills the page's template."""

import base64
import hashlib
import shlex
from collections import Counter
from importlib.resources import files
from os import PathLike
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from poracle_py.cache import write_atomically
from poracle_py.errors import PoracleError
from poracle_py.reports.html.diffs import show_diff
from poracle_py.reports.html.markup import contrasted, visible, with_code
from poracle_py.reports.html.timeline import timeline
from poracle_py.reports.model import PatchResult, Report, Verdict
from poracle_py.reports.wording import count, show_inputs, show_outputs

_VALUE_WIDTH = 600
_OPEN_AT_FIRST = 3
_MEANINGS = {
    Verdict.SURVIVED: "No witness was found, which is not a proof.",
    Verdict.INCONCLUSIVE: "Nothing meaningful was compared.",
    Verdict.SUSPECT: "A drafted harness, which nobody reviewed, found a difference.",
    Verdict.REJECTED: "An input proves it wrong.",
    Verdict.IMPLAUSIBLE: "It fails the subject's tests.",
    Verdict.INVALID: "It does not apply or does not compile.",
}


def write_html(report: Report, file: str | PathLike[str]) -> None:
    """Write the report as one self-contained page."""
    page = render_html(report).encode()
    try:
        write_atomically(Path(file).expanduser(), page)
    except OSError as error:
        raise PoracleError(f"The page {file} cannot be written: {error.strerror}.") from None


def render_html(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: visible(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(count=count, number="{:,}".format, quoted=shlex.quote, diff=show_diff)
    environment.filters["prose"] = with_code
    environment.filters["inputs"] = lambda inputs: show_inputs(inputs, 4 * _VALUE_WIDTH)
    environment.filters["sides"] = lambda pair: contrasted(
        show_outputs(pair[0], pair[1], _VALUE_WIDTH), show_outputs(pair[1], pair[0], _VALUE_WIDTH)
    )
    left, order = report.left, list(Verdict)
    gone = sorted(
        (patch for patch in report.patches if not patch.verdict.is_left), key=lambda p: order.index(p.verdict)
    )
    verdicts = Counter(patch.verdict for patch in report.patches)
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    return environment.get_template("page.html.jinja").render(
        report=report,
        left=left,
        gone=gone,
        opened={*range(1, 1 + min(len(left), _OPEN_AT_FIRST)), len(left) + 1},
        verdicts=[(verdict, verdicts[verdict], _MEANINGS[verdict]) for verdict in Verdict if verdicts[verdict]],
        groups=_groups(left) if len(left) > 1 else {},
        suspects=verdicts[Verdict.SUSPECT],
        was_run=report.budget is not None or report.runs is not None,
        timeline=timeline(report),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'",
    )


def _groups(left: list[PatchResult]) -> dict[int, list[tuple[int, PatchResult]]]:
    """Each group's patches with their places in the list, the group with the best patch first."""
    groups: dict[int, list[tuple[int, PatchResult]]] = {}
    for place, patch in enumerate(left, 1):
        if patch.group is not None:
            groups.setdefault(patch.group, []).append((place, patch))
    return groups


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
