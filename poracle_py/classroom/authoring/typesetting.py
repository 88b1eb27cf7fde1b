"""Writes a patch's changes in one style, so that nothing but its tokens tells it from another."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from rapidfuzz.distance import Indel
from tree_sitter import Node

from poracle_py.patches.lines import newline_of
from poracle_py.source.syntax import Syntax, syntax_of

_BODIES = frozenset({"block", "constructor_body", "class_body", "interface_body", "enum_body", "switch_block"})
_ATOMS = frozenset({"string_literal", "character_literal"})
_CONTINUES = frozenset({"else", "catch", "finally", ")", ";", ",", "."})
_NO_SPACE_BEFORE = frozenset({";", ",", ".", ")", "[", "]", "::", "..."})
_NO_SPACE_AFTER = frozenset({"(", "[", ".", "::", "@"})
_CALLS = frozenset({"argument_list", "formal_parameters", "annotation_argument_list"})
_BREAK_BEFORE = frozenset({"&&", "||", "?", ":"})
_WIDTH = 110


@dataclass(frozen=True)
class _Token:
    node: Node
    parent: str
    depth: int


@dataclass
class _Line:
    """A simple statement, or the head or end of a compound one, however many lines of the file it takes."""

    tokens: list[_Token] = field(default_factory=list)

    @property
    def depth(self) -> int:
        return self.tokens[0].depth

    @property
    def words(self) -> bytes:
        return b"\0".join(token.node.text or b"" for token in self.tokens)


def typeset(before: str, after: str) -> str:
    """The tokens of `after`. What it shares with `before` keeps that text, comments included; its own comments go."""
    old_tree, new_tree = syntax_of(before), Syntax(after)
    same = _members(old_tree.root) & _members(new_tree.root)
    old, new = _lines(old_tree.root, same), _lines(new_tree.root, same)
    printer = _Printer(before, old)
    for was, now in _aligned(old, new):
        printer.put(was, now)
    return printer.result()


def _members(root: Node) -> set[bytes | None]:
    bodies = (node.child_by_field_name("body") for node in root.children)
    return {
        member.text for body in bodies if body for member in body.named_children if member.child_by_field_name("body")
    }


def _tokens(root: Node, same: set[bytes | None]) -> Iterator[_Token]:
    """A member that both versions have counts as one token, so the work does not grow with the file."""
    pending = [_Token(root, "", 0)]
    while pending:
        token = pending.pop()
        node = token.node
        if node.is_extra and not node.is_error:
            continue
        if node.type in _ATOMS or not node.child_count or (token.parent in _BODIES and node.text in same):
            if node.end_byte > node.start_byte:
                yield token
            continue
        for child in reversed(node.children):
            inside = node.type in _BODIES and child.type not in "{}"
            in_case = node.type == "switch_block_statement_group" and child.type not in ("switch_label", ":", "block")
            pending.append(_Token(child, node.type, token.depth + (inside or in_case)))


def _lines(root: Node, same: set[bytes | None]) -> list[_Line]:
    lines: list[_Line] = []
    for token in _tokens(root, same):
        if not lines or _breaks(lines[-1].tokens[-1], token):
            lines.append(_Line())
        lines[-1].tokens.append(token)
    return lines


def _breaks(last: _Token, token: _Token) -> bool:
    kind, coming = last.node.type, token.node.type
    if coming == "}" and token.parent in _BODIES:
        return True
    if kind == ";":
        holder = last.node.parent
        in_head = holder and holder.parent and holder.parent.type == "for_statement" and holder.next_sibling
        return last.parent not in ("for_statement", "resource_specification") and not in_head
    if kind == ":":
        return last.parent == "switch_block_statement_group" and coming != "{"
    if kind == "}":
        return (
            last.parent in _BODIES and coming not in _CONTINUES and (coming, token.parent) != ("while", "do_statement")
        )
    return last.parent in _BODIES and (kind == "{" or last.node.child_count > 0)


def _aligned(old: list[_Line], new: list[_Line]) -> Iterator[tuple[int | None, _Line | None]]:
    """Each line of either, in order: an index into `old` and the same line of `new`, or only one of the two."""

    def align(
        first: int, olds: list[_Line], news: list[_Line], by_depth: bool
    ) -> Iterator[tuple[int | None, _Line | None]]:
        keys = [[(line.words, by_depth and line.depth) for line in side] for side in (olds, news)]
        start = end = 0
        for block in Indel.editops(*keys).as_matching_blocks():
            if by_depth:
                yield from align(first + start, olds[start : block.a], news[end : block.b], False)
            else:
                yield from ((first + index, None) for index in range(start, block.a))
                yield from ((None, line) for line in news[end : block.b])
            yield from ((first + block.a + step, news[block.b + step]) for step in range(block.size))
            start, end = block.a + block.size, block.b + block.size

    return align(0, old, new, True)


class _Printer:
    def __init__(self, before: str, old: list[_Line]) -> None:
        self._source, self._old = before.encode(errors="surrogatepass"), old
        self._newline = newline_of(before).encode()
        self._cuts = [0, *(self._end_of(line, following) for line, following in pairwise([*old, None]) if line)]
        """Where the text of each old line starts, with the comments above it, and where the last ends."""
        self._out: list[bytes] = []
        self._indents: list[bytes] = [b""]
        """Of each depth that is open."""
        self._undisturbed = True
        widths = (
            (self._indent_of(outer), self._indent_of(inner))
            for outer, inner in pairwise(old)
            if inner.depth == outer.depth + 1
        )
        self._step = next((inner[len(outer) :] for outer, inner in widths if len(inner) > len(outer)), b"    ")

    def _end_of(self, line: _Line, following: _Line | None) -> int:
        """With the comments behind it on the same line of the file."""
        end = line.tokens[-1].node.end_byte
        gap = self._source[end : following.tokens[0].node.start_byte if following else None]
        rest, newline, _ = gap.partition(b"\n")
        return end + len(rest.removesuffix(b"\r")) if newline and rest.count(b"/*") == rest.count(b"*/") else end

    def _indent_of(self, line: _Line) -> bytes:
        start = line.tokens[0].node.start_byte
        text = self._source[self._source.rfind(b"\n", 0, start) + 1 : start]
        return text[: len(text) - len(text.lstrip(b" \t"))]

    def put(self, was: int | None, now: _Line | None) -> None:
        if was is None:
            assert now is not None
            self._out += [self._newline * bool(self._out), self._spelled(now, self._indent_at(now.depth))]
            self._undisturbed = False
            return
        old, text = self._old[was], self._source[self._cuts[was] : self._cuts[was + 1]]
        lead = self._source[self._cuts[was] : old.tokens[0].node.start_byte]
        if now is None:
            self._out.append(lead.rstrip(b" \t").removesuffix(b"\n").removesuffix(b"\r"))
            if old.depth >= len(self._indents):
                self._indent_at(old.depth, self._indent_of(old))
        else:
            indent = self._indent_at(now.depth, self._indent_of(old) if old.depth == now.depth else None)
            if not self._undisturbed and b"\n" not in lead:
                text = self._newline + indent + text.lstrip()
            elif old.depth != now.depth and not any(
                token.node.type in _ATOMS and b"\n" in (token.node.text or b"") for token in old.tokens
            ):
                text = text.replace(b"\n" + self._indent_of(old), b"\n" + indent)
            self._out.append(text)
        self._undisturbed = now is not None

    def _indent_at(self, depth: int, known: bytes | None = None) -> bytes:
        del self._indents[depth + 1 :]
        while len(self._indents) <= depth:
            self._indents.append(self._indents[-1] + self._step)
        if known is not None:
            self._indents[depth] = known
        return self._indents[depth]

    def _spelled(self, line: _Line, indent: bytes) -> bytes:
        pieces, brackets = [(0, line.tokens[0].node.text or b"")], 0
        for last, token in pairwise(line.tokens):
            brackets += (last.node.type == "(") - (last.node.type == ")")
            if token.node.type in _BREAK_BEFORE or (last.node.type == "," and token.depth == line.depth):
                pieces.append((brackets, b""))
            pieces[-1] = pieces[-1][0], pieces[-1][1] + b" " * _spaced(last, token) + (token.node.text or b"")
        further = indent + 2 * self._step
        first, *others = _joined(pieces, _WIDTH - len(further))
        rows = [indent + first]
        for piece in others:
            if len(rows[-1] + piece) > _WIDTH:
                rows.append(further + piece.lstrip())
            else:
                rows[-1] += piece
        return self._newline.join(rows)

    def result(self) -> str:
        tail = self._source[self._cuts[-1] :] if self._old else self._newline
        return b"".join([*self._out, tail]).decode(errors="surrogatepass")


def _joined(pieces: list[tuple[int, bytes]], width: int) -> Iterator[bytes]:
    """Each piece starts inside a number of brackets. What is in brackets stays together, if it fits on a row."""
    if len(pieces) == 1 or sum(len(text) for _, text in pieces) <= width:
        yield b"".join(text for _, text in pieces)
        return
    outermost = min(brackets for brackets, _ in pieces[1:])
    starts = [index for index, (brackets, _) in enumerate(pieces) if index == 0 or brackets == outermost]
    for start, end in pairwise([*starts, len(pieces)]):
        yield from _joined(pieces[start:end], width)


def _spaced(last: _Token, token: _Token) -> bool:
    kind, coming = last.node.type, token.node.type
    if kind[-1] in "+-" and coming[0] == kind[-1]:
        return True
    if coming in _NO_SPACE_BEFORE or kind in _NO_SPACE_AFTER or (coming == "(" and token.parent in _CALLS):
        return False
    if (kind, last.parent) in (("<", "type_arguments"), ("{", "array_initializer")):
        return False
    if (token.parent == "type_arguments" and coming in "<>") or (coming, token.parent) == ("}", "array_initializer"):
        return False
    if coming == ":" and token.parent in ("switch_block_statement_group", "labeled_statement"):
        return False
    is_prefix = (
        not last.node.is_named and last.parent in ("unary_expression", "update_expression") and last.node.next_sibling
    )
    is_suffix = coming in ("++", "--") and token.node.prev_sibling
    return not (is_prefix or is_suffix)
