import zlib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cqa.analysis import Analyser, Passage
from ranker.features.spelling import grams_in

ANALYSER = Analyser(embeddings=False)


def buckets(word):
    spaced = f" {word} ".encode()
    grams = (spaced[at : at + size] for size in (3, 4, 5) for at in range(len(spaced) - size + 1))
    return {zlib.crc32(gram) % 2048 for gram in grams}


@given(st.lists(st.text("abcé19 .+?球", max_size=30), min_size=1, max_size=4))
def test_each_words_grams_fall_in_the_buckets_that_the_models_were_fitted_to(texts):
    passages = [Passage(ANALYSER, text) for text in texts]
    for passage, row in zip(passages, grams_in(passages), strict=True):
        assert set(np.flatnonzero(row)) == set().union(*map(buckets, passage.words))
