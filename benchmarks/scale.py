"""Poracle as a user runs it, with the catalogue's harness and the failing tests, from one patch to thousands."""

from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median

from benchmarks import inputs, poracle
from benchmarks.bugs import FLOODS
from benchmarks.commands import Record, common_parser, measuring, positive, require
from benchmarks.copies import control_for, copy_of, multiplied
from benchmarks.processes import measure
from benchmarks.tables import table
from benchmarks.trials import Trial
from poracle_py.errors import PoracleError
from poracle_py.patches import Patch
from poracle_py.reports.model import Verdict
from poracle_py.subjects import Subject

_EARLIER_PATCHES = 40


@dataclass(frozen=True)
class Run:
    bug: str
    patches: int
    seconds: float
    cpu_seconds: float
    peak_bytes: int
    verdicts: dict[str, int]
    to_read: int
    """One patch of each behaviour group, and each that is left without a group."""


@dataclass(frozen=True)
class Latency:
    command: str
    seconds: list[float]


def _validate(subject: Subject, patches: Iterable[Patch], *options: str) -> Trial:
    with poracle.patch_file(subject, patches) as file:
        return poracle.validate(subject, file, *options)


def _prepare(arguments: Namespace, bug: str) -> tuple[Subject, list[Patch]]:
    """The subject, with the original and its tests compiled, and its flood."""
    subject = inputs.load_checkout(arguments.projects, bug)
    flood = list(islice(inputs.flood_patches(subject, inputs.flood_file(arguments.floods, bug)), arguments.flood_size))
    _validate(subject, [control_for(flood[0]), flood[0]], "--fresh", "--runs", "1")
    return subject, flood


def _run(arguments: Namespace, bug: str, subject: Subject, file: Path) -> Run:
    trial = poracle.validate(subject, file, "--fresh", *["--auto"] * arguments.auto, sampled=True)
    usage, verdicts = trial.usage, Counter(outcome.verdict.value for outcome in trial.outcomes.values())
    to_read = len({outcome.group or name for name, outcome in trial.outcomes.items() if outcome.verdict.is_left})
    return Run(bug, len(trial.outcomes), usage.seconds, usage.cpu_seconds, usage.peak_bytes, dict(verdicts), to_read)


def _describe(runs: Sequence[Run]) -> str:
    head = ["Flood", "Patches", "Wall (s)", "ms / patch", "CPU (s)", "Peak memory (GB)", "Verdicts", "To read"]
    rows = (
        [
            run.bug,
            f"{run.patches:,}",
            f"{run.seconds:.1f}",
            f"{1000 * run.seconds / run.patches:.1f}",
            f"{run.cpu_seconds:.1f}",
            f"{run.peak_bytes / 1e9:.2f}",
            ", ".join(f"{run.verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdict in run.verdicts),
            f"{run.to_read:,}",
        ]
        for run in runs
    )
    return table(head, rows)


def _floods(arguments: Namespace, record: Record) -> str:
    runs = []
    for bug in arguments.bugs:
        subject, flood = _prepare(arguments, bug)
        if arguments.flood_size:
            with poracle.patch_file(subject, flood) as file:
                runs.append(_run(arguments, bug, subject, file))
        else:
            runs.append(_run(arguments, bug, subject, inputs.flood_file(arguments.floods, bug)))
        record.add("floods", runs[-1])
    return _describe(runs)


def _growth(arguments: Namespace, record: Record) -> str:
    bug, runs = arguments.bugs[0], []
    subject, flood = _prepare(arguments, bug)
    for size in arguments.sizes:
        with poracle.patch_file(subject, islice(multiplied(flood), size)) as file:
            runs.append(_run(arguments, bug, subject, file))
        record.add("growth", runs[-1])
    return f"{_describe(runs)}\n\nBeyond the flood's {len(flood):,} patches, the rest are copies with other bytecode."


def _latency(arguments: Namespace, record: Record) -> str:
    bug = arguments.bugs[0]
    subject, flood = _prepare(arguments, bug)
    earlier = flood[:_EARLIER_PATCHES]
    outcomes = _validate(subject, earlier, "--fresh").outcomes
    refuted = [patch for patch in earlier if outcomes[patch.id].verdict is Verdict.REJECTED]
    if not refuted:
        raise PoracleError(f"None of the first {len(earlier)} patches for {bug} was rejected, so there is no witness.")
    seconds = []
    for number in range(arguments.repeats):
        patch = copy_of(refuted[number % len(refuted)], number)
        trial = _validate(subject, [patch])
        if not trial.count(Verdict.REJECTED):
            raise PoracleError(f"The stored witnesses did not refute {patch.id}.")
        seconds.append(trial.usage.seconds)
    return _report(record, Latency(f"One new patch for {bug} that a stored witness refutes", seconds))


def _help(arguments: Namespace, record: Record) -> str:
    seconds = [measure([poracle.COMMAND, "--help"]).seconds for _ in range(1 + arguments.repeats)]
    # The first run may have to write Python's bytecode.
    return _report(record, Latency("`poracle --help`", seconds[1:]))


def _report(record: Record, latency: Latency) -> str:
    record.add("latency", latency)
    seconds = latency.seconds
    return f"{latency.command}: {median(seconds):.2f} s (median of {len(seconds)}; slowest {max(seconds):.2f} s)."


_MEASURES = {"help": _help, "latency": _latency, "floods": _floods, "growth": _growth}


def main() -> None:
    parser = common_parser("scale", __doc__)
    parser.add_argument("--measure", nargs="+", choices=_MEASURES, default=list(_MEASURES))
    parser.add_argument(
        "--bugs", nargs="+", choices=FLOODS, default=list(FLOODS), help="latency and growth use the first"
    )
    parser.add_argument("--sizes", nargs="+", type=positive, default=[120, 1_200, 12_000], help="for growth")
    parser.add_argument("--repeats", type=positive, default=5, help="for help and latency")
    parser.add_argument("--auto", action="store_true", help="for floods and growth: a drafted harness")
    arguments = parser.parse_args()
    if arguments.measure != ["help"]:
        require(parser, arguments, "projects", "floods")
    with measuring(arguments) as (record, _):
        for name in arguments.measure:
            print(_MEASURES[name](arguments, record), end="\n\n", flush=True)


if __name__ == "__main__":
    main()
