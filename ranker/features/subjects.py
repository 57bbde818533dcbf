"""Features of the two subjects."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from rapidfuzz.distance import LCSseq

from cqa.analysis import Passage
from ranker import wup
from ranker.alignment import RESPELT
from ranker.pair import Pair


def likeness(pairs: Sequence[Pair]) -> dict[str, Any]:
    Passage.embed(side for pair in pairs for side in (pair.ours, pair.theirs))
    cosines = np.array([pair.cosine for pair in pairs])
    return {
        "embedding_cosine": cosines,
        "embedding_closeness": cosines**4,  # near 1, each hundredth counts for more
        "identical": [pair.identical for pair in pairs],
    }


def alignment(pair: Pair) -> dict[str, float]:
    """How much of each side's weight the other has words for."""
    ours, theirs = pair.ours, pair.theirs
    missing = ((1 - pair.covered) * ours.weights).tolist()
    unused = ((1 - pair.used) * theirs.weights).tolist()
    return {
        "word_coverage": float(pair.covered @ ours.shares),
        "missing_weight": math.log1p(max(0, sum(missing))),
        "worst_covered_word": min((pair.covered[at] for at in ours.carrying), default=1),
        "replaced_weight": min(max(missing), max(unused)),  # each lacks a rare word of the other
        "words_in_order": LCSseq.similarity(ours.terms, theirs.terms) / max(1, len(ours.terms)),
    }


def relatedness(pair: Pair) -> dict[str, float]:
    """The weight of the unshared words that WordNet makes all but synonyms of the other side's.

    A middling Wu-Palmer value marks siblings, such as cat and dog, which ask different things.
    """
    ours, theirs = (
        {side.words[at]: side.shares[at] for at in side.carrying if best[at] < RESPELT}
        for side, best in ((pair.ours, pair.covered), (pair.theirs, pair.used))
    )
    close = [(a, b) for a in ours for b in theirs if wup.are_close(a, b)]
    firsts, seconds = ({two[side] for two in close} for side in (0, 1))
    return {
        "wup_of_unshared": sum(ours[a] for a in sorted(firsts))
        + sum(theirs[b] for b in sorted(seconds))
    }
