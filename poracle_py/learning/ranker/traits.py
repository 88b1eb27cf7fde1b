"""What a change does to the program's syntax, as a reviewer would name it."""

from collections.abc import Iterator
from enum import Enum
from itertools import pairwise

from rapidfuzz.distance import Indel

from poracle_py.learning.ranker.changes import Change, Step
from poracle_py.learning.ranker.spelling import Tokens, is_literal, is_name, shapes
from poracle_py.learning.ranker.statements import Kind, declared_name, kind_of


class Trait(Enum):
    """The value is how a reason words it."""

    ONLY_MOVES = "has the same statements as before"
    ONLY_REMOVES = "only removes code"
    ONLY_ADDS = "only adds code"
    ONE_TOKEN = "changes a single token"
    REPEATED = "makes the same change in several places"
    SWAPS_STATEMENT = "replaces a statement with an unrelated one"
    REMOVES_CONDITION = "removes a condition"
    REMOVES_LOOP = "removes a loop"
    REMOVES_EXIT = "removes a return or a jump"
    REMOVES_THROW = "removes a throw"
    REMOVES_EFFECT = "removes an assignment or a call"
    ADDS_LOOP = "adds a loop"
    ADDS_ELSE = "adds an else branch"
    ADDS_HANDLER = "adds or changes a handler"
    ADDS_CASE = "adds a case"
    ADDS_MEMBER = "adds or changes a declaration of a member"
    ADDS_CALL = "adds a call"
    ADDS_ASSIGNMENT = "adds an assignment"
    ADDS_EXIT = "adds a return or a jump"
    ADDS_THROW = "adds a throw"
    ADDS_VARIABLE = "adds a variable and uses it"
    UNUSED_VARIABLE = "adds a variable that it does not use"
    COPIES_NEIGHBOUR = "repeats a nearby statement"
    NO_EFFECT = "assigns or compares a value to itself"
    SKIPS_CODE = "puts existing code under a new condition"
    GUARDED_EXIT = "adds a check that leaves early"
    GUARDED_THROW = "adds a check that throws"
    GUARDED_WORK = "adds a branch with new code"
    RETURNS_CONSTANT = "returns a fixed value"
    RELATED_GUARD = "adds a check on a value that the guarded code uses"
    UNRELATED_GUARD = "adds a check on values that nearby code does not use"
    NULL_CHECK = "adds a null check"
    NULL_CHECK_OF_USED = "checks a reference for null before it is used"
    TYPE_CHECK = "adds a type check"
    EQUALS_CONSTANT = "tests for one particular constant"
    EQUALS_SMALL = "tests for 0 or 1"
    BOUND_ON_CONSTANT = "compares with a constant bound"
    COMPARES_VARIABLES = "adds a comparison of two variables"
    CONSTANT_CONDITION = "makes a condition constant"
    WIDENS = "widens a condition"
    NARROWS = "narrows a condition"
    DROPS_CLAUSE = "drops part of a condition"
    REPLACES_CONDITION = "replaces a condition with an unrelated one"
    NEGATES = "reverses a condition"
    BOUNDARY = "moves the boundary of a comparison"
    OTHER_COMPARISON = "changes a comparison operator"
    OTHER_CONNECTIVE = "exchanges && and ||"
    OTHER_ARITHMETIC = "changes an arithmetic operator"
    OTHER_VARIABLE = "uses another variable"
    OTHER_CONSTANT = "uses another constant"
    OTHER_METHOD = "calls an unrelated method instead"
    SIBLING_METHOD = "calls a method of similar name instead"
    OTHER_TYPE = "changes a type or a cast"
    FLIPS_BOOLEAN = "exchanges true and false"
    FIXES_VALUE = "replaces a computed value with a constant"
    COMPUTES_VALUE = "replaces a constant with a computed value"
    OFF_BY_ONE = "adds or subtracts one"
    MORE_ARGUMENTS = "passes more arguments"
    FEWER_ARGUMENTS = "passes fewer arguments"
    WRAPS = "keeps an expression and extends it"
    TRIMS = "cuts part of an expression"
    REORDERS = "reorders the parts of a statement"
    CHOICE = "adds a conditional expression"
    EDITS_CONDITION = "edits a condition"
    EDITS_RETURN = "edits a returned value"
    EDITS_CALL = "edits a call"
    EDITS_VALUE = "edits an assigned value"
    EDITS_LOOP = "edits a loop's condition"


