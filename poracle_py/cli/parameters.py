"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from poracle_py.cli.root import bug_names
from poracle_py.pipeline.options import DEFAULT_TEST_TIMEOUT, Tests

DEFAULT_TIMEOUT = f"{DEFAULT_TEST_TIMEOUT:.0f}s"

Bug = Annotated[
    str | None, Option(help="A Defects4J bug, such as Math95. See `poracle bugs`.", autocompletion=bug_names)
]
Project = Annotated[Path | None, Option(help="A Defects4J checkout, a Maven or Gradle project, or a source folder.")]
Base = Annotated[str | None, Option(metavar="REV", help="The project's git revision that has the bug.")]
Harness = Annotated[Path | None, Option(help="A harness file. By default, the catalogue's for the bug.")]
Auto = Annotated[bool, Option("--auto", help="Draft a harness even if the catalogue has one.")]
Classpath = Annotated[list[str] | None, Option(help="Libraries that cannot be discovered, as for java -cp.")]
JavaHome = Annotated[Path | None, Option(help="The JDK. By default JAVA_HOME, else the one on PATH.")]
Test = Annotated[list[str] | None, Option(metavar="CLASS::METHOD", help="A test that shows the bug. May be repeated.")]
TestSet = Annotated[Tests, Option(case_sensitive=False, help="The tests that a patch must pass.")]
TestTimeout = Annotated[str, Option(help="How long one test may take.")]
Projects = Annotated[Path | None, Option(help="Holds a project for each bug. By default, as for --bug.")]
BugsAtATime = Annotated[int | None, Option(help="Bugs at a time. By default one for each core, up to 4.")]
Budget = Annotated[
    str | None, Option(help="How long to fuzz, for all of a bug's patches: 30s, 2m. By default 6s or more.")
]
Runs = Annotated[int | None, Option(help="Try this many inputs instead, for results that repeat.")]
Seed = Annotated[int, Option(help="Seeds the search.")]
Jobs = Annotated[int | None, Option(help="Worker processes. By default one for each core, up to 4.")]
Expectations = Annotated[bool, Option("--expect/--no-expect", help="Whether expect() counts, or preservation alone.")]
Ranker = Annotated[Path | None, Option(help="Weights from `poracle train ranker`. By default, the shipped ones.")]
Json = Annotated[str | None, Option(metavar="FILE|-", help="Write the result as JSON; - is standard output.")]
