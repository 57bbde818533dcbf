"""Fitting a ranker to labelled pools."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ranker import features
from ranker.fitting import fit_logistic, fit_svm
from ranker.model import Calibration, Linear, Ranker, Values, crowdedness, logistic
from ranker.simulation import Pool, answering, in_smaller_archives, relevant, with_and_without
from ranker.verdict import GAP, with_gap

_FOLDS = 5
# Sought where every question is also asked with its answers removed, and some labels are wrong.
_PRECISION = 0.85
_LIKELIER_THAN_NOT = 0.5
# Without the encoder, a match that stands alone may only share the topic's words.
_SPARSE_THRESHOLDS = {"default": _LIKELIER_THAN_NOT, "lexical": 0.7}
_SUREST = 0.99
_WEIGHT_BELOW_THE_TOP = 0.2
_LEAST_EVIDENCE = 5
_LEAST_REPLIES = 100
_SPARSE_GROUPS = {"embedding", "neighbourhood", "tf-idf"}
# Too few pools with content have an answer for these to be calibrated. They act through the rank.
_UNCALIBRATED_GROUPS = {"content", "answers"}


class _Rows(NamedTuple):
    """Every candidate of many pools."""

    columns: dict[str, Values]
    right: Values
    folds: Values


def _rows(pools: Sequence[tuple[int, Pool]], svm: Linear) -> _Rows:
    found = [features.columns(pool, svm.weights) for _, pool in pools]
    found = [with_gap(columns, svm(columns)) for columns in found]
    return _Rows(
        {name: np.concatenate([columns[name] for columns in found]) for name in found[0]},
        np.concatenate([answering(pool) for _, pool in pools]),
        np.concatenate([[at % _FOLDS] * len(pool) for at, pool in pools]),
    )


def _log_odds(rows: _Rows, groups: list[str], weights: Values, prior: Calibration | None) -> Linear:
    labels = rows.right.astype(bool)
    weights = weights * np.where(rows.columns[GAP] == 0, 1, _WEIGHT_BELOW_THE_TOP)
    if prior and min(weights[labels].sum(), weights[~labels].sum()) < _LEAST_EVIDENCE:
        return prior.log_odds
    columns = {name: rows.columns[name] for name in [*features.in_groups(groups), GAP]}
    return fit_logistic(columns, labels, weights, prior.log_odds if prior else None)


def _crowded(rows: _Rows, groups: list[str], prior: Calibration | None) -> Calibration:
    """Its threshold is the lowest at which held-out first results reach the precision."""
    held_out = np.zeros(len(rows.right))
    for fold in range(_FOLDS):
        fitted = _log_odds(rows, groups, (rows.folds != fold).astype(float), prior)
        held_out = np.where(rows.folds == fold, logistic(fitted(rows.columns)), held_out)
    first = np.flatnonzero(rows.columns[GAP] == 0)
    first = first[np.argsort(-held_out[first])]
    reached = np.cumsum(rows.right[first]) / (np.arange(len(first)) + 2)  # one error is assumed
    lowest = max(_LIKELIER_THAN_NOT, held_out[first][reached >= _PRECISION].min(initial=_SUREST))
    threshold = (
        prior.threshold if prior and len(first) < _LEAST_REPLIES else round(float(lowest), 4)
    )
    return Calibration(_log_odds(rows, groups, np.ones(len(held_out)), prior), threshold)


def train(
    pools: Sequence[Pool], method: str, trained_on: str, prior: Ranker | None = None
) -> Ranker:
    """With a prior, the pools come from the user's own archive, and no smaller one is simulated."""
    groups = [group for group in features.GROUPS[method] if group not in _UNCALIBRATED_GROUPS]
    names = features.in_groups(features.GROUPS[method])
    examples = [(features.columns(pool, names), relevant(pool)) for pool in pools]
    svm = fit_svm(examples, names, prior.svm if prior else None)
    rows = _rows(list(with_and_without(pools)), svm)
    crowded = _crowded(rows, groups, prior.crowded if prior else None)
    if method == "paper":
        return Ranker(svm, crowded, None, trained_on)
    rows = rows if prior else _rows(list(in_smaller_archives(pools)), svm)
    few = [group for group in groups if group in _SPARSE_GROUPS]
    sparse = _log_odds(rows, few, 1 - crowdedness(rows.columns), prior.sparse if prior else None)
    return Ranker(svm, crowded, Calibration(sparse, _SPARSE_THRESHOLDS[method]), trained_on)