_REMOVALS = {
    Kind.IF: Trait.REMOVES_CONDITION,
    Kind.LOOP: Trait.REMOVES_LOOP,
    Kind.RETURN: Trait.REMOVES_EXIT,
    Kind.JUMP: Trait.REMOVES_EXIT,
    Kind.THROW: Trait.REMOVES_THROW,
    Kind.CALL: Trait.REMOVES_EFFECT,
    Kind.ASSIGNMENT: Trait.REMOVES_EFFECT,
}
_ADDITIONS = {
    Kind.LOOP: Trait.ADDS_LOOP,
    Kind.ELSE: Trait.ADDS_ELSE,
    Kind.HANDLER: Trait.ADDS_HANDLER,
    Kind.CASE: Trait.ADDS_CASE,
    Kind.MEMBER: Trait.ADDS_MEMBER,
    Kind.CALL: Trait.ADDS_CALL,
    Kind.ASSIGNMENT: Trait.ADDS_ASSIGNMENT,
    Kind.RETURN: Trait.ADDS_EXIT,
    Kind.JUMP: Trait.ADDS_EXIT,
    Kind.THROW: Trait.ADDS_THROW,
}
_EDITS = {
    Kind.IF: Trait.EDITS_CONDITION,
    Kind.FRAGMENT: Trait.EDITS_CONDITION,
    Kind.LOOP: Trait.EDITS_LOOP,
    Kind.RETURN: Trait.EDITS_RETURN,
    Kind.CALL: Trait.EDITS_CALL,
    Kind.ASSIGNMENT: Trait.EDITS_VALUE,
    Kind.DECLARATION: Trait.EDITS_VALUE,
    Kind.MEMBER: Trait.ADDS_MEMBER,
    Kind.HANDLER: Trait.ADDS_HANDLER,
}
_GUARDED = {Kind.RETURN: Trait.GUARDED_EXIT, Kind.JUMP: Trait.GUARDED_EXIT, Kind.THROW: Trait.GUARDED_THROW}
_EQUALITIES = frozenset({"==", "!="})
_ORDERINGS = frozenset({"<", "<=", ">", ">="})
_COMPARISONS = _EQUALITIES | _ORDERINGS
_BOOLEANS = frozenset({"true", "false"})
_ARITHMETIC = frozenset("+-*/%") | {"+=", "-=", "*=", "/=", "++", "--", "="}
_SMALL = frozenset("01")
_LITERALS = frozenset({"NUMBER", "STRING", "CHAR"})
_CONSTANTS = _SMALL | _LITERALS | _BOOLEANS | {"CONSTANT", "null"}
_COMPUTED = frozenset({"VARIABLE", "METHOD"})
_TYPES = frozenset({"TYPE", "EXCEPTION", "int", "long", "double", "float", "char", "byte", "short"})
_OPPOSITES = ({"==", "!="}, {"<", ">="}, {">", "<="}, {"<", ">"}, {"<=", ">="})
_SIMILAR_NAMES = 0.55


def traits_of(change: Change) -> set[Trait]:
    found = set(_of_whole(change))
    added = {step.new for step in change.steps if not step.old}
    for step in change.steps:
        if not step.new:
            found.update(_of_kind(_REMOVALS, step.old))
            continue
        found.update(_of_edit(step) if step.old else _of_addition(step, change, added))
        found.update(_of_new_code(step, change))
    return found


def variables_in(statement: Tokens) -> set[str]:
    return {token for token, shape in zip(statement, shapes(statement), strict=True) if shape == "VARIABLE"}


def tested_constants(step: Step) -> set[str]:
    """The literals that the step's new statement newly compares something with."""
    new = step.new
    if not new or (kind_of(new) not in (Kind.IF, Kind.LOOP, Kind.CASE) and _COMPARISONS.isdisjoint(new)):
        return set()
    return {token for token in new if is_literal(token)}.difference(step.old)


def _of_kind(table: dict[Kind, Trait], statement: Tokens) -> Iterator[Trait]:
    if trait := table.get(kind_of(statement)):
        yield trait


def _of_whole(change: Change) -> Iterator[Trait]:
    steps = change.steps
    if change.only_moves:
        yield Trait.ONLY_MOVES
    elif not any(step.new for step in steps):
        yield Trait.ONLY_REMOVES
    elif not any(step.old for step in steps):
        yield Trait.ONLY_ADDS
    elif any(not step.new for step in steps) and any(not step.old for step in steps):
        yield Trait.SWAPS_STATEMENT
    elif len(steps) == 1 and steps[0].distance == 1:
        yield Trait.ONE_TOKEN
    if change.places > 1 and 2 * len({(shapes(step.old), shapes(step.new)) for step in steps}) <= len(steps):
        yield Trait.REPEATED


def _of_addition(step: Step, change: Change, added: set[Tokens]) -> Iterator[Trait]:
    yield from _of_kind(_ADDITIONS, step.new)
    kind = kind_of(step.new)
    if kind is Kind.IF:
        if step.following not in added:
            yield Trait.SKIPS_CODE
        else:
            yield _GUARDED.get(kind_of(step.following), Trait.GUARDED_WORK)
    elif kind is Kind.DECLARATION:
        name = declared_name(step.new)
        used = any(name in other.new for other in change.steps if other is not step)
        yield Trait.ADDS_VARIABLE if used else Trait.UNUSED_VARIABLE
    if len(step.new) > 2 and step.new in change.around:
        yield Trait.COPIES_NEIGHBOUR


