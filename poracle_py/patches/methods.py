"""A change written as replacement methods, which are placed by their signatures."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz.distance import Indel

from poracle_py.errors import InvalidPatch
from poracle_py.patches import limits
from poracle_py.patches.draft import Draft, listing, quote
from poracle_py.patches.lines import with_newlines_of
from poracle_py.patches.subject_files import SubjectFiles
from poracle_py.source.declarations import METHODS, Method, Signature, header_end, methods_of, signature_of
from poracle_py.source.syntax import Syntax, syntax_of, tokens

MIN_LEAD = 0.1
"""How much more the code must resemble one class than the next, from 0 to 1, when both declare its signature."""
MIN_LEAD_OVER_TESTED = 0.3
"""The same, over a class that a failing test is named after."""

_IMPORT = re.compile(r"^[ \t]*(import\s[\w$.* ]++;)", re.MULTILINE)


@dataclass(frozen=True)
class _Member:
    text: str
    signature: Signature | None
    """None for a field or a type."""


@dataclass(frozen=True)
class Methods:
    """Members of one class. Those that the class has are replaced, and the others are added."""

    code: str

    def apply(self, draft: Draft) -> None:
        members = _members(self.code)
        path, owner = _choose_class(members, draft)
        text = draft.text(path) or ""
        own = {method.signature: method for method in methods_of(syntax_of(text)) if method.owner == owner}
        replaced = {own[member.signature]: member.text for member in members if member.signature in own}
        added = [member.text for member in members if member.signature not in own]
        if len(replaced) + len(added) < len(members):
            raise InvalidPatch("The code declares the same method twice.")
        header = header_end(syntax_of(text))
        patched = text
        for method in sorted(replaced, key=lambda method: -method.start):
            indent = _indent(text[text.rfind("\n", 0, method.start) + 1 : method.start])
            code = f"\n\n{indent}".join(_reindent(code, indent) for code in [replaced[method], *added])
            patched = patched[: method.start] + with_newlines_of(text, code) + patched[method.end :]
            added = []
        imports = "".join(f"\n{line}" for line in _IMPORT.findall(self.code) if line not in text)
        draft.write(path, patched[:header] + with_newlines_of(text, imports) + patched[header:])


def declares_methods(code: str) -> bool:
    try:
        _members(code)
    except InvalidPatch:
        return False
    return True


def _members(code: str) -> list[_Member]:
    syntax = Syntax("class Replacement {" + _IMPORT.sub("", code) + "\n}")
    error = syntax.first_error()
    body = syntax.root.children[0].child_by_field_name("body")
    if error or not body or len(syntax.root.children) > 1:
        lines = code.rstrip().split("\n")
        line = lines[min(error.start_point.row, len(lines) - 1) if error else -1]
        raise InvalidPatch(f"It is not a diff, and it does not parse as Java near {quote(line)}.")
    if body.named_child_count > limits.MAX_HUNKS:
        raise InvalidPatch(f"The code declares more than {limits.MAX_HUNKS:,} members.")
    members = [
        _Member(syntax.text_of(node), signature_of(syntax, node) if node.type in METHODS else None)
        for node in body.named_children
        if not node.type.endswith("comment")
    ]
    if not any(member.signature for member in members):
        raise InvalidPatch("It is not a diff, a Java file or a Java method.")
    return members


def _choose_class(members: list[_Member], draft: Draft) -> tuple[str, str]:
    """The path and name of the class that declares the most of these methods and, after that, resembles them most."""
    scores: dict[tuple[str, str], list[float]] = defaultdict(list)
    for member in members:
        if member.signature:
            for path, method in _declarations(draft.files, member.signature):
                scores[path, method.owner].append(_resemblance(member.text, method, draft.files.text(path) or ""))
    signatures = listing([str(member.signature) for member in members if member.signature])
    if not scores:
        raise InvalidPatch(f"No class of the subject has the method {signatures}.")
    most = max(map(len, scores.values()))
    ranked = sorted(((sum(own) / most, place) for place, own in scores.items() if len(own) == most), reverse=True)
    close = [place for score, place in ranked if ranked[0][0] - score < MIN_LEAD]
    tested = [
        place
        for score, place in ranked
        if ranked[0][0] - score < MIN_LEAD_OVER_TESTED and draft.files.has_failing_test(place[0])
    ]
    # A failing test settles a tie. Where it points away from a clear winner, neither is trusted.
    fits = (tested or close) if len(close) > 1 else list(dict.fromkeys(close + tested))
    if len(fits) > 1:
        owners = [owner for _, owner in fits]
        names = listing(owners if len(set(owners)) > 1 else [path for path, _ in fits])
        raise InvalidPatch(f"The method {signatures} is ambiguous: it fits {names}; give a diff instead.")
    path, owner = fits[0]
    if len(ranked) > 1:
        why = "it resembles most" if len(close) == 1 else "a failing test is named after"
        draft.note(f"{len(ranked)} classes declare {signatures}; it was placed in {owner}, which {why}.")
    return path, owner


@lru_cache(maxsize=256)
def _declarations(files: SubjectFiles, signature: Signature) -> list[tuple[str, Method]]:
    # Parsing is the cost, so files in which the name only follows a dot, as in most calls, are skipped.
    name = re.escape(signature.name)
    declared = re.compile(rf"{name}(?<![.\w]{name})\s*\(")
    return [
        (path, method)
        for path, text in files.sources_with(signature.name)
        if declared.search(text)
        for method in methods_of(syntax_of(text))
        if method.signature == signature
    ]


def _resemblance(code: str, method: Method, file: str) -> float:
    """Half for the same tokens in the same order, half for using only names that the file knows."""
    own = tokens(code)
    names = {token for token in own if token.isidentifier()} or {""}
    known = len(names & _words(file)) / len(names)
    return (Indel.normalized_similarity(own, tokens(method.text)) + known) / 2


@lru_cache(maxsize=128)
def _words(file: str) -> frozenset[str]:
    return frozenset(tokens(file))


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _reindent(code: str, indent: str) -> str:
    """Models often write a method flush left. Its closing brace shows how far it is indented."""
    first, *rest = code.split("\n")
    if not rest or _indent(rest[-1]):
        return code
    return "\n".join([first, *(indent + line if line.strip() else line for line in rest)])
