"""A generated project with one bug, and what each command needs beside it, in any size."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

BUGGY_FILE = "src/shop/Tariff.java"
_NAMES = ("count", "width", "index", "length", "offset", "size", "limit")
_METHODS_IN_A_PART = 8
_PARTS_FOR_A_TEST = 10
_BUG, _FIX = "weight > 20", "weight >= 20"
_PRICE = f"""
    public static int price(int weight, int zone) {{
        int total = 500 + 40 * Math.max(zone, 0);
        if ({_BUG}) {{
            total += 300;
        }}
        return total;
    }}
"""
_HARNESS = """from poracle_py import harness, ints, preserve_if


@harness(weight=ints(-1000, 1000), zone=ints(0, 9))
def other_weights_are_preserved(java, weight, zone):
    preserve_if(weight != 20, java["shop.Tariff"].price(weight, zone))
"""


@dataclass(frozen=True)
class Size:
    files: int
    methods: int
    """In the class with the bug, each with a test."""
    patches: int
    bugs: int
    """In a batch, each on a project of the small size."""
    submissions: int
    records: int
    statements: int
    """In a test whose outcome is predicted."""


SIZES = {"small": Size(4, 3, 5, 2, 2, 200, 3), "large": Size(3000, 300, 150, 20, 30, 10_000, 100)}


def _method(number: int, start: str = "0") -> str:
    first, second = _NAMES[number % len(_NAMES)], _NAMES[number // len(_NAMES) % len(_NAMES)] + "Left"
    return f"""
    public static int rate{number}(int {first}, int {second}) {{
        int total = {start};
        for (int i = 0; i < {first} % {number + 2}; i++) {{
            if ({second} {"<>"[number % 2]} i && total != {number + 1}) {{
                total += Math.{("max", "min")[number % 3 % 2]}({second}, i) {"+-*"[number % 3]} {number};
            }}
        }}
        return total;
    }}
"""


def _class(name: str, body: str) -> str:
    return f"package shop;\n\npublic class {name} {{{body}}}\n"


def _test(name: str, expected: int, call: str) -> str:
    return f"\n    @org.junit.Test public void {name}() {{ org.junit.Assert.assertEquals({expected}, {call}); }}\n"


def _tariff(methods: int) -> str:
    return _class("Tariff", "".join(map(_method, range(methods))) + _PRICE)


def _project(size: Size) -> Iterator[tuple[str, str]]:
    yield BUGGY_FILE, _tariff(size.methods)
    tests = "".join(_test(f"rate{n}", 0, f"Tariff.rate{n}(0, {n})") for n in range(size.methods))
    yield "test/shop/TariffTest.java", _class("TariffTest", tests + _test("heavy", 800, "Tariff.price(20, 0)"))
    for part in range(1, size.files):
        # An eighth of the parts depend on the class with the bug.
        start = "Tariff.rate0(0, 0)" if part == 8 else f"Part{part // 2}.rate0(0, 0)" if part > 1 else "0"
        methods = _method(0, start) + "".join(_method(part + n) for n in range(1, _METHODS_IN_A_PART))
        yield f"src/shop/Part{part}.java", _class(f"Part{part}", methods)
        if part % _PARTS_FOR_A_TEST == 0:
            yield f"test/shop/Part{part}Test.java", _class(f"Part{part}Test", _test("z", 0, f"Part{part}.rate0(0, 1)"))


def _diff(before: str, old: str, new: str) -> str:
    sides = (text.splitlines(keepends=True) for text in (before, before.replace(old, new, 1)))
    return "".join(unified_diff(next(sides), next(sides), f"a/{BUGGY_FILE}", f"b/{BUGGY_FILE}"))


def _patches(size: Size) -> Iterator[tuple[str, str]]:
    """One in five is correct, one fails the test, and three pass it and are wrong."""
    before = _tariff(size.methods)
    for n in range(size.patches):
        kinds = (
            ("correct", f"weight > 19 && weight != {-n}"),
            ("incorrect", f"{_FIX} && weight < {100 + n}"),
            ("incorrect", f"{_FIX} || weight == {-n}"),
            ("incorrect", f"{_FIX} - zone * {n}"),
            ("incorrect", f"{_BUG} + {n}"),
        )
        label, code = kinds[n % len(kinds)]
        yield f"{n}-{label}.diff", _diff(before, _BUG, code)


def _fix(number: int) -> dict[str, str]:
    """At once a labelled patch and a fix."""
    old, new = (("i = 0", "i = 1"), (" && ", " || "), ("total += ", "total = "), ("i < ", "i <= "))[number % 4]
    return {
        "bug": f"Shop{number // 5}",
        "project": f"shop{number % 20}",
        "label": "incorrect" if number % 3 else "correct",
        "diff": _diff(_class("Tariff", _method(number)), old, new),
    }


def _outcome(number: int) -> dict[str, str]:
    return {"project": f"shop{number % 20}", "label": "pass", "prefix": _prefix(number, 3), "method": _method(number)}


def _prefix(number: int, statements: int) -> str:
    return "".join(f"int int{n} = Tariff.rate{number}({n}, {n - 1});\n" for n in range(statements))


def _files(size: Size) -> Iterator[tuple[str, str]]:
    yield from ((f"project/{name}", text) for name, text in _project(size))
    yield from ((f"patches/{name}", text) for name, text in _patches(size))
    yield "harness.py", _HARNESS
    yield "fix.diff", _diff(_tariff(size.methods), _BUG, _FIX)
    yield from ((f"submissions/student{n}.py", f"{_HARNESS}# {n}\n") for n in range(size.submissions))
    for name, record in (("fixes.jsonl", _fix), ("outcomes.jsonl", _outcome)):
        yield name, "".join(json.dumps(record(n)) + "\n" for n in range(size.records))
    yield "test.txt", _prefix(0, size.statements)
    labels = ["bug,id,label\n"]
    for bug in (f"Shop{n}" for n in range(1, size.bugs + 1)):
        yield from ((f"projects/{bug}/{name}", text) for name, text in _project(SIZES["small"]))
        yield f"harnesses/{bug}.py", _HARNESS
        for name, text in _patches(SIZES["small"]):
            yield f"batch/{bug}/{name}", text
            labels.append(f"{bug},{name},{Path(name).stem.partition('-')[2]}\n")
    yield "labels.csv", "".join(labels)


def write_shop(size: Size, folder: Path) -> None:
    for name, text in _files(size):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
