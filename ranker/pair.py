"""A question beside one candidate, in the candidate's wording, with their words aligned."""

from functools import cached_property
from itertools import pairwise

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from cqa import text, vocabulary
from cqa.analysis import Analysed, Passage
from cqa.encoder import Floats
from cqa.sharing import shared_names

_LEAST_SPELLING_LIKENESS = 0.75


class Pair:
    def __init__(self, question: Analysed, candidate: Analysed, *, reword: bool = True) -> None:
        self.question, self.candidate = question, candidate
        self.shared = shared_names(question, candidate)
        changes = [
            (s.ours.first, s.ours.last, s.theirs.typed)
            for s in self.shared
            if reword and text.words(s.ours.typed) != text.words(s.theirs.typed)
        ]
        self.ours, self.theirs = question.reworded(changes), candidate.gist
        self.values: dict[str, float] = {}
        self.conflicts: dict[str, str] | None = None

    @cached_property
    def likeness(self) -> Floats:
        """Of each of our words to each of theirs."""
        return word_likeness(self.ours, self.theirs)

    @cached_property
    def covered(self) -> Floats:
        """For each of our words, its best match."""
        return self.likeness.max(axis=1)

    @cached_property
    def used(self) -> Floats:
        """For each of their words, its best match."""
        return self.likeness.max(axis=0)

    @cached_property
    def cosine(self) -> float:
        return float(self.ours.direction @ self.theirs.direction)

    @cached_property
    def piece_likeness(self) -> Floats:
        return self.ours.pieces.vectors @ self.theirs.pieces.vectors.T

    @cached_property
    def pieces_covered(self) -> Floats:
        return self.piece_likeness.max(axis=1)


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
        elif word.isalpha() and not vocabulary.has_vector(word):
            for spelling, others in ((word, theirs.words), (stem, theirs.stems)):
                near = process.extractOne(
                    spelling,
                    others,
                    scorer=OSA.normalized_similarity,
                    score_cutoff=_LEAST_SPELLING_LIKENESS,
                )
                if near:
                    likeness[at, near[2]] = max(near[1], 0.9)


def soft_coverage(ours: Passage, theirs: Passage) -> tuple[float, float]:
    """How much of each passage's weight the other has words for."""
    likeness = ours.vectors @ theirs.vectors.T
    shared = set(ours.stems) & set(theirs.stems)
    sides = ((ours, likeness.max(axis=1)), (theirs, likeness.max(axis=0)))
    first, second = (
        float(np.maximum(best, [stem in shared for stem in side.stems]) @ side.shares)
        for side, best in sides
    )
    return first, second
