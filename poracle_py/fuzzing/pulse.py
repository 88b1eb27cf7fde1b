"""Shared memory in which a worker says what it is running, for a watchdog that outlives it."""

import marshal
import mmap
import struct
from pathlib import Path

from poracle_py.fuzzing.messages import Case

IDLE = -2
ORIGINAL = -1
_SIZE = 1 << 20
_BEAT = struct.Struct("qq")


class Pulse:
    def __init__(self, file: Path) -> None:
        new = not file.exists()
        with file.open("w+b" if new else "r+b") as opened:
            if new:
                # Writing to the mapping of a sparse file on a full disk would end the process with SIGBUS.
                opened.write(bytes(_SIZE))
                opened.flush()
            self._memory = mmap.mmap(opened.fileno(), _SIZE)
        self._count = 0
        if new:
            self.beat(IDLE)

    def beat(self, running: int) -> None:
        self._count += 1
        _BEAT.pack_into(self._memory, 0, self._count, running)

    def announce(self, case: Case) -> None:
        data = marshal.dumps(case)
        if len(data) > _SIZE - _BEAT.size:
            data = marshal.dumps(None)
        self._memory[_BEAT.size : _BEAT.size + len(data)] = data

    def read(self) -> tuple[int, int]:
        """A number that changes with every beat, and the variant that is running."""
        count, running = _BEAT.unpack_from(self._memory, 0)
        return count, running

    def case(self) -> Case | None:
        """The input in flight. Read it only once the worker is dead."""
        try:
            case: Case | None = marshal.loads(self._memory[_BEAT.size :])
        except EOFError, ValueError, TypeError:
            return None  # It died while it was writing.
        return case