def _of_new_code(step: Step, change: Change) -> Iterator[Trait]:
    """What the new statement has that the old one, if there is one, lacks."""
    new, form, old_form = step.new, shapes(step.new), shapes(step.old)
    is_condition = kind_of(new) in (Kind.IF, Kind.LOOP)
    if is_condition and any(
        token in _BOOLEANS and new[at - 1] in ("if", "&&", "||") and token not in step.old
        for at, token in enumerate(new)
    ):
        yield Trait.CONSTANT_CONDITION
    if kind_of(new) is Kind.RETURN and len(new) > 1 and _COMPUTED.isdisjoint(form):
        yield Trait.RETURNS_CONSTANT
    for token, trait in (("instanceof", Trait.TYPE_CHECK), ("?", Trait.CHOICE)):
        if form.count(token) > old_form.count(token):
            yield trait
    known = set(zip(step.old, step.old[1:], step.old[2:], strict=False))
    adds_comparison = sum(map(_COMPARISONS.__contains__, new)) > sum(map(_COMPARISONS.__contains__, step.old))
    for at in range(1, len(new) - 1):
        if (new[at] not in _COMPARISONS and new[at] != "=") or new[at - 1 : at + 2] in known:
            continue
        if new[at - 1] == new[at + 1] and new[at - 2] != "." and new[at + 2 : at + 3] in ((), ("&&",), ("||",)):
            yield Trait.NO_EFFECT
        elif new[at] != "=" and adds_comparison and "TYPE" not in (form[at - 1], form[at + 1]):
            yield from _of_comparison(step, at, change)
    if (is_condition or "?" in new) and (tested := variables_in(new) - variables_in(step.old)):
        if not tested.isdisjoint(step.following):
            yield Trait.RELATED_GUARD
        elif all(tested.isdisjoint(other) for other in (*change.around, *(other.old for other in change.steps))):
            yield Trait.UNRELATED_GUARD


def _of_comparison(step: Step, at: int, change: Change) -> Iterator[Trait]:
    form = shapes(step.new)
    sides = {form[at - 1], form[min(at + 1 + (form[at + 1] == "-"), len(form) - 1)]}
    if "null" in sides:
        yield Trait.NULL_CHECK
        checked = step.new[at + 1 if form[at - 1] == "null" else at - 1]
        later = (step.new[at:], step.following, *change.around)
        if any((checked, ".") in pairwise(statement) for statement in later):
            yield Trait.NULL_CHECK_OF_USED
    elif sides.isdisjoint(_CONSTANTS):
        yield Trait.COMPARES_VARIABLES
    elif step.new[at] in _ORDERINGS:
        yield Trait.BOUND_ON_CONSTANT
    else:
        yield Trait.EQUALS_SMALL if sides & _SMALL else Trait.EQUALS_CONSTANT


def _of_edit(step: Step) -> Iterator[Trait]:
    old, new = step.old, step.new
    yield from _of_kind(_EDITS, old)
    kept = Indel.similarity(old, new) // 2
    if kept == len(old):
        yield Trait.WRAPS
    elif kept == len(new):
        yield Trait.TRIMS
    elif sorted(old) == sorted(new):
        yield Trait.REORDERS
    elif kind_of(old) is Kind.IF and 2 * len(set(filter(is_name, old)) & set(new)) < len(set(filter(is_name, old))):
        yield Trait.REPLACES_CONDITION
    ors, ands, commas = (new.count(token) - old.count(token) for token in ("||", "&&", ","))
    if ors + ands:
        yield Trait.DROPS_CLAUSE if ors + ands < 0 else Trait.WIDENS if ors > ands else Trait.NARROWS
    elif commas:
        yield Trait.MORE_ARGUMENTS if commas > 0 else Trait.FEWER_ARGUMENTS
    for taken, put in step.spans:
        gone, come = shapes(old)[taken], shapes(new)[put]
        if gone == come == ("METHOD",):
            alike = Indel.normalized_similarity(old[taken.start].lower(), new[put.start].lower()) >= _SIMILAR_NAMES
            yield Trait.SIBLING_METHOD if alike else Trait.OTHER_METHOD
        elif trait := _of_replacement(gone, come):
            yield trait


def _of_replacement(gone: Tokens, come: Tokens) -> Trait | None:
    both = {*gone, *come}
    if both == {"!"} or both in _OPPOSITES:
        return Trait.NEGATES
    if both in ({"<", "<="}, {">", ">="}):
        return Trait.BOUNDARY
    if both in ({"+", "1"}, {"-", "1"}):
        return Trait.OFF_BY_ONE
    if both & _TYPES and both <= _TYPES | {"(", ")"}:
        return Trait.OTHER_TYPE
    if not (gone and come):
        return None
    for group, trait in (
        (_COMPARISONS, Trait.OTHER_COMPARISON),
        ({"&&", "||"}, Trait.OTHER_CONNECTIVE),
        (_ARITHMETIC, Trait.OTHER_ARITHMETIC),
        (_BOOLEANS, Trait.FLIPS_BOOLEAN),
        ({"VARIABLE"}, Trait.OTHER_VARIABLE),
        (_CONSTANTS, Trait.OTHER_CONSTANT),
    ):
        if both <= group:
            return trait
    if _CONSTANTS.issuperset(come) and not _COMPUTED.isdisjoint(gone):
        return Trait.FIXES_VALUE
    return Trait.COMPUTES_VALUE if _CONSTANTS.issuperset(gone) and not _COMPUTED.isdisjoint(come) else None
