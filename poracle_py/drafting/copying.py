"""Finds a class's tests, and copies what some of them need into helper classes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from textwrap import dedent, indent

from tree_sitter import Node

from poracle_py.drafting.generalising import Generalised
from poracle_py.jvm.building import words_in
from poracle_py.jvm.suite import SuiteIndex
from poracle_py.source.declarations import modifiers_of, package_of
from poracle_py.source.routines import parts
from poracle_py.source.syntax import Syntax, descendants
from poracle_py.subjects import Subject

_ALWAYS = frozenset({"constructor_declaration", "static_initializer", "block"})
_FIXTURE = re.compile(r"@(Before|After|Override)|\b(setUp|tearDown)\s*\(")


class TestClass:
    __test__ = False

    def __init__(self, subject: Subject, index: SuiteIndex, file: str) -> None:
        self._subject, self._index, self.file = subject, index, file
        self.name, self.qualified = PurePosixPath(file).stem, index.class_of(file)
        self.syntax = Syntax(re.sub(r"\r\n?", "\n", subject.read(file).removeprefix("\ufeff")))
        classes = (node for node in self.syntax.root.children if node.type == "class_declaration")
        self.node = next((node for node in classes if self._name_of(node) == self.name), None)
        self.members = parts(self.node.child_by_field_name("body")) if self.node else []

    def _name_of(self, node: Node) -> str:
        return self.syntax.text_of(node.child_by_field_name("name"))

    @property
    def is_abstract(self) -> bool:
        return self.node is None or "abstract" in modifiers_of(self.node)

    @cached_property
    def lineage(self) -> list[TestClass]:
        """This class, and then its superclasses as far as they are among the tests."""
        superclass = self.node and self.node.child_by_field_name("superclass")
        name = self.syntax.text_of(superclass).removeprefix("extends").partition("<")[0].strip()
        imported = re.search(rf"import\s+([\w.]+\.{re.escape(name)})\s*;", self.syntax.text)
        guesses = (imported[1] if imported else f"{package_of(self.syntax)}.{name}", name)
        file = next(filter(None, map(self._index.file_of, guesses)), None) if name else None
        return [self, *TestClass(self._subject, self._index, file).lineage] if file and file != self.file else [self]

    @cached_property
    def tests(self) -> dict[str, tuple[TestClass, Node]]:
        """Each test's declaration, inherited ones too."""
        return {
            owner._name_of(member): (owner, member)
            for owner in reversed(self.lineage)
            for member in owner.members
            if owner._is_test(member)
        }

    @cached_property
    def method_names(self) -> frozenset[str]:
        return frozenset(owner._name_of(member) for owner in self.lineage for member in owner.members)

    def _is_test(self, member: Node) -> bool:
        if member.type != "method_declaration" or not member.child_by_field_name("body"):
            return False
        modifiers = self.syntax.text_of(member.children[0])
        named = self._name_of(member).startswith("test") and "public" in modifiers and "static" not in modifiers
        marked = re.search(r"@([\w.]+\.)?Test\b", modifiers) is not None
        skipped = "@Ignore" in modifiers or "@Disabled" in modifiers
        return (named or marked) and not skipped and not parts(member.child_by_field_name("parameters"))

    def declared_by(self, member: Node) -> set[str]:
        declarators = (node for node in member.children if node.type == "variable_declarator")
        return {self._name_of(node) for node in (member, *declarators)} - {""}

    def is_always_needed(self, member: Node) -> bool:
        """Whether something may use it without naming it."""
        if member.type != "method_declaration" or self._is_test(member):
            return member.type in _ALWAYS
        head = self.syntax.text_of(member).partition("{")[0]
        implements = self.node is not None and self.node.child_by_field_name("interfaces") is not None
        return bool(_FIXTURE.search(head)) or (implements and "public" in head and "static" not in head)


@dataclass(frozen=True)
class Copy:
    """A test class's copy, as the source of a Java helper."""

    name: str
    source: str
    original: str
    """The qualified name of the test class, which must be compiled for what it declares besides."""
    lines: Mapping[str, range]
    """Those of each generalised test's body, counted from 1."""


