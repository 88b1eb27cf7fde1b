"""Chooses the patches, and a guise for each, so that no measure of their looks points to the correct one.

Wrong patches are made from the fix, so left alone it would be the smallest, and the centre of all the others. Always
hiding it in the middle would be a clue too. So a place is drawn for it, and it is given that place by every measure.
"""

import random
import re
from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein, Postfix, Prefix
from rapidfuzz.process import cdist

from poracle_py.classroom.authoring.guises import Guise
from poracle_py.learning.ranker.changes import change_of_diff
from poracle_py.learning.ranker.model import load_ranker
from poracle_py.source.syntax import tokens

_STEPS = 4000
_LIKENESS_COST = 0.1
_BRANCHES = ("if", "?", "&", "|")


def choose(
    correct: Sequence[Guise],
    wrong: Sequence[Sequence[Guise]],
    traits: Sequence[Sequence[Hashable]],
    required: int,
    count: int,
    place: int,
    dice: random.Random,
) -> list[tuple[int, Guise]]:
    """`count` patches, the correct one first, each as its index in `wrong` (or -1) and its guise.

    `place` is how many should be smaller, more central or better ranked than the correct one. The first `required`
    wrong patches are all taken. Of the others, those with `traits` in common, such as their witness, are avoided.
    """
    everything = [(owner, guise) for owner, own in enumerate([correct, *wrong], -1) for guise in own]
    own_guises: dict[int, list[int]] = {}
    for index, (owner, _) in enumerate(everything):
        own_guises.setdefault(owner, []).append(index)
    scores = load_ranker().scores([change_of_diff(guise.diff.decode("latin-1")) for _, guise in everything])
    sizes = np.array([(*_sizes(guise), -score) for (_, guise), score in zip(everything, scores, strict=True)])
    distances = _distances([guise for _, guise in everything])

    def cost(chosen: list[int]) -> float:
        measures = np.hstack([sizes[chosen], distances[:, chosen][:, :, chosen].sum(axis=2).T])
        places = (measures[1:] < measures[0]).sum(axis=0) + (measures[1:] == measures[0]).sum(axis=0) / 2
        shared = Counter(trait for index in chosen[1:] for trait in traits[everything[index][0]])
        same_text = len(chosen) - len({everything[index][1].diff for index in chosen})
        likeness = sum((uses - 1) ** 2 for uses in shared.values())
        return float(((places - place) ** 2).sum()) + _LIKENESS_COST * likeness + count**3 * same_text

    owners = [*range(-1, required), *dice.sample(range(required, len(wrong)), count - 1 - required)]
    chosen = [dice.choice(own_guises[owner]) for owner in owners]
    best = cost(chosen)
    for step in range(_STEPS):
        slot = 0 if dice.random() < 0.2 else dice.randrange(1, count)
        owners = [everything[index][0] for index in chosen]
        owner = dice.randrange(len(wrong)) if slot > required else owners[slot]
        trial = chosen.copy()
        trial[owners.index(owner) if owner in owners else slot] = dice.choice(own_guises[owner])
        # Early on, a step for the worse may lead out of a dead end.
        if (found := cost(trial)) <= best + 8 * (1 - step / _STEPS) ** 3 * dice.expovariate(1):
            chosen, best = trial, found
    return [everything[index] for index in chosen]


def _changed(guise: Guise, sign: str) -> list[str]:
    return re.findall(rf"^[{sign}](?![-+]{{2}} )(.*)", guise.diff.decode("latin-1"), re.MULTILINE)


def _sizes(guise: Guise) -> tuple[float, ...]:
    added, removed = _changed(guise, "+"), _changed(guise, "-")
    new, old = (Counter(tokens("\n".join(lines))) for lines in (added, removed))
    return (
        len(guise.diff),
        len(added) + len(removed),
        new.total(),
        (new - old).total() + (old - new).total(),
        sum(new[word] - old[word] for word in _BRANCHES),
        len(re.findall(rb"^[ @].*\n[-+]", guise.diff, re.MULTILINE)),
    )


def _distances(guises: Sequence[Guise]) -> NDArray[np.int32]:
    """Between the diffs' changed lines, and between the patched files."""
    lines = ["".join("".join(_changed(guise, "-+")).split()) for guise in guises]
    changes = [{change.path: change for change in guise.patch.changes} for guise in guises]
    originals = {path: change.before for own in changes for path, change in own.items()}
    between_files = np.zeros((len(guises), len(guises)), dtype=np.int32)
    for path, original in originals.items():
        texts = [(own[path].after if path in own else original) or "" for own in changes]
        start = min(Prefix.similarity(texts[0], text) for text in texts)
        end = min(Postfix.similarity(texts[0][start:], text[start:]) for text in texts)
        between_files += _between(["".join(text[start : len(text) - end].split()) for text in texts])
    return np.stack([_between(lines), between_files])


def _between(texts: list[str]) -> NDArray[np.int32]:
    return cdist(texts, texts, scorer=Levenshtein.distance, score_hint=64, dtype=np.int32)
