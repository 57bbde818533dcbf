"""What is known of single words: how rare each is, and a vector for its meaning."""

import math
from functools import cache

import msgspec
import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from cqa import text
from cqa.memo import memo
from cqa.models.encoder import Floats, unit
from cqa.text import wordnet

WORD_COUNTS = wordnet.DATA / "word-counts.json"
EVERYDAY_WORDS = wordnet.DATA / "everyday-words.txt"
WORD_VECTORS = wordnet.DATA / "word-vectors.npz"
_PREFIXES = ("un", "re", "de")


class WordCounts(msgspec.Struct):
    """In how many of `documents` texts each stem occurs."""

    documents: int = 0
    counts: dict[str, int] = {}


@cache
def shipped_counts() -> WordCounts:
    return msgspec.json.decode(WORD_COUNTS.read_bytes(), type=WordCounts)


def idf(stem: str, archive: WordCounts) -> float:
    """Rarity among the shipped texts and the archive's together, so a small archive has a prior.

    A large archive counts as no more texts than were shipped: the models know that scale.
    """
    shipped = shipped_counts()
    scale = min(1, shipped.documents / (archive.documents + 1))
    texts = shipped.documents + scale * archive.documents
    return math.log(texts / (1 + shipped.counts.get(stem, 0) + scale * archive.counts.get(stem, 0)))


@cache
def _vectors() -> tuple[dict[str, int], Floats]:
    with np.load(WORD_VECTORS) as table:
        words = table["words"].tobytes().decode().split("\n")
        vectors = table["vectors"]
    unknown = np.zeros((1, vectors.shape[1]), np.float32)
    return {word: row for row, word in enumerate(words)}, unit(np.vstack([vectors, unknown]))


@memo
def _row(word: str) -> int:
    rows = _vectors()[0]
    if word in rows:
        return rows[word]
    return next((rows[base] for _, base, _ in wordnet.bases(word) if base in rows), -1)


def has_vector(word: str) -> bool:
    return _row(word) >= 0


def word_vectors(words: list[str]) -> Floats:
    """A unit vector a word, or zeros for an unknown one."""
    return _vectors()[1].take(list(map(_row, words)), axis=0)


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(EVERYDAY_WORDS.read_text(encoding="utf-8").split())


@cache
def _words_from(letter: str) -> list[str]:
    return [word for word in _vectors()[0] if word[0] == letter]


def is_everyday(word: str) -> bool:
    """For a word that WordNet lacks: chat ("gonna"), a new word ("app"), or a typing slip."""
    if word in _everyday_words():
        return True
    if len(word) < 4 or has_vector(word) or not word.isalpha():
        return False
    if word.startswith(_PREFIXES) and wordnet.is_common(word[2:]):
        return True
    slips = 1 + (len(word) > 8)
    near = process.extract(word, _words_from(word[0]), scorer=OSA.distance, score_cutoff=slips)
    return any(
        other in text.STOP_WORDS or (len(word) > 4 and wordnet.is_common(other))
        for other, _, _ in near
    )
