"""Puts a test's body into a source file that needs nothing but JUnit and the subject."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from textwrap import dedent

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from poracle_py.cache import digest
from poracle_py.harness.java import JavaHelper
from poracle_py.jvm.building import words_in
from poracle_py.jvm.launch import LOCALE, TIME_ZONE
from poracle_py.reports.junit.code import TYPE, VARIABLE, comment, in_ascii, type_name
from poracle_py.reports.junit.statements import JUnit
from poracle_py.source.declarations import TYPES, package_of
from poracle_py.source.syntax import KEYWORDS, Syntax

_ASSERTIONS = {JUnit.FOUR: "org.junit.Assert", JUnit.FIVE: "org.junit.jupiter.api.Assertions"}
_TAKEN = KEYWORDS | {"java", "javax", "org", "com", "net", "junit", "var", "savedZone", "savedLocale", "_"}


@dataclass(frozen=True)
class TestSource:
    __test__ = False

    name: str
    """The class's qualified name."""
    text: str

    @property
    def file(self) -> str:
        return self.name.replace(".", "/") + ".java"


@dataclass(frozen=True)
class TestPlan:
    __test__ = False

    junit: JUnit
    package: str
    harness: str
    about: Sequence[str]
    """The lines of the comment at its head."""
    helpers: Sequence[JavaHelper]
    timeout: int | None
    """In seconds."""

    def write(self, body: Sequence[str], names: Mapping[int, str]) -> TestSource:
        title = "".join(word.capitalize() for word in re.findall("[A-Za-z0-9]+", self.harness))
        text = _name_variables("\n".join(body), names)
        # Other witnesses of this harness may be in the same folder.
        name = f"{title if title[:1].isalpha() else 'Witness' + title}_{digest(*self.about, text)[:6]}Test"
        nested = [_Nested(helper) for helper in self.helpers]
        source = _template().render(
            plan=self,
            name=name,
            about=map(comment, self.about),
            body=text,
            nested=[_unqualified(one.text, nested) for one in nested],
            zone=TIME_ZONE,
            locale=LOCALE.split("_"),
            type=lambda qualified: type_name(*qualified.rsplit(".", 1)),
        )
        imports, source = self._import(source, nested)
        if self.junit in _ASSERTIONS:
            used = words_in(text) & {"assertEquals", "assertFalse", "assertTrue", "fail"}
            imports |= {f"static {_ASSERTIONS[self.junit]}.{assertion}" for assertion in used}
        head = [[f"package {self.package};"] * bool(self.package)]
        head += [
            [f"import {one};" for one in sorted(imports) if one.startswith("static ") == is_static]
            for is_static in (True, False)
        ]
        parts = ["\n".join(lines) for lines in head if lines]
        return TestSource(f"{self.package}.{name}".lstrip("."), in_ascii("\n\n".join([*parts, source])) + "\n")

    def _import(self, source: str, nested: Sequence[_Nested]) -> tuple[set[str], str]:
        """A class goes by its simple name unless that means another class, here or in a helper."""
        own = {name for one in nested for name in one.types}
        imports = {name for one in nested for name in one.imports if not any(map(f"{name}.".count, _dotted(own)))}
        meanings = dict.fromkeys(set[str]().union(*(words_in(one.text) for one in nested)), "")
        meanings |= {name.rpartition(".")[2]: name for name in (*imports, *own)}

        def shortest(found: re.Match[str]) -> str:
            package, name = found.groups()
            outer = name.partition(".")[0]
            qualified = f"{package}.{outer}".lstrip(".")
            is_at_hand = package in ("", "java.lang", self.package) or qualified in own or f"{package}.*" in imports
            meaning = meanings.setdefault(outer, qualified)
            if meaning != qualified and (meaning or not is_at_hand):
                return f"{package}.{name}".lstrip(".")
            imports.update(() if is_at_hand else [qualified])
            return name

        return imports, TYPE.sub(shortest, source)


class _Nested:
    """A helper as classes inside the test's."""

    def __init__(self, helper: JavaHelper) -> None:
        syntax = Syntax(dedent(helper.source).replace("\r\n", "\n"))
        self.imports: list[str] = []
        self.types: list[str] = []
        parts = []
        for node in syntax.root.children:
            text = syntax.text_of(node)
            if node.type == "import_declaration":
                self.imports.append(" ".join(text.removeprefix("import").rstrip("; ").split()))
            elif node.type in TYPES:
                self.types.append(
                    f"{package_of(syntax)}.{syntax.text_of(node.child_by_field_name('name'))}".lstrip(".")
                )
                parts.append(
                    "public static " + text.removeprefix("public ") if text.startswith("public ") else f"static {text}"
                )
            elif node.type != "package_declaration":
                parts.append(text)
        self.text = "\n".join(parts)


def helpers_needed(declared: Sequence[JavaHelper], classes: Iterable[str]) -> list[JavaHelper]:
    """Those that the harness asked for, and those that they mention."""
    needed = [helper for helper in declared if helper.name in {name.partition("$")[0] for name in classes}]
    for helper in needed:
        words = words_in(helper.source)
        needed += [other for other in declared if other not in needed and other.name.rpartition(".")[2] in words]
    return needed


def _unqualified(text: str, nested: Sequence[_Nested]) -> str:
    """Helpers have left their packages, so they must name each other simply. Literals stay as they are."""
    names = "|".join(re.escape(name) for one in nested for name in one.types)
    pattern = rf"""'(?:[^'\\\n]|\\.)+'|"(?:[^"\\\n]|\\.)*"|(?<![\w.])({names})\b"""
    return re.sub(pattern, lambda found: found[1].rpartition(".")[2] if found[1] else found[0], text)


def _dotted(names: Iterable[str]) -> list[str]:
    return [f"{name}." for name in names if "." in name]


def _name_variables(text: str, hints: Mapping[int, str]) -> str:
    names: dict[str, str] = {}

    def name(found: re.Match[str]) -> str:
        if found[1] not in names:
            first, *others = re.findall("[A-Za-z][A-Za-z0-9]*", hints[int(found[1])]) or ["value"]
            stem = re.sub("^[A-Z]+", lambda head: head[0].lower(), first) + "".join(map(str.capitalize, others))
            taken = _TAKEN.union(names.values())
            numbered = (f"{stem}{number}" for number in range(2, len(taken) + 3))
            names[found[1]] = next(one for one in (stem, *numbered) if one not in taken)
        return names[found[1]]

    return VARIABLE.sub(name, text)


@cache
def _template() -> Template:
    loader = PackageLoader(__package__, ".")
    environment = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    return environment.get_template("Test.java.jinja")
