"""Java text with its syntax tree."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache

import tree_sitter_java
from tree_sitter import Language, Node, Parser

_RESERVED = """abstract assert boolean break byte case catch char class const continue default do double else enum
extends false final finally float for goto if implements import instanceof int interface long native new null package
private protected public return short static strictfp super switch synchronized this throw throws transient true try
void volatile while"""
KEYWORDS = frozenset(_RESERVED.split())
PRIMITIVES = frozenset({"boolean", "byte", "char", "short", "int", "long", "float", "double"})
# Alternatives for a lexer's pattern, to be compiled with re.DOTALL. A fragment may end inside any of them.
COMMENT = r"//[^\r\n]*|/\*.*?(?:\*/|\Z)"
STRING = r'"""(?:[^\\]|\\.?)*?(?:"""|\Z)|"(?:[^"\\\n]|\\.)*+"?'
CHARACTER = r"'(?:[^'\\\n]|\\.)*+'?"
NUMBER = r"0[xX](?:[pP][-+]|[\w.])*+|\.?\d(?:[eE][-+]|[\w.])*+"
_TOKEN = re.compile(rf"{COMMENT}|({STRING}|{CHARACTER}|{NUMBER}|[\w$]+|\S)", re.DOTALL)
_JAVA = Language(tree_sitter_java.language())


class Syntax:
    def __init__(self, text: str) -> None:
        self.text = text
        self._bytes = text.encode(errors="surrogatepass")
        self.root = Parser(_JAVA).parse(self._bytes).root_node

    def text_of(self, node: Node | None) -> str:
        return self._decode(node.start_byte, node.end_byte) if node else ""

    def span(self, node: Node) -> tuple[int, int]:
        """Where a node lies in `text`, in characters."""
        if len(self._bytes) == len(self.text):
            return node.start_byte, node.end_byte
        start = len(self._decode(0, node.start_byte))
        return start, start + len(self.text_of(node))

    def first_error(self) -> Node | None:
        if not self.root.has_error:
            return None
        return next((node for node in descendants(self.root) if node.is_error or node.is_missing), self.root)

    def _decode(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode(errors="surrogatepass")


@lru_cache(maxsize=128)
def syntax_of(text: str) -> Syntax:
    """For the subject's own files, which many patches ask about."""
    return Syntax(text)


def descendants(top: Node) -> Iterator[Node]:
    """In the order of the text, and without recursion, which a long chain of `+` would exhaust."""
    pending = [top]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.children))


def outermost(top: Node, types: Container[str]) -> Iterator[Node]:
    """The nodes of these types that lie in no other such node, in the order of the text."""
    pending = [top]
    while pending:
        node = pending.pop()
        if node.type in types:
            yield node
        else:
            pending.extend(reversed(node.named_children))


def tokens(code: str) -> list[str]:
    """Words, literals and single symbols, without comments. The code may be any fragment: it need not parse."""
    return [token for token in _TOKEN.findall(code) if token]
