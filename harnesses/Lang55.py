"""Stopping a suspended stop watch counts the time since it was suspended.

Existing general assertion: the watch shows the time for which it ran. Reading the clock around each action bounds that
time however slow the machine is, and only "within the bounds" is compared. Splits share the stop time's field, so
nothing is asked of a split after the next action, or of a watch that was unsplit while it stood still.
"""

import time
from collections.abc import Callable
from typing import Any

from poracle_py import (
    Java,
    assume,
    attempt,
    expect,
    harness,
    ints,
    java_helper,
    lists,
    one_of,
    preserve_if,
    threw,
    tuples,
)

Step = tuple[str, int]

STOP_WATCH = "org.apache.commons.lang.time.StopWatch"
ACTIONS = one_of("suspend", "resume", "stop", "split", "unsplit", "start", "reset")
PAUSES = one_of(200, 0, ints(20, 1000), ints(20, 10_000_000))
SESSIONS = ("suspend stop", "stop", "split stop", "suspend resume stop", "split suspend stop")

TIMESTAMPS = java_helper("""
import java.lang.reflect.*;

public class Timestamps {
    // Moving every clock reading that a watch holds into the past is as good as waiting. Says if there was one.
    public static boolean age(Object watch, long millis) throws IllegalAccessException {
        boolean found = false;
        for (Field field : watch.getClass().getDeclaredFields()) {
            field.setAccessible(true);
            if (field.getType() == long.class && !Modifier.isStatic(field.getModifiers())
                    && Math.abs(field.getLong(watch) - System.currentTimeMillis()) < 1000000000L) {
                field.setLong(watch, field.getLong(watch) - millis);
                found = true;
            }
        }
        return found;
    }
}
""")


def check_session(watch: Any, steps: list[Step], wait: Callable[[int], int]) -> None:
    """Takes each action and then waits. `wait` returns how many milliseconds it skipped instead of sleeping."""
    skipped = least = most = 0
    running = affected = unspecified = False

    def timed(method: Any) -> tuple[int, Any, int]:
        return time.time_ns() // 10**6 + skipped, attempt(method), time.time_ns() // 10**6 + skipped + 1

    for action, pause in steps:
        before, refusal, after = timed(getattr(watch, action))
        done = None if threw(refusal) else action
        if done in ("start", "resume"):
            least, most, running = least - after, most - before, True
        elif done in ("suspend", "stop") and running:
            least, most, running = least + before, most + after, False
        elif done == "reset":
            least, most, running, affected, unspecified = 0, 0, False, False, False
        elif done == "stop":
            affected = True
        elif done == "unsplit" and not running:
            unspecified = True
        skipped += wait(pause)

        split = attempt(watch.getSplitTime)
        split_is_right = not threw(split) and least + before <= split <= most + after
        before, shown, after = timed(watch.getTime)
        right = not threw(shown) and least + before * running <= shown <= most + after * running
        preserve_if(True, refusal, threw(split))
        preserve_if(done == "split" and not unspecified, split_is_right)
        preserve_if(not affected and not unspecified, right)
        expect(right or unspecified, f"after {action}, the watch shows the time for which it ran")


@harness(
    first=tuples(one_of("start", "start", ACTIONS), PAUSES),
    steps=lists(tuples(ACTIONS, PAUSES), max_size=8),
    examples=[(("start", 200), [(action, 200) for action in session.split()]) for session in SESSIONS],
)
def any_session_counts_its_running_time(java: Java, first: Step, steps: list[Step]) -> None:
    probe, watch, age = java[STOP_WATCH](), java[STOP_WATCH](), java[TIMESTAMPS].age
    # A watch that keeps its time in some other way can only be checked by really waiting.
    assume(threw(attempt(probe.start)) or age(probe, 0))

    def skip(millis: int) -> int:
        age(watch, millis)
        return millis

    check_session(watch, [first, *steps], skip)


@harness(session=one_of(*SESSIONS))
def real_time_is_counted(java: Java, session: str) -> None:
    def sleep(millis: int) -> int:
        time.sleep(millis / 1000)
        return 0

    check_session(java[STOP_WATCH](), [(action, 8) for action in ("start", *session.split())], sleep)
