"""Features of content and answers. Each is zero where its field is absent."""

from collections.abc import Callable, Sequence
from functools import wraps

import numpy as np

from cqa.analysis import cosine
from ranker.features.registry import feature, pool_feature
from ranker.pair import Pair, soft_coverage


def _with_content(function: Callable[[Pair], float]) -> Callable[[Pair], float]:
    @wraps(function)
    def guarded(pair: Pair) -> float:
        return function(pair) if pair.question.question.content else 0

    return guarded


@feature("content")
@_with_content
def post_embedding_cosine(pair: Pair) -> float:
    return float(pair.question.post.direction @ pair.theirs.direction)


@feature("content")
@_with_content
def subject_cosine_with_content(pair: Pair) -> float:
    """Lets the model trust subjects less when there is more to go on."""
    return pair.cosine


@feature("content")
@_with_content
def post_bag_cosine(pair: Pair) -> float:
    return float(pair.question.post.bag @ pair.candidate.post.bag)


@feature("content")
@_with_content
def post_overlap(pair: Pair) -> float:
    return cosine(pair.question.post.tf_idf, pair.candidate.post.tf_idf)


@feature("content")
@_with_content
def post_coverage(pair: Pair) -> float:
    return sum(soft_coverage(pair.question.post, pair.candidate.post)) / 2


@feature("content")
@_with_content
def subjects_in_posts(pair: Pair) -> float:
    ours, theirs = pair.question, pair.candidate
    return soft_coverage(ours.gist, theirs.post)[0] + soft_coverage(theirs.gist, ours.post)[0]


@feature("content")
def found_in_context(pair: Pair) -> float:
    """The weight of our words that only their content or first answer has."""
    if not pair.candidate.context.strip():
        return 0
    present = pair.candidate.context_terms
    found = np.array([stem in present for stem in pair.ours.stems])
    return float((found * (1 - pair.covered)) @ pair.ours.shares)


@pool_feature("answers")
def answers_on_topic(pairs: Sequence[Pair]) -> list[float]:
    """Against the pool's mean, so that a candidate with no answers neither gains nor loses."""
    if not pairs[0].question.question.content:
        return [0] * len(pairs)
    cosines = {
        pair: float(pair.question.post.bag @ pair.candidate.answers.bag)
        for pair in pairs
        if pair.candidate.answer_texts
    }
    mean = sum(cosines.values()) / max(1, len(cosines))
    return [cosines.get(pair, mean) - mean for pair in pairs]