def copies(test_class: TestClass, tests: Sequence[Generalised]) -> list[Copy]:
    """The class's copy, and then those of the superclasses from which it inherits any of these tests."""
    lineage = test_class.lineage
    depth = 1 + max(index for index, owner in enumerate(lineage) for test in tests if test.syntax is owner.syntax)
    suffix = {owner.name: "Draft" if owner is test_class else f"For{test_class.name}" for owner in lineage[:depth]}
    words = set[str]().union(*(words_in(test.java.partition("{")[2]) for test in tests))
    for owner in lineage[depth:]:
        words |= {name for member in owner.members if not owner._is_test(member) for name in owner.declared_by(member)}
    kept = _needed(lineage[:depth], words)
    return [_copy(owner, kept, tests, suffix) for owner in lineage[:depth]]


def _needed(owners: Sequence[TestClass], words: set[str]) -> set[int]:
    members = [(owner, member) for owner in owners for member in owner.members]
    kept: set[int] = set()
    while more := [
        (owner, member)
        for owner, member in members
        if member.id not in kept and (owner.is_always_needed(member) or words & owner.declared_by(member))
    ]:
        kept.update(member.id for _, member in more)
        words = words.union(*(words_in(owner.syntax.text_of(member)) for owner, member in more))
    return kept


def _copy(owner: TestClass, kept: set[int], tests: Sequence[Generalised], suffix: Mapping[str, str]) -> Copy:
    syntax, node = owner.syntax, owner.node
    assert node is not None
    own = [test for test in tests if test.syntax is syntax]
    replaced = {test.method.id for test in own if not test.inputs}
    members = [_indented(syntax, one, syntax.text_of(one)) for one in owner.members if one.id in kept - replaced]
    clauses = (node.child_by_field_name(part) for part in ("type_parameters", "superclass", "interfaces"))
    head = " ".join(
        ["public", *["abstract"] * owner.is_abstract, "class", owner.name, *map(syntax.text_of, filter(None, clauses))]
    )
    methods = [_indented(syntax, test.method, test.java) for test in own]
    used = words_in(" ".join([head, *members, *methods]))
    package = [f"package {name};\n"] if (name := package_of(syntax)) else []
    text = "\n".join([*package, *_imports(syntax, used), "import poracle.draft.Outputs;\n", f"{head} {{"])
    text += "".join(f"\n{member}\n" if "\n" in member else f"\n{member}" for member in members).rstrip()
    lines = {}
    for test, method in zip(own, methods, strict=True):
        text += "\n\n"
        lines[test.name] = range(text.count("\n") + 1, text.count("\n") + method.count("\n") + 2)
        text += method
    return Copy(owner.name + suffix[owner.name], _renamed(f"{text}\n}}\n", suffix), owner.qualified, lines)


def _imports(syntax: Syntax, used: frozenset[str]) -> Iterator[str]:
    for node in syntax.root.children:
        if node.type == "import_declaration":
            last = syntax.text_of(node).rstrip("; ").rpartition(".")[2].strip()
            if last == "*" or last in used:
                yield " ".join(syntax.text_of(node).split())


def _indented(syntax: Syntax, member: Node, text: str) -> str:
    start = syntax.span(member)[0]
    margin = syntax.text[syntax.text.rfind("\n", 0, start) + 1 : start]
    return indent(dedent((margin if margin.isspace() else "") + text), "    ")


def _renamed(source: str, suffix: Mapping[str, str]) -> str:
    syntax, pieces, position = Syntax(source), [], 0
    for node in descendants(syntax.root):
        if node.type in ("identifier", "type_identifier") and (name := syntax.text_of(node)) in suffix:
            statement = source[source.rfind("\n", 0, end := syntax.span(node)[1]) + 1 : end]
            if not statement.startswith("import static"):
                pieces += [source[position:end], suffix[name]]
                position = end
    return "".join(pieces) + source[position:]
