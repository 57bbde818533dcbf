"""Fitting a ranker to labelled pools."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from ranker import features, scoring
from ranker.fitting import fit_logistic, fit_svm
from ranker.model import Calibration, Linear, Ranker, Values, crowdedness, logistic
from ranker.scoring import FIRST_ODDS, FIRST_SCORE, GAP, Columns
from ranker.simulation import Pool, answering, in_smaller_archives, relevant, with_and_without

_FOLDS = 5
# Sought where every question is also asked with its answers removed, and some labels are wrong.
_PRECISION = 0.85
_LIKELIER_THAN_NOT = 0.5
# Without the encoder, a match that stands alone may only share the topic's words.
_SPARSE_THRESHOLDS = {"default": _LIKELIER_THAN_NOT, "lexical": 0.7}
_SPARSE_THRESHOLD_WHEN_READ = 0.6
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


# The candidates of a pool that a ranker sees, and their features.
Look = Callable[[Pool], tuple[Pool, Columns]]


class _Design(NamedTuple):
    """The features of each part of a ranker."""

    look: Look
    svm: list[str]
    crowded: list[str]
    sparse: list[str]
    sparse_threshold: float
    few_pools: bool = False


def _rows(pools: Iterable[tuple[int, Pool]], look: Look, svm: Linear) -> _Rows:
    seen = [(at, *look(pool)) for at, pool in pools]
    seen = [(at, pool, scoring.with_gap(columns, svm)) for at, pool, columns in seen if pool]
    return _Rows(
        {name: np.concatenate([columns[name] for *_, columns in seen]) for name in seen[0][2]},
        np.concatenate([answering(pool) for _, pool, _ in seen]),
        np.concatenate([[at % _FOLDS] * len(pool) for at, pool, _ in seen]),
    )


def _log_odds(rows: _Rows, names: list[str], weights: Values, prior: Calibration | None) -> Linear:
    labels = rows.right.astype(bool)
    weights = weights * np.where(rows.columns[GAP] == 0, 1, _WEIGHT_BELOW_THE_TOP)
    if prior and min(weights[labels].sum(), weights[~labels].sum()) < _LEAST_EVIDENCE:
        return prior.log_odds
    columns = {name: rows.columns[name] for name in [*names, GAP]}
    return fit_logistic(columns, labels, weights, prior.log_odds if prior else None)


def _joined(first: _Rows, second: _Rows) -> _Rows:
    return _Rows(
        {name: np.append(values, second.columns[name]) for name, values in first.columns.items()},
        np.append(first.right, second.right),
        np.append(first.folds, second.folds),
    )


def _crowded(
    rows: _Rows, simulated: _Rows | None, names: list[str], prior: Calibration | None
) -> Calibration:
    """Its threshold is the lowest at which held-out first results reach the precision.

    Simulated rows that are still crowded help to fit it, but not to set the threshold.
    """
    taught, weights = rows, np.ones(len(rows.right))
    if simulated:
        taught = _joined(rows, simulated)
        weights = np.append(weights, crowdedness(simulated.columns))
    held_out = np.zeros(len(rows.right))
    for fold in range(_FOLDS):
        fitted = _log_odds(taught, names, weights * (taught.folds != fold), prior)
        held_out = np.where(rows.folds == fold, logistic(fitted(rows.columns)), held_out)
    first = np.flatnonzero(rows.columns[GAP] == 0)
    first = first[np.argsort(-held_out[first])]
    reached = np.cumsum(rows.right[first]) / (np.arange(len(first)) + 2)  # one error is assumed
    lowest = max(_LIKELIER_THAN_NOT, held_out[first][reached >= _PRECISION].min(initial=_SUREST))
    threshold = (
        prior.threshold if prior and len(first) < _LEAST_REPLIES else round(float(lowest), 4)
    )
    return Calibration(_log_odds(taught, names, weights, prior), threshold)


def _fitted(
    pools: Sequence[Pool], design: _Design, trained_on: str, prior: Ranker | None
) -> Ranker:
    """With a prior, the pools come from the user's own archive, and no smaller one is simulated."""
    examples = [(columns, relevant(pool)) for pool, columns in map(design.look, pools) if pool]
    if prior and not examples:
        return prior
    svm = fit_svm(examples, design.svm, prior.svm if prior else None)
    rows = _rows(with_and_without(pools), design.look, svm)
    simulated = None
    if design.sparse and not prior:
        simulated = _rows(in_smaller_archives(pools), design.look, svm)
    extra = simulated if design.few_pools else None
    crowded = _crowded(rows, extra, design.crowded, prior.crowded if prior else None)
    if not design.sparse:
        return Ranker(svm, crowded, None, trained_on)
    rows = simulated or rows
    weights = 1 - crowdedness(rows.columns)
    sparse = _log_odds(rows, design.sparse, weights, prior.sparse if prior else None)
    return Ranker(svm, crowded, Calibration(sparse, design.sparse_threshold), trained_on)


def _first_design(method: str) -> _Design:
    groups = features.GROUPS[method]
    names = features.in_groups(groups)
    return _Design(
        lambda pool: (pool, features.columns(pool, names)),
        names,
        features.in_groups(group for group in groups if group not in _UNCALIBRATED_GROUPS),
        features.in_groups(g for g in groups if g in _SPARSE_GROUPS and method != "paper"),
        _SPARSE_THRESHOLDS.get(method, _SUREST),
    )


def _second_design(first: Ranker) -> _Design:
    def look(pool: Pool) -> tuple[Pool, Columns]:
        columns = scoring.first_look(pool, first)
        read = scoring.leaders(pool, columns, scoring.READ_TO_RANK)
        return [pool[at] for at in read], scoring.second_look(pool, columns, read) if read else {}

    reading = features.in_groups(["reading"])
    return _Design(
        look,
        [FIRST_SCORE, *features.in_groups(features.CLOSE)],
        [FIRST_ODDS, *reading],
        ["embedding_cosine", "crowding", *reading],
        _SPARSE_THRESHOLD_WHEN_READ,
        few_pools=True,
    )


def train(
    pools: Sequence[Pool],
    method: str,
    trained_on: str,
    prior: Ranker | None = None,
    unseen: Sequence[Pool] | None = None,
) -> Ranker:
    """If the cross-encoder was tuned on some of the pools, `unseen` are the others."""
    first = _fitted(pools, _first_design(method), trained_on, prior)
    if method != "default":
        return first
    second = _fitted(unseen or pools, _second_design(first), trained_on, prior and prior.second)
    return msgspec.structs.replace(first, second=second)
