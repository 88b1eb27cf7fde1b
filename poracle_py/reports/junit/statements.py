"""The tree as the body of a test method."""

from enum import IntEnum

from poracle_py.reports.junit.code import Binding, Code, Untranslatable, string
from poracle_py.reports.junit.simplifying import alike, sides, variables
from poracle_py.reports.junit.tree import NEXT, UNKNOWN, End, Node, Question, Result, Step

NOT_FOLLOWED = "// The harness was not followed from here."


class JUnit(IntEnum):
    """JUnit 6 tests are written as for 5."""

    THREE = 3
    FOUR = 4
    FIVE = 5


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


class Statements:
    """Everything is Java 1.4 syntax: no generics, boxing, lambdas or variable arguments."""

    def __init__(self, junit: JUnit, root: Node) -> None:
        self._junit = junit
        self._captured = _captured(root)
        self.lines = self._block(root, is_nested=False)

    def _block(self, node: Node, is_nested: bool = True) -> list[str]:
        lines: list[str] = []
        while not isinstance(event := node.event, End):
            more, node = self._step(node, event) if isinstance(event, Step) else self._question(node, event)
            lines += more
        if event.result is Result.LEAVES_CALLBACK:
            return lines + event.text.split("\n")
        if event.result is Result.FAILS:
            return [*lines, f"fail({string(event.text).text});"]
        ending = ["return;"] * is_nested + [NOT_FOLLOWED] * (event.result is Result.UNKNOWN)
        return lines + [" ".join(ending)] * bool(ending)

    def _question(self, node: Node, question: Question) -> tuple[list[str], Node]:
        yes, no = sides(node)
        if isinstance(no.event, End) and no.ends_in(Result.FAILS):
            name, arguments = ("assertEquals", question.equality) if question.equality else ("assertTrue", ())
            return [self._assertion(name, no.event.text, *arguments or [question.yes.text])], yes
        if isinstance(yes.event, End) and yes.ends_in(Result.FAILS):
            return [self._assertion("assertFalse", yes.event.text, question.yes.text)], no
        condition, aside, rest = (question.yes, yes, no) if _size(yes) < _size(no) else (question.no, no, yes)
        conditions = [condition]
        while isinstance(rest.event, Question):
            yes, no = sides(rest)
            if not (_is_same(yes, aside) or _is_same(no, aside)):
                break
            condition, rest = (rest.event.yes, no) if _is_same(yes, aside) else (rest.event.no, yes)
            conditions.append(condition)
        return [*_if(conditions), *indented(self._block(aside)), "}"], rest

    def _assertion(self, name: str, message: str, *arguments: str) -> str:
        quoted = string(message).text
        return f"{name}({', '.join((*arguments, quoted) if self._junit is JUnit.FIVE else (quoted, *arguments))});"

    def _step(self, node: Node, step: Step) -> tuple[list[str], Node]:
        rest = node.branches.get(NEXT) or UNKNOWN
        is_used = bool(step.type) and step.variable in variables(rest)
        declaration = f"{'final ' * (step.variable in self._captured)}{step.type} {step.variable}"
        if step.methods:
            return [f"{declaration} = new {step.code}() {{", *indented(self._methods(node, step)), "};"], rest
        caught = {label: node.branches[label] or UNKNOWN for label, _ in step.catches if label in node.branches}
        # An array or a cast is no statement by itself.
        is_declared = is_used or (bool(step.type) and not step.code.endswith(")")) or step.code.startswith("((")
        is_declared = is_declared and bool(step.type)
        if not caught:
            return [f"{declaration} = {step.code};" if is_declared else f"{step.code};"], rest
        lines = [f"{declaration};"] * is_declared
        lines += ["try {", f"    {f'{step.variable} = ' * is_declared}{step.code};"]
        for label, branch in caught.items():
            lines += [f"}} catch ({label} {step.thrown}) {{", *indented(self._handler(branch, rest, step, is_used))]
        return [*lines, "}"], rest

    def _handler(self, branch: Node, rest: Node, step: Step, is_used: bool) -> list[str]:
        if not is_used and _is_same(branch, rest):
            return ["// What follows must hold either way."]
        lines = self._block(branch)
        # javac does not know that `fail` never returns.
        return [*lines[:-1], f"throw {step.thrown};"] if lines[-1].startswith("fail(") else lines

    def _methods(self, node: Node, step: Step) -> list[str]:
        lines = []
        for head in step.methods:
            body = self._block(node.branches[head] or UNKNOWN)
            if any(NOT_FOLLOWED in line for line in body):
                raise Untranslatable("a Python function that implements a Java interface cannot be written as Java")
            lines += ["", f"{head} {{", *indented(body[:-1] if body[-1] == "return;" else body), "}"]
        return lines[1:]


def _if(conditions: list[Code]) -> list[str]:
    first, *others = [one.within(Binding.OR) for one in conditions]
    lines = [f"if ({first}", *(f"        || {other}" for other in others)]
    return [*lines[:-1], lines[-1] + ") {"]


def _is_same(one: Node, other: Node) -> bool:
    is_known = one.ends_in(Result.UNKNOWN) == other.ends_in(Result.UNKNOWN)
    return is_known and _size(one) == _size(other) and alike(one, other)


def _size(node: Node | None) -> int:
    return 0 if node is None else 1 + sum(map(_size, node.branches.values()))


def _captured(node: Node | None) -> set[str]:
    """The variables that an anonymous class uses, which old compilers want final."""
    if node is None:
        return set()
    heads = node.event.methods if isinstance(node.event, Step) else ()
    return {name for head in heads for name in variables(node.branches[head])}.union(
        *(_captured(branch) for label, branch in node.branches.items() if label not in heads)
    )
