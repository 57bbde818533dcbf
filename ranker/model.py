"""Trained models: plain numbers in JSON."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from cqa.errors import AskedBeforeError

FORMAT = 1
DATA = Path(__file__).with_name("data")

Values = NDArray[np.float64]


class Linear(msgspec.Struct):
    weights: dict[str, float]
    bias: float = 0.0

    def __call__(self, columns: Mapping[str, Any]) -> Values:
        terms = [np.multiply(columns[name], weight) for name, weight in self.weights.items()]
        total: Values = np.sum(terms, axis=0) + self.bias
        return total


class Ranker(msgspec.Struct):
    """The SVM orders candidates. The calibration, fitted apart, says whether one will do."""

    svm: Linear
    calibration: Linear
    thresholds: list[tuple[float, float]]  # a precision, and the probability that reached it
    trained_on: str
    format: int = FORMAT

    def threshold(self, precision: float) -> float:
        return float(np.interp(precision, *zip(*self.thresholds, strict=True)))


class _Stamp(msgspec.Struct):
    format: int


@lru_cache(maxsize=8)
def load(stored: bytes) -> Ranker:
    if (found := msgspec.json.decode(stored, type=_Stamp).format) != FORMAT:
        raise AskedBeforeError(
            f"The archive's model has format {found}, and this askedbefore reads format {FORMAT}. "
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
