"""Features of the two subjects."""

import math
from functools import partial

from rapidfuzz.distance import LCSseq

from ranker import conflicts, wup
from ranker.features.registry import feature, register
from ranker.pair import Pair

_MATCHED = 0.7


@feature("embedding")
def embedding_cosine(pair: Pair) -> float:
    return pair.cosine


@feature("embedding")
def embedding_closeness(pair: Pair) -> float:
    """Near 1, each hundredth of cosine counts for more."""
    return pair.cosine**4


@feature("pieces")
def piece_coverage(pair: Pair) -> float:
    """Unweighted, so that the small words of the asking count."""
    return float(pair.pieces_covered @ pair.ours.pieces.words)


@feature("pieces")
def carrying_piece_coverage(pair: Pair) -> float:
    return float(pair.pieces_covered @ pair.ours.pieces.carrying)


@feature("pieces")
def close_piece_coverage(pair: Pair) -> float:
    return float(pair.pieces_covered**3 @ pair.ours.pieces.carrying)


@feature("pieces")
def opening_piece_covered(pair: Pair) -> float:
    return float(pair.pieces_covered[0])


@feature("pieces")
def piece_use(pair: Pair) -> float:
    return float(pair.piece_likeness.max(axis=0) @ pair.theirs.pieces.words)


@feature("alignment")
def word_coverage(pair: Pair) -> float:
    return float(pair.covered @ pair.ours.shares)


@feature("alignment")
def word_use(pair: Pair) -> float:
    return float(pair.used @ pair.theirs.shares)


@feature("alignment")
def missing_weight(pair: Pair) -> float:
    return math.log1p(max(0, float((1 - pair.covered) @ pair.ours.weights)))


@feature("alignment")
def worst_covered_word(pair: Pair) -> float:
    return min((pair.covered[at] for at in pair.ours.carrying), default=1)


@feature("alignment")
def replaced_weight(pair: Pair) -> float:
    """High when each side has a rare word that the other lacks."""
    missing = ((1 - pair.covered) * pair.ours.weights).max()
    return float(min(missing, ((1 - pair.used) * pair.theirs.weights).max()))


@feature("alignment")
def first_word_covered(pair: Pair) -> float:
    return float(pair.covered[pair.ours.carrying[0]]) if pair.ours.carrying else 1


@feature("order")
def words_in_order(pair: Pair) -> float:
    return LCSseq.similarity(pair.ours.terms, pair.theirs.terms) / max(1, len(pair.ours.terms))


@feature("order")
def words_in_between(pair: Pair) -> float:
    """The candidate's own words that break up the matched ones."""
    used = pair.used.tolist()
    marks = "".join("=" if used[at] > _MATCHED else "x" for at in pair.theirs.carrying)
    return math.log1p(marks.strip("x").count("x"))


@feature("wup")
def wup_of_terms(pair: Pair) -> float:
    """Without stop words, which WordNet takes for other things: "in" for an inch."""
    ours, theirs = ([side.words[at] for at in side.carrying] for side in (pair.ours, pair.theirs))
    return wup.sentence_relatedness(ours, theirs)


@feature("entities")
def shares_a_name(pair: Pair) -> bool:
    return bool(pair.shared)


def _has_conflict(rule: str, pair: Pair) -> bool:
    return rule in conflicts.conflicts_of(pair)


for _rule in conflicts.RULES:
    register(_rule.__name__, "conflicts", partial(_has_conflict, _rule.__name__))
