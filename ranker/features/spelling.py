"""TF-IDF vectors of character 3- to 5-grams, which forgive slips."""

import zlib
from collections.abc import Sequence

import numpy as np

from cqa.analysis import Passage
from cqa.models.encoder import Floats, unit

_BUCKETS = 2048
_SHORTEST, _LONGEST = 3, 5
_GAP = ord(" ")


def _crc(data: bytes) -> int:
    return zlib.crc32(data) % _BUCKETS


# A gram's bucket is its CRC. That is linear, so each byte's part can be tabled by its place.
_FROM_THE_END = np.array(
    [
        [_crc(bytes([byte, *[0] * after])) ^ _crc(bytes(after + 1)) for byte in range(256)]
        for after in range(_LONGEST)
    ]
)


def grams_in(passages: Sequence[Passage]) -> Floats:
    """For each passage, a 1 in the bucket of each gram of each word with a space either side."""
    texts = [f" {' '.join(passage.words)} " for passage in passages]
    letters = np.frombuffer("".join([" " * _LONGEST, *texts]).encode(), np.uint8)
    rows = np.arange(len(texts)).repeat(list(map(len, texts))) * _BUCKETS
    present = np.zeros((len(texts), _BUCKETS), np.float32)
    crcs, in_a_word = np.zeros(len(rows), np.intp), np.ones(len(rows), bool)
    for after, parts in enumerate(_FROM_THE_END):  # every gram grows leftwards at once
        first = letters[_LONGEST - after : len(letters) - after]
        crcs ^= parts.take(first)
        if after + 1 >= _SHORTEST:
            present.put((rows + (crcs ^ _crc(bytes(after + 1))))[in_a_word], 1)
        if after:
            in_a_word &= first != _GAP
    return present


def spellings(past: Sequence[Passage], asked: Sequence[Passage]) -> tuple[Floats, Floats]:
    """Rare means rare among `past`."""
    present = grams_in([*past, *asked])
    counts = present[: len(past)].sum(axis=0)
    vectors = unit(present * (1 + np.log((2 + len(past)) / (2 + counts))))
    return vectors[: len(past)], vectors[len(past) :]
