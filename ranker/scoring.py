"""Two looks at a pool: a quick one at every candidate, then a close one at the leaders."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cqa.analysis import Passage
from ranker import features
from ranker.model import Linear, Ranker, Values
from ranker.pair import Pair

GAP = "gap_to_best"
FIRST_SCORE, FIRST_ODDS = "first_score", "first_log_odds"
# Ranking gains little past eight. To choose one answer, half as many do.
READ_TO_RANK, READ_TO_ANSWER = 8, 4
_LEAST_COSINE_READ = 0.45

Columns = dict[str, Values]


class Scored(NamedTuple):
    """Each field has a value for each candidate."""

    scores: Values
    probabilities: Values
    thresholds: Values
    contributions: Columns


def with_gap(columns: Columns, svm: Linear) -> Columns:
    scores = svm(columns)
    return columns | {GAP: scores.max() - scores}


def first_look(pairs: Sequence[Pair], ranker: Ranker) -> Columns:
    if "embedding_cosine" in ranker.features:
        Passage.embed(side for pair in pairs for side in (pair.ours, pair.theirs))
    columns = with_gap(features.columns(pairs, ranker.features - {GAP}), ranker.svm)
    return columns | {
        FIRST_SCORE: ranker.svm(columns),
        FIRST_ODDS: ranker.crowded.log_odds(columns),
    }


def leaders(pairs: Sequence[Pair], columns: Columns, most: int) -> list[int]:
    """The best `most` wordings, less any hopeless ones at the end. Copies are read only once."""
    order = np.argsort(-columns[FIRST_SCORE], kind="stable").tolist()
    wordings = list(dict.fromkeys(pairs[at].wordings for at in order))[:most]
    chosen = [at for at in order if pairs[at].wordings in wordings]
    if pairs[0].question.question.content:
        return chosen[:most]  # their posts differ, and may be near though their subjects are not
    while chosen and pairs[chosen[-1]].cosine < _LEAST_COSINE_READ:
        chosen.pop()
    return chosen


def second_look(pairs: Sequence[Pair], columns: Columns, read: list[int]) -> Columns:
    """The columns of the candidates that are read."""
    close = features.columns([pairs[at] for at in read], features.in_groups(features.CLOSE))
    return {name: values[read] for name, values in columns.items()} | close


def _scored(columns: Columns, ranker: Ranker) -> Scored:
    parts = {name: columns[name] * weight for name, weight in ranker.svm.weights.items()}
    return Scored(ranker.svm(columns), *ranker.calibrated(with_gap(columns, ranker.svm)), parts)


def score(pairs: Sequence[Pair], ranker: Ranker, most_read: int) -> Scored:
    """A candidate that is not read stays behind those that are, and cannot answer."""
    columns = first_look(pairs, ranker)
    first = _scored(columns, ranker)
    if ranker.second is None:
        return first
    thresholds = np.full(len(pairs), np.inf)
    if not (read := leaders(pairs, columns, most_read)):
        return first._replace(thresholds=thresholds)
    second = _scored(second_look(pairs, columns, read), ranker.second)
    kept = ranker.second.svm.weights[FIRST_SCORE]
    changes = {name: part for name, part in second.contributions.items() if name != FIRST_SCORE}
    rows = np.full(len(pairs), np.sum(list(changes.values()), axis=0).argmin())
    rows[read] = range(len(read))
    parts = {name: kept * part for name, part in first.contributions.items()}
    parts |= {name: part[rows] for name, part in changes.items()}
    probabilities = np.minimum(first.probabilities, second.probabilities.min())
    probabilities[read], thresholds[read] = second.probabilities, second.thresholds
    return Scored(np.sum(list(parts.values()), axis=0), probabilities, thresholds, parts)
