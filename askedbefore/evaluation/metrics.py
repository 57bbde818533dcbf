"""Measures of a ranking and of when to answer, with their uncertainty."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy import stats
from sklearn.calibration import calibration_curve
from sklearn.metrics import average_precision_score, ndcg_score

from askedbefore.evaluation.report import Plot, Row

MEASURES = ("MAP", "MRR", "P@1", "nDCG")
_RESAMPLES = 9_999

Confidence = tuple[float, bool]  # of a reply's first result, and whether that result is right


def mean(values: Sequence[Any]) -> float | None:
    return float(np.mean(values)) if len(values) else None


def order_by(scores: Any, relevant: Any) -> list[int]:
    """Best first. A tie never favours the relevant one."""
    return [int(at) for at in np.lexsort((relevant, -np.asarray(scores, float)))]


def of_order(relevant: Any) -> dict[str, float]:
    """From the labels in ranked order. With nothing relevant, every measure is zero."""
    labels = np.append(np.asarray(relevant, bool), False)  # scikit-learn wants two or more
    if not labels.any():
        return dict.fromkeys(MEASURES, 0.0)
    scores = -np.arange(len(labels))
    return {
        "MAP": float(average_precision_score(labels, scores)),
        "MRR": 1 / (1 + int(labels.argmax())),
        "P@1": float(labels[0]),
        "nDCG": float(ndcg_score([labels], [scores])),
    }


def _interval(values: list[float], seed: int) -> list[float] | None:
    if len(set(values)) < 2:
        return None
    found = stats.bootstrap([values], np.mean, method="percentile", batch=500, rng=seed)
    return [float(end) for end in found.confidence_interval]


def _p_value(values: list[float], others: list[float], seed: int) -> float | None:
    if values is others or len(values) < 2:
        return None
    differences = np.subtract(values, others)
    test = stats.permutation_test(
        [differences],
        np.mean,
        permutation_type="samples",
        n_resamples=_RESAMPLES,
        batch=500,
        rng=seed,
    )
    return float(test.pvalue)


def compared(orders: Mapping[str, Sequence[Any]], reference: str, seed: int) -> list[Row]:
    """A row a system: its means, a bootstrap interval, and a paired test against the reference."""
    measured = {name: list(map(of_order, queries)) for name, queries in orders.items()}
    precisions = {name: [row["MAP"] for row in rows] for name, rows in measured.items()}
    return [
        {
            "system": name,
            **{measure: mean([row[measure] for row in rows]) for measure in MEASURES},
            "MAP_95": _interval(precisions[name], seed),
            "p": _p_value(precisions[name], precisions[reference], seed),
        }
        for name, rows in measured.items()
    ]


COMPARISON_NOTE = (
    "MAP_95 is a 95% bootstrap interval over queries. p is from a two-sided paired permutation "
    "test of average precision against the {} row."
)


def precision_curve(replies: Sequence[Confidence], queries: int) -> tuple[list[float], list[float]]:
    """Answer rate and precision, as ever less confident replies are let through."""
    confidence, right = np.array(replies, float).T
    hits = np.cumsum(right[order_by(confidence, right)])
    return (hits / queries).tolist(), (hits / np.arange(1, len(hits) + 1)).tolist()


def answer_rate(replies: Sequence[Confidence], queries: int, precision: float) -> float:
    curve = zip(*precision_curve(replies, queries), strict=True)
    return max((rate for rate, reached in curve if reached >= precision), default=0.0)


def confidence_plots(replies: Mapping[str, Sequence[Confidence]], queries: int) -> list[Plot]:
    """The last system is the one whose confidence is a probability."""
    curves = {name: precision_curve(found, queries) for name, found in replies.items()}
    name, last = list(replies.items())[-1]
    probability, right = np.array(last, float).T
    observed, predicted = calibration_curve(right, probability, pos_label=1, n_bins=10)
    cuts = [cut / 20 for cut in range(20) if (probability >= cut / 20).any()]
    sweep = {
        "precision": (cuts, [float(right[probability >= cut].mean()) for cut in cuts]),
        "answer rate": (cuts, [float(right[probability >= cut].sum() / queries) for cut in cuts]),
    }
    edges = np.linspace(0, 1, 11)
    counts = {
        label: (edges[:-1].tolist(), np.histogram(probability[right == value], edges)[0].tolist())
        for label, value in (("right", 1), ("wrong", 0))
    }
    return [
        Plot("Precision against answer rate", "answer rate", "precision", curves),
        Plot(
            "Calibration", "probability", "share right", {name: (predicted, observed)}, "diagonal"
        ),
        Plot("Threshold sweep", "least probability", "share", sweep),
        Plot("First results by probability", "probability", "replies", counts, "bars"),
    ]
