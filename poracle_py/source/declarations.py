"""What a Java file declares: its package, imports, types and methods."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tree_sitter import Node

from poracle_py.source.syntax import Syntax, descendants, tokens

TYPES = frozenset(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type"))
METHODS = frozenset({"method_declaration", "constructor_declaration"})


@dataclass(frozen=True)
class Signature:
    name: str
    parameters: tuple[str, ...]
    """Simple type names without type arguments, so that two spellings of one method agree."""

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"


@dataclass(frozen=True)
class Method:
    """A method or constructor that has a body. Its span includes annotations and not its Javadoc."""

    owner: str
    """`Outer.Inner`. Anonymous classes are numbered in the order of the file, as in `Outer.1`."""
    signature: Signature
    start: int
    end: int
    text: str


def package_of(syntax: Syntax) -> str:
    """Empty for the unnamed package."""
    for node in syntax.root.children:
        if node.type == "package_declaration":
            names = [child for child in node.children if child.type.endswith("identifier")]
            return "".join(tokens(syntax.text_of(names[0]))) if names else ""
    return ""


def type_names(syntax: Syntax) -> tuple[str, ...]:
    """The top-level types, with the public one, which names the file, first."""
    nodes = [node for node in syntax.root.children if node.type in TYPES]
    nodes.sort(key=lambda node: "public" not in modifiers_of(node))
    return tuple(_name(syntax, node) for node in nodes)


def public_type(syntax: Syntax) -> str | None:
    """Its name, with the package."""
    for node in syntax.root.children:
        if node.type in TYPES and "public" in modifiers_of(node):
            return f"{package_of(syntax)}.{_name(syntax, node)}".lstrip(".")
    return None


def modifiers_of(declaration: Node) -> frozenset[str]:
    """The keywords, without annotations and comments."""
    lists = (child for child in declaration.children if child.type == "modifiers")
    return frozenset(word.type for modifiers in lists for word in modifiers.children if not word.is_named)


def header_end(syntax: Syntax) -> int:
    """The position after the package and the imports."""
    kinds = ("package_declaration", "import_declaration")
    return max((syntax.span(node)[1] for node in syntax.root.children if node.type in kinds), default=0)


@lru_cache(maxsize=128)
def methods_of(syntax: Syntax) -> tuple[Method, ...]:
    methods = []
    owners: list[tuple[str, int]] = []
    anonymous = 0
    for node in descendants(syntax.root):
        while owners and node.start_byte >= owners[-1][1]:
            owners.pop()
        if node.type in TYPES:
            owners.append((_name(syntax, node), node.end_byte))
        elif node.type == "class_body" and node.parent and node.parent.type not in TYPES:
            anonymous += 1
            owners.append((str(anonymous), node.end_byte))
        elif node.type in METHODS and node.child_by_field_name("body"):
            owner = ".".join(name for name, _ in owners)
            methods.append(Method(owner, signature_of(syntax, node), *syntax.span(node), syntax.text_of(node)))
    return tuple(methods)


def signature_of(syntax: Syntax, method: Node) -> Signature:
    parameters = method.child_by_field_name("parameters")
    kinds = ("formal_parameter", "spread_parameter")
    own = [node for node in parameters.children if node.type in kinds] if parameters else []
    return Signature(_name(syntax, method), tuple(_type_of(syntax, node) for node in own))


def _type_of(syntax: Syntax, parameter: Node) -> str:
    declared = next(node for node in parameter.named_children if node.type != "modifiers" and not node.is_extra)
    name = "".join(tokens(syntax.text_of(declared) + syntax.text_of(parameter.child_by_field_name("dimensions"))))
    return re.sub(r"<.*>", "", name).rpartition(".")[2] + ("[]" if parameter.type == "spread_parameter" else "")


def _name(syntax: Syntax, declaration: Node) -> str:
    return syntax.text_of(declaration.child_by_field_name("name"))
