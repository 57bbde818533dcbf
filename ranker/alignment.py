"""How alike each word of one text is to each word of another."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from cqa import text
from cqa.analysis import Passage
from cqa.models.encoder import Floats
from cqa.text import vocabulary, wordnet

RESPELT = 0.9375  # exact in float32
_LEAST_SPELLING_LIKENESS = 0.75
_LEAST_SHORTENED_LIKENESS = 0.45


def word_likeness(ours: Passage, theirs: Passage) -> Floats:
    """The cosine of word vectors; 1 for the same stem, and near 1 for a slip or a split word."""
    likeness = ours.vectors @ theirs.vectors.T
    _match_spellings(likeness, ours, theirs)
    _match_spellings(likeness.T, theirs, ours)
    return likeness


def _match_spellings(likeness: Floats, ours: Passage, theirs: Passage) -> None:
    places = {stem: at for at, stem in enumerate(theirs.stems)}
    joined = {a + b: at for at, (a, b) in enumerate(pairwise(theirs.words))}
    for at, (word, stem) in enumerate(zip(ours.words, ours.stems, strict=True)):
        if stem in places:
            likeness[at, places[stem]] = 1
        elif word in joined:
            likeness[at, joined[word] : joined[word] + 2] = 1
        elif len(stem) > 2 and word not in text.STOP_WORDS and word.isalpha():
            for place in _respellings(word, stem, theirs, likeness[at]):
                likeness[at, place] = max(RESPELT, likeness[at, place])


def _respellings(word: str, stem: str, theirs: Passage, likeness: Floats) -> Iterator[int]:
    """Where their words spell ours out ("docs", "documents") or spell it rightly."""
    for place, other in enumerate(theirs.words):
        longer = other.startswith(stem) and wordnet.is_common(other)
        if longer and (likeness[place] > _LEAST_SHORTENED_LIKENESS or not wordnet.bases(word)):
            yield place
    if not vocabulary.has_vector(word):
        for spelling, others in ((word, theirs.words), (stem, theirs.stems)):
            scorer, least = OSA.normalized_similarity, _LEAST_SPELLING_LIKENESS
            if near := process.extractOne(spelling, others, scorer=scorer, score_cutoff=least):
                yield near[2]


def soft_coverage(ours: Passage, theirs: Passage) -> float:
    """How much of our weight they have words for."""
    best, shared = (ours.vectors @ theirs.vectors.T).max(axis=1), set(theirs.stems)
    return float(np.maximum(best, [stem in shared for stem in ours.stems]) @ ours.shares)
