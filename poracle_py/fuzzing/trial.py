"""Runs each harness's example on the original, to learn which of a draft's harnesses are worth keeping."""

import time
from collections.abc import Iterator, Sequence

from poracle_py.fuzzing.bench import Bench, Station
from poracle_py.fuzzing.execution import Ending, Runner, agree
from poracle_py.fuzzing.messages import Job, Trial
from poracle_py.fuzzing.pulse import ORIGINAL, Pulse
from poracle_py.harness.definition import Harness
from poracle_py.harness.outputs import portable
from poracle_py.jvm.bridge import bridge_class

_COLD_FUEL = 200_000_000


def try_examples(job: Job, harnesses: Sequence[Harness], pulse: Pulse) -> Iterator[Trial]:
    """In the file's order, until the job's seconds are spent."""
    bench, trace = Bench(job), bridge_class("runtime.Trace")
    methods = list(job.inspect or ())
    for index, method in enumerate(methods, len(bench.places)):
        bench.original.instrumenter.watch(method, 0, index)
    places = [method for method, _ in bench.places] + methods
    started = time.monotonic()
    for harness in harnesses:
        station = Station(0, Runner(harness, pulse, job.expectations), False)
        raw, java = harness.examples[0], bench.original.java
        first = station.runner.run(ORIGINAL, java, raw, None, _COLD_FUEL)
        reached = list(trace.reached(trace.publish(0, False)))
        again = first if first.cut_short else station.runner.run(ORIGINAL, java, raw, None, _COLD_FUEL)
        yield Trial(
            harness.name,
            error=first.cause if first.ending is Ending.ERROR else "" if agree(first, again) else "it does not repeat",
            fuel=again.fuel,
            outputs=[portable(output.outputs) for output in first.outputs.values()],
            methods=frozenset(places[index] for index in reached),
            variants=frozenset(
                contender.index for contender in bench.concerned_by(filter(len(bench.places).__gt__, reached))
            ),
        )
        if job.seconds and time.monotonic() - started > job.seconds:
            return
