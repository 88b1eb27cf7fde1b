"""`nox` runs every check that CI does. `nox -s catalogue` also runs each harness on its stand-in release."""

import nox

nox.options.sessions = ["checks"]
nox.options.reuse_venv = "yes"


@nox.session
def checks(session: nox.Session) -> None:
    session.install("-e", ".[dev]")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("mypy")
    session.run("lint-imports")
    session.run("mvn", "--batch-mode", "--no-transfer-progress", "-f", "java-bridge", "test", external=True)
    session.run("pytest", "-n", "2", *session.posargs)


@nox.session
def catalogue(session: nox.Session) -> None:
    session.install("-e", ".[dev]")
    session.run("pytest", "-n", "2", "-m", "catalogue", *session.posargs)
