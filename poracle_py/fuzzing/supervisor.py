"""Shares a campaign out among workers, watches them, and carries on when one is lost."""

import math
import queue
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace

from poracle_py.errors import PoracleError
from poracle_py.fuzzing.messages import (
    Attempting,
    Case,
    Failed,
    Finding,
    Ground,
    Grouping,
    Job,
    Progress,
    Purpose,
    Rejected,
    Suspected,
    Trial,
)
from poracle_py.fuzzing.process import Worker, WorkerPool, failure
from poracle_py.fuzzing.pulse import IDLE

SHARD_SIZE = 150
"""A JVM never unloads a variant that Python has touched, so no worker runs more than this many on their own."""
STALL_SECONDS = 5.0
"""Fuel cannot stop JDK code. A variant that stays this long in one run is tried alone, with four times as long."""
_ALONE_FACTOR = 4
_ORIGINAL_FACTOR = 6
_FAR_LONGER = 100
_STRIKES = 2
MERGE_FROM = 40
_MERGED_SHARE = 0.85
_MERGED_SHARD_SIZE = 600
_SHARED_WITNESSES = 100
_MOST_LOSSES = 3
_POLL_SECONDS = 0.1
_HELP_AFTER_SECONDS = 0.7
"""Most campaigns that end early do so before a second JVM could have started."""


@dataclass
class Results:
    findings: dict[int, Finding] = field(default_factory=dict)
    troubles: dict[int, str] = field(default_factory=dict)
    """Why a variant had to be given up."""
    progress: list[Progress] = field(default_factory=list)
    """The last word of each worker."""
    suspicions: dict[int, Suspected] = field(default_factory=dict)
    trials: list[Trial] = field(default_factory=list)

    def corpus(self, workers: int) -> tuple[Case, ...]:
        """The inputs that the last few workers kept."""
        return tuple(case for part in self.progress[-workers:] for case in part.corpus or ())


@dataclass
class _Task:
    job: Job
    helping: bool = False
    """Whether another worker has the same variants."""
    resumes: Job | None = None
    """For a variant that is tried alone: the job that it was taken from."""
    losses: int = 0
    progress: Progress | None = None
    attempt: Attempting | None = None
    started: float = 0.0


def _can_reuse(searched: Job, survey: Job) -> bool:
    return searched.variants.keys() >= survey.variants.keys() and searched.merged == survey.merged


