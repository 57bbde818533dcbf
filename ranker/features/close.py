"""Features that cost milliseconds, and so are taken only for the leading candidates."""

from collections.abc import Sequence

from cqa import cross_encoder
from cqa.analysis import Passage
from cqa.cross_encoder import Reading
from ranker.features.registry import pool_feature
from ranker.pair import Pair


def readings(pairs: Sequence[Pair]) -> list[Reading]:
    unread = list(dict.fromkeys(pair.wordings for pair in pairs if pair.reading is None))
    found = dict(zip(unread, cross_encoder.read(unread), strict=True)) if unread else {}
    for pair in pairs:
        pair.reading = pair.reading or found[pair.wordings]
    return [pair.reading for pair in pairs if pair.reading]


@pool_feature("reading")
def reads_as_the_same(pairs: Sequence[Pair]) -> list[float]:
    return [reading.same for reading in readings(pairs)]


@pool_feature("reading")
def reads_as_relevant(pairs: Sequence[Pair]) -> list[float]:
    return [reading.relevant for reading in readings(pairs)]


@pool_feature("whole posts")
def reading_with_content(pairs: Sequence[Pair]) -> list[float]:
    """Only subjects are read, so the model may trust that less when there is more to go on."""
    return [sum(reading) * bool(pairs[0].question.question.content) for reading in readings(pairs)]


@pool_feature("whole posts")
def whole_post_cosine(pairs: Sequence[Pair]) -> list[float]:
    if not pairs[0].question.question.content:
        return [0] * len(pairs)
    ours, theirs = pairs[0].question.post, [pair.candidate.post for pair in pairs]
    Passage.embed([ours, *theirs])
    return [float(ours.direction @ post.direction) for post in theirs]
