"""Cleans up after this process even if it is killed."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def if_killed(script: str, argument: object) -> Iterator[None]:
    """Have a shell run `script`, with `argument` as $1, should this process end before the block does."""
    if os.name != "posix":
        yield
        return
    # Nothing is written to the pipe, so `read` returns when the system closes it.
    with subprocess.Popen(
        ["/bin/sh", "-c", f"read -r _; {script}", "poracle-cleanup", str(argument)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd="/",
        env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath},
        start_new_session=True,
    ) as shell:
        try:
            yield
        finally:
            shell.kill()
