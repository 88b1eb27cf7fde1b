"""A worker process: one JVM, one job, and perhaps a survey after it. It ends as soon as its supervisor is gone."""

import os
import pickle
import queue
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO, NoReturn

from poracle_py.errors import HarnessError
from poracle_py.fuzzing.bench import Bench
from poracle_py.fuzzing.engines import Drive, Engine
from poracle_py.fuzzing.execution import Ending, Outcome, divergence
from poracle_py.fuzzing.messages import Attempting, Declared, Errand, Failed, Job, Progress, Purpose, Rejected, Setup
from poracle_py.fuzzing.pulse import Pulse
from poracle_py.fuzzing.search import Search
from poracle_py.harness.definition import Harness, load_harnesses
from poracle_py.harness.java import declared_helpers
from poracle_py.jvm.bridge import start_jvm

_MISSING_CLASS = ("there is no class", "NoClassDefFoundError", "ClassNotFoundException")


class _Line:
    """The pipes to the supervisor, moved out of the reach of whatever prints or reads."""

    def __init__(self) -> None:
        self._out = os.fdopen(os.dup(1), "wb")
        incoming = os.fdopen(os.dup(0), "rb")
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        self.orders: queue.SimpleQueue[Setup | Job | Errand] = queue.SimpleQueue()
        self.news: deque[Rejected] = deque()
        threading.Thread(target=self._listen, args=(incoming,), daemon=True).start()

    def _listen(self, incoming: BinaryIO) -> None:
        try:
            while True:
                message = pickle.load(incoming)
                if isinstance(message, Rejected):
                    self.news.append(message)
                else:
                    self.orders.put(message)
        finally:
            os._exit(1)

    def send(self, message: object) -> None:
        pickle.dump(message, self._out)
        self._out.flush()

    def finish(self, message: object) -> NoReturn:
        # Neither libFuzzer nor the JVM can be left in an orderly way.
        try:
            self.send(message)
        finally:
            os._exit(0)


class _Guarded:
    """Reports what a search raises, which atheris would take for a crash that it had found."""

    def __init__(self, search: Search, line: _Line) -> None:
        self._search, self._line, self.features = search, line, search.features

    def propose(self, picked: bytes) -> bytes:
        try:
            return self._search.propose(picked)
        except Exception as error:
            self._line.finish(_failure(error))

    def execute(self, data: bytes) -> None:
        try:
            self._search.execute(data)
        except Exception as error:
            self._line.finish(_failure(error))


def _failure(error: Exception) -> Failed:
    if isinstance(error, HarnessError):
        return Failed(str(error), True, any(sign in str(error) for sign in _MISSING_CLASS))
    return Failed("".join(traceback.format_exception(error)), False, False)


def _replay(search: Search, job: Job, line: _Line) -> NoReturn:
    """Try each case on each variant, announcing what it would mean if the variant never came back."""
    for case in job.cases:
        station = search.station_for(case)
        if station is None:
            raise HarnessError(f"The harness {case[0]} is gone, or no longer takes this witness's input.")
        station.allowance *= 100
        if (base := search.judge.steady_original(station, case[1])) is None:
            continue
        started = time.monotonic()
        search.bench.run_original(station, case[1])
        seconds = time.monotonic() - started
        endless = Outcome(Ending.OUT_OF_FUEL, {}, 0, None, -1, "")
        for contender in search.bench.contenders.values():
            if found := divergence(base.obligations, endless):
                line.send(Attempting(station.runner.describe(case[1], base, endless, found), seconds))
            if finding := search.judge.confirm(station, contender, case[1]):
                line.send(Rejected(contender.index, finding))
            # No difference was seen before this run, so none has failed to repeat.
            contender.tally.unconfirmed = 0
    line.finish(replace(search.progress(), corpus=()))


def _work(job: Job, harnesses: Sequence[Harness], pulse: Pulse, line: _Line, drive: Drive) -> NoReturn:
    def survey(job: Job, bench: Bench | None, drive: Drive) -> NoReturn:
        from poracle_py.fuzzing.survey import Survey

        drive(_Guarded(Survey(job, harnesses, pulse, deque(), line.send, line.finish, bench), line), job.seed)

    def wait_for_survey(last_word: object) -> NoReturn:
        line.send(last_word)
        order = line.orders.get()
        assert isinstance(order, Job)
        # libFuzzer runs only once in a process.
        survey(order, search.bench, Engine.PORTABLE.load())

    if job.purpose is Purpose.SURVEY:
        survey(job, None, drive)
    if job.purpose is Purpose.TRIAL:
        from poracle_py.fuzzing.trial import try_examples

        for trial in try_examples(job, harnesses, pulse):
            line.send(trial)
        line.finish(Progress(0.0, {}, {}, {}, corpus=()))
    search = Search(job, harnesses, pulse, line.news, line.send, wait_for_survey)
    if job.search:
        drive(_Guarded(search, line), job.seed)
    _replay(search, job, line)


def main() -> NoReturn:
    line = _Line()
    try:
        setup = line.orders.get()
        assert isinstance(setup, Setup)
        sys.dont_write_bytecode = True
        harnesses = load_harnesses(setup.harness_file, setup.import_path)
        sys.dont_write_bytecode = False
        drafted = frozenset(harness.name for harness in harnesses if harness.drafted)
        line.send(Declared(tuple(harness.name for harness in harnesses), tuple(declared_helpers), drafted))
        start_jvm(setup.libjvm, setup.scratch)
        drive = setup.engine.load()
        job = line.orders.get()
        if isinstance(job, Errand):
            line.finish(job.run(harnesses, Pulse(setup.pulse_file)))
        assert isinstance(job, Job)
        _work(job, harnesses, Pulse(setup.pulse_file), line, drive)
    except Exception as error:
        line.finish(_failure(error))


if __name__ == "__main__":
    main()
