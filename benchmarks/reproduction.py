"""How many real bugs of projects that it never saw the seeder reproduces, token for token."""

import random
import re
import time
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from benchmarks.commands import existing
from benchmarks.tables import table
from poracle_py.seeding import SeededBug, seed_bugs
from poracle_py.seeding.binding import BINDINGS_PER_MATCH, Scope
from poracle_py.seeding.lexing import lex
from poracle_py.seeding.matching import matcher_for
from poracle_py.seeding.model import SeederModel, load_model
from poracle_py.seeding.patterns import Change, Pattern, changes_of, margins
from poracle_py.seeding.records import Fix, read_fixes
from poracle_py.seeding.rendering import render
from poracle_py.seeding.target import Target
from poracle_py.seeding.training import train_model

_BUDGETS = (1, 10, 30, 100)


@dataclass(frozen=True)
class Site:
    """The line of a real fix, in its hunk, which is all of the file that the records have."""

    text: str
    line: int
    buggy: list[str]
    unbound: bool


def split(fixes: Sequence[Fix], seed: int) -> tuple[list[Fix], list[Fix]]:
    projects = sorted({fix.project for fix in fixes})
    held_out = set(random.Random(seed).sample(projects, len(projects) // 5))
    return [fix for fix in fixes if fix.project not in held_out], [fix for fix in fixes if fix.project in held_out]


def site_of(change: Change, pattern: Pattern, names: Sequence[str], model: SeederModel) -> Site | None:
    """None if a name that the bug needs is not in scope."""
    pieces, done = [], 0
    for token in change.fixed:
        pieces += [re.sub(r"\S", " ", change.fixed_text[done : token.start]), token.text]
        done = token.end
    target, buggy = Target("".join(pieces)), [token.text for token in change.buggy]
    index = margins([token.text for token in change.fixed], buggy)[0]
    scope = Scope(target, change.fixed, model)
    needed = zip(pattern.unbound, names[pattern.bound :], strict=True)
    if any(name not in scope.names(kind, index) for kind, name in needed):
        return None
    return Site(target.source, target.line_of(change.fixed[index].start), buggy, bool(pattern.unbound))


def with_meaning(site: Site, model: SeederModel) -> Iterator[SeededBug]:
    return seed_bugs(site.text, lines=[site.line], seed=None, model=model)


def without_meaning(site: Site, model: SeederModel) -> Iterator[SeededBug]:
    """Every pattern whose tokens fit, the commonest first, with as many bindings drawn at random from the scope."""
    target, tokens, chance = Target(site.text, [site.line]), lex(site.text), random.Random(site.text)
    scope, edits = Scope(target, tokens, model), []
    for match in matcher_for(model).by_syntax(target, tokens):
        pools = [
            [name for name in scope.names(kind, match.changed) if name not in match.names]
            for kind in match.pattern.unbound
        ]
        bindings = [match.names]
        for pool in pools:
            drawn = chance.sample(pool, min(len(pool), BINDINGS_PER_MATCH))
            longer = [(*bound, name) for bound in bindings for name in drawn]
            bindings = chance.sample(longer, min(len(longer), BINDINGS_PER_MATCH))
        weight = len(model.examples[match.pattern]) / max(len(bindings), 1)
        edits += [(-weight, (*render(match, names, tokens, site.text), "")) for names in bindings]
    return target.bugs(edit for _, edit in sorted(edits, key=lambda pair: pair[0]))


def place_of_real_bug(site: Site, bugs: Sequence[SeededBug]) -> float:
    squeezed = "".join("".join(site.buggy).split())
    for place, bug in enumerate(bugs, 1):
        if "".join(bug.text.split()) == squeezed and [token.text for token in lex(bug.text)] == site.buggy:
            return place
    return float("inf")


def held_out_sites(fixes: Sequence[Fix], model: SeederModel) -> list[Site]:
    distinct = {}
    one_line = [fix for fix in fixes if fix.one_line]
    for fix in one_line:
        for change in changes_of(fix):
            if found := change.abstract():
                distinct[fix.project, found[0], *found[1]] = change, *found
    known = [found for found in distinct.values() if found[1] in model.examples]
    sites = [site for found in known if (site := site_of(*found, model))]
    print(
        f"{len(one_line):,} one-line fixes of {len({fix.project for fix in fixes})} held-out projects: "
        f"{len(distinct):,} distinct ones have a pattern, {len(known):,} a known pattern, {len(sites):,} also their "
        f"names in scope, and {sum(site.unbound for site in sites):,} of those need a name to be bound.\n"
    )
    return sites


def main() -> None:
    parser = ArgumentParser("python -m benchmarks.reproduction", description=__doc__)
    parser.add_argument("fixes", type=existing, help="records of fixes")
    parser.add_argument("--model", type=Path, required=True, help="where the model for this split is kept")
    parser.add_argument("--split", type=int, default=1, help="seeds the choice of projects")
    arguments = parser.parse_args()
    training, held_out = split(read_fixes([arguments.fixes]), arguments.split)
    if not arguments.model.exists():
        train_model(training).save(arguments.model)
    model = load_model(arguments.model)
    sites, rows = held_out_sites(held_out, model), []
    for name, seeder in (("With semantic matching", with_meaning), ("Without", without_meaning)):
        places, counts, seconds = [], [], 0.0
        for site in sites:
            started = time.process_time()
            bugs = list(seeder(site, model))
            seconds += time.process_time() - started
            places.append(place_of_real_bug(site, bugs))
            counts.append(len(bugs))
        found = [place <= count for place, count in zip(places, counts, strict=True)]
        bound = mean(hit for hit, site in zip(found, sites, strict=True) if site.unbound)
        firsts = (f"{mean(place <= budget for place in places):.1%}" for budget in _BUDGETS)
        sizes = f"{median(counts):.0f} / {mean(counts):.0f}", f"{1000 * seconds / sum(counts):.2f}"
        rows.append([name, f"{sum(found):,} ({mean(found):.1%})", f"{bound:.1%}", *firsts, *sizes])
    head = ["", "Reproduced", "Needing a name", *(f"First {budget}" for budget in _BUDGETS)]
    print(table([*head, "Candidates, median / mean", "CPU ms each"], rows))


if __name__ == "__main__":
    main()
