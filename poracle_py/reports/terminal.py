"""A report in the terminal. What came from users is wrapped in `plain`, so it is never markup or a control code."""

from collections import Counter
from itertools import islice

from rich.console import Console
from rich.table import Table
from rich.text import Text

from poracle_py.reports.model import PatchResult, Report, SourceLine, Verdict, Witness
from poracle_py.reports.wording import count, show_inputs, show_outputs

_STYLES = {Verdict.SURVIVED: "green", Verdict.INCONCLUSIVE: "yellow", Verdict.SUSPECT: "yellow"}
_HEADERS = (" Rank", "Patch", "Verdict", " Score", " Group", " Inputs", " Seconds", "Why")
_MOST_ROWS = 100
_MOST_LINES = 5
_MOST_GROUPS = 5
_PIPE_WIDTH = 160


def console(stderr: bool = False) -> Console:
    found = Console(stderr=stderr, highlight=False)
    return found if found.is_terminal else Console(stderr=stderr, highlight=False, width=_PIPE_WIDTH)


def plain(text: object, style: str = "") -> Text:
    return Text("".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in str(text)), style)


def table(*headers: str) -> Table:
    """Columns whose header starts with a space hold numbers."""
    found = Table(box=None, pad_edge=False, header_style="bold")
    for header in headers:
        found.add_column(header.strip(), justify="right" if header.startswith(" ") else "left", overflow="fold")
    return found


def describe_witness(witness: Witness, width: int = 160) -> str:
    size = "" if witness.difference is None else f"   (off by {witness.difference:.3g})"
    return (
        f"input     {show_inputs(witness.inputs, 2 * width)}\n"
        f"original  {show_outputs(witness.original, witness.patched, width)}\n"
        f"patched   {show_outputs(witness.patched, witness.original, width)}{size}"
    )


def describe_line(line: SourceLine) -> str:
    return f"{line.file.rpartition('/')[2]}:{line.line}{' (removed)' if line.removed else ''}: {line.text}"


def print_notes(notes: list[str], out: Console) -> None:
    for note in notes:
        out.print(plain(f"Note: {note}", "yellow"))


def print_report(report: Report, out: Console) -> None:
    was_run = report.budget is not None or report.runs is not None
    kind = "" if report.subject.kind == "none" else f" ({report.subject.kind})"
    out.print(plain(f"{report.bug or 'Subject'}: {report.subject.origin}{kind}", "bold"))
    print_notes(report.notes, out)
    gone = [patch for patch in report.patches if not patch.verdict.is_left]
    cells = [_cells(patch, was_run) for patch in report.left[:_MOST_ROWS] + gone[:_MOST_ROWS]]
    headers = [header for header in _HEADERS if any(row[header] for row in cells)]
    rows = table(*headers)
    for row in cells:
        rows.add_row(*(row[header] for header in headers))
    for column in rows.columns:
        column.no_wrap = column.header == "Verdict"
    out.print()
    out.print(rows)
    if hidden := len(report.patches) - rows.row_count:
        out.print(f"... and {hidden:,} more, which --json lists.")
    _print_groups(report, out)
    verdicts = Counter(patch.verdict for patch in report.patches)
    totals = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
    summary = f"{len(report.left):,} of {count(len(report.patches), 'patch')} left: {totals}."
    out.print(plain(f"\n{summary} {report.seconds:.1f} s{f', seed {report.seed}' * was_run}.", "bold"))


def _cells(patch: PatchResult, was_run: bool) -> dict[str, Text | str]:
    return {
        " Rank": str(patch.rank or ""),
        "Patch": plain(patch.id),
        "Verdict": plain(patch.verdict, _STYLES.get(patch.verdict, "red")),
        " Score": "" if patch.score is None else f"{patch.score:.2f}",
        " Group": str(patch.group or ""),
        " Inputs": f"{patch.inputs_compared:,}" * was_run,
        " Seconds": f"{patch.seconds:.1f}" * was_run,
        "Why": _why(patch),
    }


def _print_groups(report: Report, out: Console) -> None:
    groups: dict[int, list[PatchResult]] = {}
    for patch in report.left:
        if patch.group:
            groups.setdefault(patch.group, []).append(patch)
    if (grouped := sum(map(len, groups.values()))) < 2:
        return
    out.print(plain(f"\n{grouped:,} patches left fall into {count(len(groups), 'behaviour group')}.", "bold"))
    shown = dict(islice(groups.items(), _MOST_GROUPS))
    for number, members in shown.items():
        out.print(plain(f"Group {number}: {count(len(members), 'patch')}; read {members[0].id}"))
    for contrast in report.contrasts:
        if shown.keys() >= set(contrast.groups):
            (one, other), (first, second) = contrast.groups, contrast.outputs
            out.print(plain(f"Groups {one} and {other} differ in {contrast.harness}:"))
            sides = [("input", show_inputs(contrast.inputs, 320))]
            sides += [(f"group {one}", show_outputs(first, second)), (f"group {other}", show_outputs(second, first))]
            out.print(plain("\n".join(f"  {name:10}{text}" for name, text in sides), "cyan"))
    if hidden := len(groups) - len(shown):
        out.print(f"... and {count(hidden, 'more group')}, which --html and --json show.")


def _why(patch: PatchResult) -> Text:
    text = plain(patch.reason)
    if patch.witness:
        text += plain("\n" + describe_witness(patch.witness), "cyan")
    for line in patch.lines_not_run[:_MOST_LINES]:
        text += plain(f"\nnever ran: {describe_line(line)}", "yellow")
    if len(patch.lines_not_run) > _MOST_LINES:
        text += plain(f"\nand {len(patch.lines_not_run) - _MOST_LINES} more changed lines never ran", "yellow")
    if patch.behaviour and patch.behaviour.like_original:
        text += plain("\nIt does what the original does on every example that the original fails.", "yellow")
    if patch.score_reasons:
        text += plain(f"\nscore: {'; '.join(patch.score_reasons)}", "dim")
    for note in patch.notes:
        text += plain(f"\n{note}", "dim")
    return text
