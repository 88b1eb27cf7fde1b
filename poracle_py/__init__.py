"""Poracle finds the Java patches that pass the tests and are still wrong."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from poracle_py.errors import HarnessError, PoracleError
from poracle_py.harness.conditions import assume, attempt, expect, fail_to_preserve, preserve_if, threw
from poracle_py.harness.definition import harness
from poracle_py.harness.inputs.base import Input
from poracle_py.harness.inputs.containers import arrays, booleans, lists, nullable, one_of, tuples
from poracle_py.harness.inputs.numbers import doubles, floats, ints, longs
from poracle_py.harness.inputs.text import chars, strings
from poracle_py.harness.java import Java, java_helper

if TYPE_CHECKING:
    from poracle_py.harness.generalised import checks_of
    from poracle_py.learning.oracle.model import predict
    from poracle_py.pipeline.auditing import audit
    from poracle_py.pipeline.batching import batch
    from poracle_py.pipeline.checking import check
    from poracle_py.pipeline.drafts import draft
    from poracle_py.pipeline.evaluation import evaluate
    from poracle_py.pipeline.exporting import export_junit
    from poracle_py.pipeline.oracle_training import train_oracle
    from poracle_py.pipeline.ranker_training import train_ranker
    from poracle_py.pipeline.ranking import rank
    from poracle_py.pipeline.repair_training import train_repair
    from poracle_py.pipeline.replaying import replay
    from poracle_py.pipeline.safekeeping import Interrupted, Unfinished
    from poracle_py.pipeline.seeding import seed_project, train_seeder
    from poracle_py.pipeline.suggesting import suggest
    from poracle_py.pipeline.validation import validate
    from poracle_py.reports.html import write_html
    from poracle_py.reports.model import Report, Verdict

__version__ = "0.2.0"

__all__ = [
    "HarnessError",
    "Input",
    "Interrupted",
    "Java",
    "PoracleError",
    "Report",
    "Unfinished",
    "Verdict",
    "arrays",
    "assume",
    "attempt",
    "audit",
    "batch",
    "booleans",
    "chars",
    "check",
    "checks_of",
    "doubles",
    "draft",
    "evaluate",
    "expect",
    "export_junit",
    "fail_to_preserve",
    "floats",
    "harness",
    "ints",
    "java_helper",
    "lists",
    "longs",
    "nullable",
    "one_of",
    "predict",
    "preserve_if",
    "rank",
    "replay",
    "seed_project",
    "strings",
    "suggest",
    "threw",
    "train_oracle",
    "train_ranker",
    "train_repair",
    "train_seeder",
    "tuples",
    "validate",
    "write_html",
]

# Workers and `poracle --help` import this package too, and must not pay for the pipeline.
_LAZY = {
    "Interrupted": "pipeline.safekeeping",
    "Report": "reports.model",
    "Unfinished": "pipeline.safekeeping",
    "Verdict": "reports.model",
    "audit": "pipeline.auditing",
    "batch": "pipeline.batching",
    "check": "pipeline.checking",
    "checks_of": "harness.generalised",
    "draft": "pipeline.drafts",
    "evaluate": "pipeline.evaluation",
    "export_junit": "pipeline.exporting",
    "predict": "learning.oracle.model",
    "rank": "pipeline.ranking",
    "replay": "pipeline.replaying",
    "seed_project": "pipeline.seeding",
    "suggest": "pipeline.suggesting",
    "train_oracle": "pipeline.oracle_training",
    "train_ranker": "pipeline.ranker_training",
    "train_repair": "pipeline.repair_training",
    "train_seeder": "pipeline.seeding",
    "validate": "pipeline.validation",
    "write_html": "reports.html",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
