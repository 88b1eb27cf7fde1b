"""Takes out of the tree what makes no difference to its leaves."""

from dataclasses import replace

from poracle_py.reports.junit.code import VARIABLE, Code
from poracle_py.reports.junit.tree import NEXT, NO, UNKNOWN, YES, Effect, End, Event, Node, Question, Result, Step

_LONGEST_INLINED = 70


def simplify(node: Node, most_reversals: int, drops_getters: bool) -> Node:
    dropped = (Effect.READS, Effect.GETS) if drops_getters else (Effect.READS,)

    def pruned(node: Node | None) -> Node | None:
        if node is None or node.reversals > most_reversals:
            return None
        node = Node(node.event, {label: pruned(branch) for label, branch in node.branches.items()})
        if isinstance(node.event, Step):
            return _step(node, node.event, dropped)
        return _question(node) if isinstance(node.event, Question) else node

    return _inlined(pruned(node) or UNKNOWN)


def _question(node: Node) -> Node:
    first, *others = node.branches.values()
    other = others[0] if others else UNKNOWN
    if first is None or other is None or not alike(first, other):
        return node
    return other if other.ends_in(Result.UNKNOWN) else first


def _step(node: Node, step: Step, dropped: tuple[Effect, ...]) -> Node:
    after, branches = node.branches.get(NEXT), dict(node.branches)
    for label, parent in step.catches:
        # What no clause catches fails the test.
        own, wider = node.branches[label], node.branches[parent] if parent else Node(End(Result.FAILS))
        if own and wider and alike(own, wider):
            del branches[label]
    if after is not None and not step.methods:
        is_caught = any(branch is None or not alike(branch, after) for branch in branches.values())
        is_needless = step.effect in dropped and step.variable not in variables(after)
        catches_all = any(label in branches and not parent for label, parent in step.catches)
        cannot_fail = catches_all and after.ends_in(Result.PASSES, Result.UNKNOWN)
        if not is_caught and (after.ends_in(Result.FAILS) or is_needless or cannot_fail):
            return after
    return Node(step, branches)


def alike(one: Node | None, other: Node | None) -> bool:
    """Whether they do the same, as far as both have been explored."""
    if one is None or other is None:
        return True
    if isinstance(one.event, End) and isinstance(other.event, End):
        fails = one.ends_in(Result.FAILS), other.ends_in(Result.FAILS)
        return one.event == other.event if one.ends_in(Result.LEAVES_CALLBACK) else fails[0] == fails[1]
    if one.event == other.event:
        labels = one.branches.keys() | other.branches.keys()
        missing = UNKNOWN if isinstance(one.event, Question) else Node(End(Result.FAILS))
        return all(alike(one.branches.get(label, missing), other.branches.get(label, missing)) for label in labels)
    if (further := _past_unexplored(one)) is not None:
        return alike(further, other)
    return (further := _past_unexplored(other)) is not None and alike(one, further)


def _past_unexplored(node: Node) -> Node | None:
    """What follows a question that the other tree may have found to be irrelevant."""
    known = [branch for branch in node.branches.values() if branch is not None]
    if isinstance(node.event, Step) and node.event.effect in (Effect.READS, Effect.GETS) and len(known) == 1:
        return _past_unexplored(known[0])
    return known[0] if isinstance(node.event, Question) and len(known) == 1 < len(node.branches) else None


def _texts(event: Event) -> list[str]:
    if isinstance(event, Question):
        return [event.yes.text]
    return [event.code if isinstance(event, Step) else event.text]


def variables(node: Node | None) -> list[str]:
    """Each use of one, in this node or below it."""
    found, pending = [], [node]
    while pending:
        if (node := pending.pop()) is not None:
            found += [use[0] for text in _texts(node.event) for use in VARIABLE.finditer(text)]
            pending += node.branches.values()
    return found


def _inlined(node: Node) -> Node:
    """A value that is read or asked about at once needs no variable."""
    branches = {label: branch and _inlined(branch) for label, branch in node.branches.items()}
    step, after = node.event, branches.get(NEXT)
    if isinstance(step, Step) and after is not None and len(branches) == 1 and len(step.code) <= _LONGEST_INLINED:
        if step.effect is Effect.READS and step.variable not in _used_after_calls(after):
            return _substituted(after, step.variable, step.code)
        if isinstance(after.event, Question) and step.effect is not Effect.CREATES and not after.has_call:
            own = after.event.yes.text.count(step.variable)
            if own == variables(after).count(step.variable) == 1:
                return replace(_substituted(after, step.variable, step.code), has_call=True)
    return replace(node, branches=branches)


def _used_after_calls(node: Node | None) -> set[str]:
    if node is None:
        return set()
    if node.has_call:
        return set(variables(node))
    if isinstance(node.event, Step) and node.event.effect is not Effect.READS:
        return {name for branch in node.branches.values() for name in variables(branch)}
    return set[str]().union(*map(_used_after_calls, node.branches.values()))


def _substituted(node: Node, name: str, code: str) -> Node:
    event = node.event
    if isinstance(event, Question):
        yes, no = (Code(one.text.replace(name, code), one.binding) for one in (event.yes, event.no))
        event = Question(yes, no, tuple(part.replace(name, code) for part in event.equality))
    elif isinstance(event, Step):
        event = replace(event, code=event.code.replace(name, code))
    else:
        event = replace(event, text=event.text.replace(name, code))
    branches = {label: branch and _substituted(branch, name, code) for label, branch in node.branches.items()}
    return replace(node, event=event, branches=branches)


def sides(node: Node) -> tuple[Node, Node]:
    return node.branches.get(YES) or UNKNOWN, node.branches.get(NO) or UNKNOWN
