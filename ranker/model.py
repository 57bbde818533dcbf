"""Trained models: plain numbers in JSON."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

FORMAT = 3
DATA = Path(__file__).with_name("data")

Values = NDArray[np.float64]
Columns = Mapping[str, Values]  # for each feature, its value for each candidate


class Linear(msgspec.Struct, frozen=True, omit_defaults=True):
    weights: dict[str, float]
    bias: float = 0.0
    usual: dict[str, float] = {}  # stands in for a feature whose stage was left out

    def parts(self, columns: Columns) -> dict[str, Any]:
        return {
            name: weight * columns.get(name, self.usual.get(name, 0.0))
            for name, weight in self.weights.items()
        }

    def __call__(self, columns: Columns) -> Values:
        rows = len(next(iter(columns.values())))
        total: Values = sum(self.parts(columns).values(), np.full(rows, self.bias))
        return total


class Ranker(msgspec.Struct, frozen=True, kw_only=True):
    svm: Linear  # orders the candidates
    odds: Linear  # the log odds that a candidate's answer is right
    pool_odds: Linear  # the same in `rank`, as far as the pool is full of near misses
    threshold: float
    # Where there is a cross-encoder: which candidates deserve it, and how it moves their scores.
    glance: Linear | None = None
    reread: Linear | None = None
    trained_on: str
    migrated: bool = False
    format: int = FORMAT


def dump(model: msgspec.Struct) -> bytes:
    return msgspec.json.format(msgspec.json.encode(model), indent=1) + b"\n"


@cache
def shipped(name: str) -> Ranker:
    return msgspec.json.decode((DATA / f"{name}.json").read_bytes(), type=Ranker)


def logistic(values: Values) -> Values:
    return 1 / (1 + np.exp(-np.clip(values, -30, 30)))
