"""Poracle beside Jazzer, on the same patches, conditions and cores."""

from argparse import Namespace
from itertools import islice

from benchmarks import inputs, rejection, throughput
from benchmarks.bugs import BUGS, FLOODS, HARNESSES
from benchmarks.commands import Record, common_parser, existing, measuring, positive, require
from benchmarks.jazzer import TUNINGS, Driver
from benchmarks.tools import warm_up
from benchmarks.trials import Task


def _rejection(arguments: Namespace, driver: Driver, record: Record) -> str:
    rows = []
    for bug in arguments.bugs or BUGS:
        subject = inputs.load_checkout(arguments.projects, bug)
        patches = inputs.rejectable_patches(subject, bug, arguments.patches, arguments.labels)
        task = Task(inputs.compile_original(subject), HARNESSES / bug, patches)
        warm_up(driver, task)
        effort = (arguments.seeds, arguments.limit, arguments.sample)
        rows.append(rejection.measure_bug(bug, task, driver, arguments.tunings, *effort))
        record.add("rejection", rows[-1])
    return rejection.describe(rows, arguments.limit)


def _throughput(arguments: Namespace, driver: Driver, record: Record) -> str:
    rows = []
    for bug in arguments.bugs or FLOODS:
        subject = inputs.load_checkout(arguments.projects, bug)
        patches = islice(inputs.flood_patches(subject, inputs.flood_file(arguments.floods, bug)), arguments.flood_size)
        task = Task(inputs.compile_original(subject), HARNESSES / FLOODS[bug], tuple(patches))
        warm_up(driver, task)
        rows.append(throughput.measure_flood(bug, task, driver, arguments.tunings, arguments.seeds, arguments.budget))
        record.add("throughput", rows[-1])
    return throughput.describe(rows, arguments.budget)


_MEASURES = {
    "rejection": (_rejection, BUGS, ("projects", "patches", "labels")),
    "throughput": (_throughput, FLOODS, ("projects", "floods")),
}


def main() -> None:
    parser = common_parser("compare", __doc__)
    parser.add_argument("--measure", choices=_MEASURES, default="rejection")
    parser.add_argument("--patches", type=existing, help="a folder with a folder of patches for each bug")
    parser.add_argument("--labels", type=existing, help="a CSV file with the columns bug, id and label")
    parser.add_argument("--bugs", nargs="+", metavar="BUG", help="only these")
    parser.add_argument("--seeds", type=positive, default=1)
    parser.add_argument("--limit", type=positive, default=15, help="seconds after which a patch counts as missed")
    parser.add_argument("--sample", type=positive, default=4, help="how many patches of a bug set-up A runs")
    parser.add_argument("--budget", type=positive, default=30, help="seconds of fuzzing for a flood")
    parser.add_argument("--tunings", nargs="+", choices=TUNINGS, default=list(TUNINGS), help="B is the best of these")
    arguments = parser.parse_args()
    run, known, needed = _MEASURES[arguments.measure]
    require(parser, arguments, *needed)
    if not set(arguments.bugs or ()) <= set(known):
        parser.error(f"--bugs takes {', '.join(known)}")
    with measuring(arguments) as (record, scratch):
        print(run(arguments, Driver(scratch), record))


if __name__ == "__main__":
    main()
