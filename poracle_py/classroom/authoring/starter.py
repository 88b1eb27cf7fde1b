"""What the starter harness knows of the subject: the class and the method that the patches change."""

import keyword
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import Any

from tree_sitter import Node

from poracle_py.patches import Patch, changed_lines
from poracle_py.source.declarations import package_of
from poracle_py.source.rewriting import Rewrite
from poracle_py.source.routines import Routine, field, parts
from poracle_py.source.syntax import syntax_of

_INPUTS = {
    "int": "ints(-100, 100)",
    "long": "longs(-100, 100)",
    "double": "doubles(-100, 100)",
    "float": "floats(-100, 100)",
    "boolean": "booleans()",
    "char": "chars()",
    "String": "strings(max_size=8)",
}
_IMPORTS = ("Java", "attempt", "expect", "harness", "preserve_if", "threw")
_TAKEN = frozenset({"java", "subject", "result", "examples", *_IMPORTS})


def starter_facts(patches: Sequence[Patch]) -> dict[str, Any]:
    """They come from all the patches alike, and so say nothing about any one."""
    changes = [
        change for patch in patches for change in patch.changes if change.path.endswith(".java") and change.before
    ]
    files = Counter(change.path for change in changes)
    owner, inputs, call = "java.lang.Object", {"x": _INPUTS["int"]}, None
    if files:
        path = min(files, key=lambda name: (-files[name], name))
        changes = [change for change in changes if change.path == path]
        source = changes[0].before or ""
        owner = f"{package_of(syntax_of(source))}.{PurePosixPath(path).stem}".lstrip(".")
        lines = sorted(line for change in changes for line in changed_lines(change)[0] or changed_lines(change)[1])
        for routine in Rewrite(source).routines(lines[len(lines) // 2 :][:1]):
            if (found := _inputs(routine)) is not None:
                name = routine.text(field(routine.top, "name"))
                inputs, call = found, ", ".join([f"subject.{name}{'_' * keyword.iskeyword(name)}", *found])
    used = {word for space in inputs.values() for word in space.replace(")", "").split("(") if word.isalpha()}
    return {"owner": owner, "inputs": inputs, "call": call, "imports": sorted({*_IMPORTS, *used})}


def _inputs(routine: Routine) -> dict[str, str] | None:
    """None unless it is a public static method of the file's class, whose parameters are all plain values."""
    method = routine.top
    is_top_level = len(list(_ancestors(method))) == 3
    if not (is_top_level and {"public", "static"} <= set(routine.text(method.children[0]).split())):
        return None
    inputs = {}
    for parameter in parts(field(method, "parameters")):
        name, kind = (routine.text(parameter.child_by_field_name(part)) for part in ("name", "type"))
        space = _INPUTS.get(kind.removesuffix("[]"))
        if space is None or not name.isidentifier() or parameter.child_by_field_name("dimensions"):
            return None
        inputs[name + "_" * (keyword.iskeyword(name) or name in _TAKEN)] = f"arrays({space})" if "[" in kind else space
    return inputs if inputs and "$" not in routine.text(field(method, "name")) else None


def _ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)
