"""Features of whole posts, for a question that has content."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from cqa.analysis import Passage, cosine
from ranker.alignment import soft_coverage
from ranker.pair import Pair

_ONE_TOPIC_TO_ONE_POST = (0.8, 0.95)  # TF-IDF cosines; two pasted error logs reach 0.8


def content(pairs: Sequence[Pair]) -> dict[str, Any]:
    question = pairs[0].question
    if not question.question.content:
        return {}
    post, posts = question.post, [pair.candidate.post for pair in pairs]
    overlap = np.array([cosine(post.tf_idf, other.tf_idf) for other in posts])
    return {
        "has_content": [1] * len(pairs),
        # Lets the model trust subjects less when there is more to go on.
        "subject_cosine_with_content": [pair.cosine for pair in pairs],
        "post_embedding_cosine": [post.direction @ pair.theirs.direction for pair in pairs],
        "post_bag_cosine": [post.bag @ other.bag for other in posts],
        "post_overlap": overlap,
        "same_post": np.interp(overlap, _ONE_TOPIC_TO_ONE_POST, (0, 1)),
        "post_coverage": [(soft_coverage(post, p) + soft_coverage(p, post)) / 2 for p in posts],
    }


def whole_posts(pairs: Sequence[Pair]) -> dict[str, Any]:
    """This runs the encoder on each post, so it is kept for the leaders."""
    if not pairs[0].question.question.content:
        return {}
    directions = Passage.directions([pairs[0].question.post, *(p.candidate.post for p in pairs)])
    return {"whole_post_cosine": directions[1:] @ directions[0]}
