"""`nox` runs every check that CI does.

`nox -s slow` runs the tests that CI has no time for, `nox -s training` trains the neural models, and `nox -s fuzz`
fuzzes the readers of patches.
"""

import nox

nox.options.sessions = ["checks"]
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.reuse_venv = "yes"


@nox.session
def checks(session: nox.Session) -> None:
    session.install("-e", ".[dev]")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports")
    session.run("mvn", "--batch-mode", "--no-transfer-progress", "-f", "java-bridge", "test", external=True)
    session.run("pytest", "-n", "2", "--dist", "worksteal", *session.posargs)


@nox.session
def slow(session: nox.Session) -> None:
    """Each harness on its stand-in release, and the engine's tests under the portable engine."""
    session.install("-e", ".[dev]")
    session.run("pytest", "-n", "2", "-m", "slow", *session.posargs)


@nox.session
def fuzz(session: nox.Session) -> None:
    session.install("-e", ".[dev]")
    session.run("python", "tests/patches/fuzz_readers.py", *(session.posargs or ["-max_total_time=300"]))


@nox.session
def training(session: nox.Session) -> None:
    """Train both neural models for a few seconds. It installs PyTorch, which CI does not."""
    session.install("-e", ".[train-neural]", "hypothesis", "pytest")
    session.run("pytest", "tests/learning/test_neural_training.py", *session.posargs)
