"""Every feature, by name. A model lists the ones that it uses, and only those are computed."""

from collections.abc import Iterable, Sequence

import numpy as np

from ranker.features import close, papers, pool, posts, subjects
from ranker.features.registry import FEATURES
from ranker.model import Values
from ranker.pair import Pair

__all__ = ["CLOSE", "FEATURES", "GROUPS", "close", "columns", "in_groups"]
__all__ += ["papers", "pool", "posts", "subjects"]

_ANY_ARCHIVE = ["alignment", "order", "wup", "entities", "conflicts", "agreement", "neighbourhood"]
_ANY_ARCHIVE += ["content", "answers"]
GROUPS = {
    "default": ["embedding", "pieces", "contrast", *_ANY_ARCHIVE],
    # With no encoder, the "embedding" features read the bag of word vectors.
    "lexical": ["embedding", "tf-idf", "bm25", *_ANY_ARCHIVE],
    "paper": ["part of speech", "tf-idf", "surface", "topics", "paper wup", "paper answer"],
}
CLOSE = ["reading", "whole posts"]


def in_groups(groups: Iterable[str]) -> list[str]:
    return [name for group in groups for name in FEATURES if FEATURES[name].group == group]


def columns(pairs: Sequence[Pair], names: Iterable[str]) -> dict[str, Values]:
    """For each feature, its value for each candidate."""
    return {name: np.asarray(FEATURES[name].column(pairs), np.float64) for name in names}
