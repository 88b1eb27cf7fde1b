"""Drives a search where atheris has no wheel."""

from random import Random
from typing import NoReturn

from poracle_py.fuzzing.engines import Target
from poracle_py.jvm.bridge import bridge_class


def drive(target: Target, seed: int) -> NoReturn:
    random, harvest, corpus = Random(seed).random, bridge_class("runtime.Novelty").harvest, [b""]
    while True:
        # Later inputs got further, so they are picked more often.
        data = target.propose(corpus[int(random() ** 0.33 * len(corpus)) % len(corpus)])
        target.execute(data)
        if harvest():
            corpus.append(data)
