"""Trained models: plain numbers in JSON."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from cqa.errors import AskedBeforeError

FORMAT = 2  # format 1 is the same, without `second`
DATA = Path(__file__).with_name("data")
_SPARSE_TO_CROWDED = (0.5, 0.65)  # the mean cosine of the four nearest other questions
_CEILING_WHEN_ALONE = (0.5, 0.8)

Values = NDArray[np.float64]


class Linear(msgspec.Struct):
    weights: dict[str, float]
    bias: float = 0.0

    def __call__(self, columns: Mapping[str, Any]) -> Values:
        terms = [np.multiply(columns[name], weight) for name, weight in self.weights.items()]
        total: Values = np.sum(terms, axis=0) + self.bias
        return total


class Calibration(msgspec.Struct):
    log_odds: Linear
    threshold: float  # the least probability that answers


class Ranker(msgspec.Struct):
    """The SVM orders candidates. Calibrations, fitted apart, say whether one will do.

    Among near misses every word counts, while a match that stands alone may be a free rewording.
    So there is one calibration for each, blended by how crowded the neighbourhood is.
    """

    svm: Linear
    crowded: Calibration
    sparse: Calibration | None
    trained_on: str
    format: int = FORMAT
    second: "Ranker | None" = None  # for the leaders, once the cross-encoder has read them

    @property
    def features(self) -> set[str]:
        parts = [self.svm, self.crowded.log_odds, (self.sparse or self.crowded).log_odds]
        return {name for part in parts for name in part.weights}

    def calibrated(self, columns: Mapping[str, Values]) -> tuple[Values, Values]:
        """Each candidate's probability, and the least that it needs to answer."""
        sparse = self.sparse or self.crowded
        odds = self.crowded.log_odds(columns)
        share = crowdedness(columns) if self.sparse else np.ones_like(odds)
        blend = logistic(share * odds + (1 - share) * sparse.log_odds(columns))
        # Standing alone makes a match likely. Only its words can make it near certain.
        ceiling = np.maximum(logistic(odds), np.interp(blend, (0, 1), _CEILING_WHEN_ALONE))
        threshold = share * self.crowded.threshold + (1 - share) * sparse.threshold
        return np.minimum(blend, ceiling), threshold


def crowdedness(columns: Mapping[str, Values]) -> Values:
    share: Values = np.interp(columns["crowding"], _SPARSE_TO_CROWDED, (0, 1))
    return share


class _Stamp(msgspec.Struct):
    format: int


@lru_cache(maxsize=8)
def load(stored: bytes) -> Ranker:
    if (found := msgspec.json.decode(stored, type=_Stamp).format) > FORMAT:
        raise AskedBeforeError(
            f"The archive's model has format {found}, and this askedbefore reads up to {FORMAT}. "
            "Upgrade askedbefore, or drop the model with `askedbefore train --reset`."
        )
    return msgspec.json.decode(stored, type=Ranker)


def dump(model: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(model), indent=1) + b"\n"


@cache
def shipped(name: str) -> Ranker:
    return load((DATA / f"{name}.json").read_bytes())


def logistic(values: Values) -> Values:
    return 1 / (1 + np.exp(-np.clip(values, -30, 30)))
