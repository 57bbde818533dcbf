"""The rows whose sign bits differ least from a question's."""

import numpy as np
from numpy.typing import NDArray

from cqa.models.inference import side_by_side

Bits = NDArray[np.uint8]
Rows = NDArray[np.intp]

SKETCH_BYTES = 16  # the start of a row's signs
_PART = 400_000
_KEPT_BY_SKETCH = 32_000


def nearest(query: Bits, signs: Bits, count: int) -> Rows:
    if len(signs) <= count:
        return np.arange(len(signs))
    import faiss

    # One query gains nothing from OpenMP, whose idle threads spin against the encoder's.
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    _, rows = faiss.knn_hamming(query[None, : signs.shape[1]], signs, count, variant="mc")
    faiss.omp_set_num_threads(threads)
    return rows[0]


def nearest_by_sketch(query: Bits, signs: Bits, sketches: Bits, count: int) -> Rows:
    """Only the rows with the nearest sketches, and any that have none, are compared in full."""
    if len(signs) <= _PART:
        return nearest(query, signs, count)
    starts = range(0, len(signs), _PART)
    kept = max(count, _KEPT_BY_SKETCH // len(starts))

    def scan(start: int) -> tuple[Rows, Bits]:
        whole, sketched = signs[start : start + _PART], sketches[start : start + _PART]
        rows = nearest(query, sketched if len(sketched) == len(whole) else whole, kept)
        return start + rows, whole.take(rows, axis=0)

    rows, their_signs = map(np.concatenate, zip(*side_by_side(scan, starts), strict=True))
    return rows[nearest(query, their_signs, count)]