class Supervisor:
    def __init__(
        self,
        pool: WorkerPool,
        jobs: int,
        on_finding: Callable[[int, Finding], None] = lambda *_: None,
        on_inputs: Callable[[int], None] = lambda _: None,
        about_missing_classes: str = "",
    ) -> None:
        self._pool, self._jobs, self._on_finding, self._on_inputs = pool, jobs, on_finding, on_inputs
        self._about_missing_classes = about_missing_classes
        self.results = Results()
        self._waiting: deque[_Task] = deque()
        self._running: dict[Worker, _Task] = {}
        self._strikes: Counter[int] = Counter()
        self._warm: tuple[Worker, Job] | None = None
        """A worker that has finished a search and still holds its variants."""

    def run(self, job: Job) -> Results:
        try:
            return self._search(job)
        finally:
            self._dismiss_warm()

    def run_and_group(self, job: Job, survey: Job) -> Grouping:
        """Search, and then group the variants that are left by behaviour. A loss while grouping is no trouble."""
        try:
            searched = self._search(job)
            gone = searched.findings.keys() | searched.troubles.keys()
            left = [index for index in job.variants if index not in gone]
            shards = [left[first : first + _MERGED_SHARD_SIZE] for first in range(0, len(left), _MERGED_SHARD_SIZE)]
            survey = replace(survey, purpose=Purpose.SURVEY, corpus=searched.corpus(self._jobs))
            survey = replace(survey, seconds=survey.seconds and survey.seconds / max(len(shards), 1))
            grouping = Grouping()
            try:
                for shard in shards:
                    grouping = self._survey(survey, shard, grouping)
            finally:
                self.results = searched
            return grouping
        finally:
            self._dismiss_warm()

    def _survey(self, job: Job, shard: list[int], earlier: Grouping) -> Grouping:
        """Each group so far takes part through its first member."""
        followers = {group[0]: group for group in earlier.groups}
        variants = {index: job.variants[index] for index in (*followers, *shard)}
        self.results = Results()
        self._waiting.append(
            _Task(replace(job, variants=variants, cases=earlier.cases, merged=len(variants) >= MERGE_FROM))
        )
        self._work(0)
        found = self.results.progress[-1].grouping if self.results.progress else None
        if found is None:
            return earlier
        groups = (tuple(one for first in group for one in followers.get(first, (first,))) for group in found.groups)
        return replace(found, groups=tuple(groups), conduct={**found.conduct, **earlier.conduct})

    def _dismiss_warm(self) -> None:
        if self._warm:
            self._pool.release(self._warm[0])
        self._warm = None

    def _search(self, job: Job) -> Results:
        self._pool.declared()
        if job.seconds and job.shortcuts and len(job.variants) >= MERGE_FROM:
            # Shared state can hide a difference, so what is left of a merged round still runs on its own.
            self._run_round(replace(job, seconds=job.seconds * _MERGED_SHARE, merged=True))
            left = {index: spec for index, spec in job.variants.items() if not self._is_decided(index)}
            corpus = self.results.corpus(self._jobs)
            seconds = job.seconds * (1 - _MERGED_SHARE)
            job = replace(job, variants=left, seconds=seconds, seed=job.seed + len(job.variants), corpus=corpus)
        self._run_round(job)
        return self.results

    def _run_round(self, job: Job) -> None:
        self._waiting += self._plan(job)
        open_ended = job.search and job.runs is None and job.inspect is None
        self._work(self._jobs - len(self._waiting) if open_ended else 0)

    def _work(self, helpers: int) -> None:
        try:
            while self._waiting or self._running:
                while self._waiting and len(self._running) < self._jobs:
                    self._start(self._waiting.popleft())
                if helpers > 0 and self._add_helpers(helpers):
                    helpers = 0
                with suppress(queue.Empty):
                    self._receive(*self._pool.events.get(timeout=_POLL_SECONDS))
                self._watch()
        finally:
            for worker in list(self._running):
                self._retire(worker)

    def _plan(self, job: Job) -> list[_Task]:
        indexes = list(job.variants)
        count = max(1, math.ceil(len(indexes) / (_MERGED_SHARD_SIZE if job.merged else SHARD_SIZE)))
        # With a fixed number of runs, the shares must not depend on the number of cores.
        if job.runs is None and len(indexes) > SHARD_SIZE / 4:
            count = min(math.ceil(count / self._jobs) * self._jobs, len(indexes))
        seconds = job.seconds and job.seconds / math.ceil(count / self._jobs)
        shards = ({index: job.variants[index] for index in indexes[first::count]} for first in range(count))
        return [
            _Task(replace(job, variants=shard, seconds=seconds, seed=job.seed + n)) for n, shard in enumerate(shards)
        ]

    def _start(self, task: _Task) -> None:
        job = task.job
        undecided = {index: spec for index, spec in job.variants.items() if not self._is_decided(index)}
        if not undecided and job.inspect is None:
            return
        cases = job.cases
        if job.search and job.runs is None:
            proven = Counter(found.case for found in self.results.findings.values()).most_common(_SHARED_WITNESSES)
            cases = (*(case for case, _ in proven), *cases)
        task.job, task.started = replace(job, variants=undecided, cases=tuple(dict.fromkeys(cases))), time.monotonic()
        if self._warm and job.purpose is Purpose.SURVEY and _can_reuse(self._warm[1], task.job):
            worker, self._warm = self._warm[0], None
        else:
            self._dismiss_warm()
            worker = self._pool.take()
        worker.send(task.job)
        self._running[worker] = task

    def _add_helpers(self, count: int) -> bool:
        """Put idle cores on the same variants, with other seeds."""
        tasks = [task for task in self._running.values() if task.job.search]
        elapsed = time.monotonic() - tasks[0].started if tasks else 0
        if elapsed < _HELP_AFTER_SECONDS:
            return False
        for number in range(count):
            job = tasks[number % len(tasks)].job
            if (left := (job.seconds or 0) - elapsed) > 2 * _HELP_AFTER_SECONDS:
                self._start(_Task(replace(job, seconds=left, seed=job.seed + 7919 * (number + 1)), helping=True))
        return True

    def _is_decided(self, variant: int) -> bool:
        return any(
            variant in found for found in (self.results.findings, self.results.troubles, self.results.suspicions)
        )

    def _receive(self, worker: Worker, message: object) -> None:
        task = self._running.get(worker)
        if task is None:
            if self._warm and self._warm[0] is worker:
                self._dismiss_warm()
            return
        if isinstance(message, Rejected):
            self._record(message, worker, task)
        elif isinstance(message, Suspected):
            self.results.suspicions.setdefault(message.variant, message)
        elif isinstance(message, Trial):
            self.results.trials.append(message)
        elif isinstance(message, Attempting):
            task.attempt = message
        elif isinstance(message, Failed):
            raise failure(message, self._about_missing_classes)
        elif isinstance(message, Progress):
            task.progress = message
            latest = [*self.results.progress, *(other.progress for other in self._running.values() if other.progress)]
            self._on_inputs(sum(tally.inputs for progress in latest for tally in progress.harnesses.values()))
            if message.corpus is not None:
                self._complete(worker, task)
        elif message is None:
            self._recover(worker, timed_out=False)

    def _record(self, rejected: Rejected, finder: Worker | None, source: _Task) -> None:
        if source.resumes and rejected.finding.case[0] in self._pool.declared().drafted:
            # It was tried alone because it stalled or ended a worker, and a draft never rejects.
            self.results.suspicions[rejected.variant] = Suspected(rejected.variant, rejected.finding, Ground.CRASH)
            return
        if rejected.variant in self.results.findings:
            return
        self.results.findings[rejected.variant] = rejected.finding
        self._on_finding(rejected.variant, rejected.finding)
        for worker, task in self._running.items():
            if worker is not finder and task.job.runs is None:
                worker.send(rejected)

    def _complete(self, worker: Worker, task: _Task) -> None:
        self._retire(worker, keep_warm=task.job.search and task.job.purpose is Purpose.SEARCH and not task.helping)
        if task.resumes is not None:
            self._waiting.append(_Task(replace(task.resumes, variants=task.job.variants, seed=task.resumes.seed + 1)))
        # A helper started later, and the budget is the campaign's and not its own.
        if not any(not other.helping for other in self._running.values()):
            for helper in list(self._running):
                self._retire(helper)

    def _retire(self, worker: Worker, keep_warm: bool = False) -> None:
        task = self._running.pop(worker)
        if keep_warm and self._warm is None:
            self._warm = worker, task.job
        else:
            self._pool.release(worker)
        if task.progress is not None:
            self.results.progress.append(task.progress)

    def _watch(self) -> None:
        for worker, task in list(self._running.items()):
            running, seconds = worker.stalled()
            limit = STALL_SECONDS * (_ORIGINAL_FACTOR if running < 0 else 1 if task.job.search else _ALONE_FACTOR)
            if task.job.purpose is not Purpose.SEARCH:
                limit = STALL_SECONDS * (2 if running < 0 else 1)
            if task.attempt and running >= 0:
                limit = max(limit, _FAR_LONGER * task.attempt.original_seconds)
            if seconds > (limit if running != IDLE else 4 * limit):
                self._recover(worker, timed_out=True)

    def _recover(self, worker: Worker, timed_out: bool) -> None:
        task = self._running[worker]
        job, spent = task.job, task.progress.seconds if task.progress else 0.0
        # A job with a fixed number of runs starts over, so that its inputs are the same whenever the loss came.
        if job.runs is not None:
            task.progress = None
        self._retire(worker)
        running = worker.pulse.read()[1]
        what = "did not come back" if timed_out else f"ended the worker ({worker.last_words()})"
        if job.purpose is not Purpose.SEARCH:
            if running >= 0 and task.losses + 1 < _MOST_LOSSES:
                others = {index: spec for index, spec in job.variants.items() if index != running}
                self._waiting.append(_Task(replace(job, variants=others), losses=task.losses + 1))
            return
        if running >= 0 and not job.search:
            if timed_out and task.attempt:
                self._record(Rejected(running, task.attempt.finding), None, task)
            else:
                self.results.troubles[running] = f"A run of it {what}, also when tried alone, which is not evidence."
            return
        rest = replace(job, seconds=job.seconds and max(job.seconds - spent, 0.0))
        if running >= 0:
            self._isolate(running, worker.pulse.case(), rest, what)
            others = {index: spec for index, spec in job.variants.items() if index != running}
            self._waiting.append(_Task(replace(rest, variants=others), task.helping, losses=task.losses))
        elif task.losses + 1 >= _MOST_LOSSES:
            raise PoracleError(f"The harness {what} {_MOST_LOSSES} times, with no patch running.")
        else:
            self._waiting.append(_Task(replace(rest, seed=job.seed + 1), task.helping, task.resumes, task.losses + 1))

    def _isolate(self, variant: int, case: Case | None, job: Job, what: str) -> None:
        """Try the input in flight again, on that variant alone. If it passes, the variant rejoins the search."""
        tasks = (*self._waiting, *self._running.values())
        if any(task.resumes and variant in task.job.variants for task in tasks):
            return
        self._strikes[variant] += 1
        if case is None or self._strikes[variant] > _STRIKES:
            self.results.troubles[variant] = f"Several runs of it {what}, and none did so again when tried alone."
            return
        alone = replace(job, variants={variant: job.variants[variant]}, cases=(case,), corpus=(), search=False)
        self._waiting.append(_Task(alone, resumes=job))
