"""Features of a candidate among the others."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from cqa.encoder import Floats, unit
from ranker.features.registry import pool_feature
from ranker.pair import Pair

SAME_QUESTION = 0.85
_UNRELATED = 0.25


@lru_cache(maxsize=4)
def _geometry(pairs: tuple[Pair, ...]) -> tuple[Floats, Floats]:
    directions = np.array([pair.theirs.direction for pair in pairs])
    return np.array([pair.cosine for pair in pairs], np.float32), directions @ directions.T


@pool_feature("agreement")
def agreement(pairs: Sequence[Pair]) -> Floats:
    """Likeness to the other candidates that are nearest to the question."""
    cosines, between = _geometry(tuple(pairs))
    votes = np.exp(cosines / 0.05) * (1 - np.eye(len(pairs))) + 1e-30
    return (between * votes).sum(axis=1) / votes.sum(axis=1)  # type: ignore[no-any-return]


@pool_feature("agreement")
def cosine_beyond_topic(pairs: Sequence[Pair]) -> Floats:
    """The cosine once most of what all the candidates share is taken out."""
    theirs = np.array([pair.theirs.direction for pair in pairs])
    ours, topic = np.array([pair.ours.direction for pair in pairs]), 0.7 * theirs.mean(axis=0)
    return (unit(ours - topic) * unit(theirs - topic)).sum(axis=1)  # type: ignore[no-any-return]


def _rival_cosines(pairs: Sequence[Pair], count: int) -> Floats:
    """For each candidate, the best cosines of those that ask something else; copies are not."""
    cosines, between = _geometry(tuple(pairs))
    rivals = np.where((between < SAME_QUESTION) & ~np.eye(len(pairs), dtype=bool), cosines, 0)
    padded = np.hstack([rivals, np.zeros((len(pairs), count), np.float32)])
    return np.maximum(-np.sort(-padded, axis=1)[:, :count], _UNRELATED)  # type: ignore[no-any-return]


@pool_feature("neighbourhood")
def best_rival(pairs: Sequence[Pair]) -> Floats:
    return _rival_cosines(pairs, 1)[:, 0]


@pool_feature("neighbourhood")
def crowding(pairs: Sequence[Pair]) -> Floats:
    """How near the archive's other questions come: in a crowd, a high cosine is nothing unusual."""
    return _rival_cosines(pairs, 5).mean(axis=1)  # type: ignore[no-any-return]


@pool_feature("neighbourhood")
def copies(pairs: Sequence[Pair]) -> Floats:
    return np.log((_geometry(tuple(pairs))[1] >= SAME_QUESTION).sum(axis=1).clip(1))  # type: ignore[no-any-return]
