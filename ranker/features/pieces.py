"""Features of word pieces in context, whose signs are stored with each thread."""

from collections.abc import Sequence

import numpy as np

from cqa.analysis import Passage
from cqa.models.encoder import Floats
from ranker.pair import Pair


def coverage(pairs: Sequence[Pair]) -> dict[str, Floats]:
    """How each candidate covers the question's word pieces, against how the others do."""
    stacked, their_words, _, starts = Passage.joined_pieces([pair.theirs for pair in pairs])
    by_wording = {}
    for wording in {pair.ours for pair in pairs}:
        vectors, _, weights, _ = wording.pieces
        like = stacked @ vectors.T
        covered = np.maximum.reduceat(like, starts)
        spread = covered.std(axis=0)
        standard = (covered - covered.mean(axis=0)) / (spread + 0.05)
        disputed = (spread + 1e-4) * weights
        by_wording[wording] = {
            "carrying_piece_coverage": covered @ weights,
            "close_piece_coverage": covered**3 @ weights,
            "opening_piece_covered": covered[:, 0],
            "piece_use": np.add.reduceat(like.max(axis=1) * their_words, starts),
            "coverage_above_the_others": standard @ weights,
            "coverage_of_disputed_pieces": covered @ disputed / disputed.sum(),
            "shortfall_from_the_best": (covered - covered.max(axis=0)) ** 2 @ weights,
        }
    if len(by_wording) == 1:
        return by_wording[pairs[0].ours]
    return {
        name: np.array([by_wording[pair.ours][name][at] for at, pair in enumerate(pairs)])
        for name in by_wording[pairs[0].ours]
    }
