"""Runs each harness's example on the original, to learn which of a draft's harnesses are worth keeping."""

import time
from collections.abc import Iterator, Sequence
from functools import partial

from poracle_py.fuzzing.bench import Bench
from poracle_py.fuzzing.execution import Ending, Runner, agree
from poracle_py.fuzzing.messages import Job, Trial
from poracle_py.fuzzing.pulse import ORIGINAL, Pulse
from poracle_py.harness.definition import Harness
from poracle_py.harness.inputs.base import Dice, Raw
from poracle_py.harness.outputs import portable
from poracle_py.jvm.bridge import bridge_class

_COLD_FUEL = 200_000_000
_FUEL = 1_000_000


def try_examples(job: Job, harnesses: Sequence[Harness], pulse: Pulse) -> Iterator[Trial]:
    """In the file's order, until the job's seconds are spent."""
    bench, trace = Bench(job), bridge_class("runtime.Trace")
    methods = list(job.inspect or ())
    for index, method in enumerate(methods, len(bench.places)):
        bench.original.instrumenter.watch(method, 0, index)
    places = [method for method, _ in bench.places] + methods
    started, dice = time.monotonic(), Dice(job.seed)
    for harness in harnesses:
        run = partial(Runner(harness, pulse, job.expectations).run, ORIGINAL, bench.original.java)
        first = run(harness.examples[0], None, _COLD_FUEL)
        reached = list(trace.reached(trace.publish(0, False)))
        again = first if first.cut_short else run(harness.examples[0], None, _COLD_FUEL)
        runs = [first, *(run(raw, None, _FUEL) for raw in _sample(harness, dice, job.runs or 0))]
        errors = (outcome.cause for outcome in runs if outcome.ending is Ending.ERROR)
        concerned = bench.concerned_by(index for index in reached if index < len(bench.places))
        yield Trial(
            harness.name,
            error=next(errors, ""),
            repeats=agree(first, again),
            obligated=any(outcome.obligations for outcome in runs),
            fuel=int(again.fuel),
            outputs=[portable(output.outputs) for output in first.outputs.values()],
            methods=frozenset(places[index] for index in reached),
            variants=frozenset(contender.index for contender in concerned),
        )
        if job.seconds and time.monotonic() - started > job.seconds:
            return


def _sample(harness: Harness, dice: Dice, count: int) -> Iterator[Raw]:
    """Near the example and far from it."""
    for number in range(count):
        dice.spread = 2.0 ** (number % 10)
        yield harness.inputs.generate(dice)
