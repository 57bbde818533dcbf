"""Fitting a ranker to labelled pools."""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from cqa.analysis import Analysed
from cqa.records import Candidate
from ranker import features
from ranker.fitting import Labels, fit_logistic, fit_svm
from ranker.model import Linear, Ranker, Values
from ranker.pair import Pair
from ranker.verdict import GAP, judge

_FOLDS = 5
_PRECISIONS = [0.5, 0.7, 0.8, 0.85, 0.9, 0.92, 0.94, 0.96, 0.98, 1.0]
_SUREST = 0.99
_STRANGERS = 6
_MOST_STRANGERS_SEARCHED = 20_000
# Near misses grow with the archive, while a question that was asked before is there at any size.
# Yahoo!'s pools were drawn from over a million questions; these shares stand for smaller archives.
_SMALLER_ARCHIVES = (0.2, 0.01, 0.01)
_WEIGHT_BELOW_THE_TOP = 0.1

Pool = list[Pair]


class Case(NamedTuple):
    """A pool as some archive might have returned it."""

    fold: int
    pairs: Pool
    columns: dict[str, Values]


def _label(pair: Pair) -> Candidate:
    assert isinstance(pair.candidate.question, Candidate)
    return pair.candidate.question


def relevant(pairs: Iterable[Pair]) -> Labels:
    return np.array([bool(_label(pair).relevant) for pair in pairs], bool)


def _answers(pair: Pair, own: set[Pair]) -> bool:
    return pair in own and bool(_label(pair).relevant) and not _label(pair).only_related


def _as_retrieved(pools: Sequence[Pool], smaller: bool) -> Iterator[tuple[int, Pool]]:
    """Each pool with and without its answers, then as smaller archives would hold it."""
    chance = random.Random(0)
    everyone = [(at, pair.candidate) for at, pool in enumerate(pools) for pair in pool]
    everyone = chance.sample(everyone, min(len(everyone), _MOST_STRANGERS_SEARCHED))
    owners = np.array([at for at, _ in everyone])
    directions = np.array([candidate.gist.direction for _, candidate in everyone])
    for at, pool in enumerate(pools):
        misses = [pair for pair in pool if not _label(pair).relevant]
        yield at, pool
        if misses and len(misses) < len(pool):
            yield at, misses
        hits = [pair for pair in pool if _label(pair).relevant and not _label(pair).only_related]
        if not smaller or not hits:
            continue
        question = pool[0].question
        cosines = np.where(owners == at, -1, directions @ question.gist.direction)
        # The very nearest strangers may be unlabelled duplicates.
        nearest = np.argsort(-np.where(cosines > 0.75, -1, cosines))[:_STRANGERS].tolist()
        anyone = chance.sample(np.flatnonzero(owners != at).tolist(), _STRANGERS)
        near, far = (_strangers(question, [everyone[i][1] for i in s]) for s in (nearest, anyone))
        for share, strangers in zip(_SMALLER_ARCHIVES, (near, near, far), strict=True):
            kept = [pair for pair in misses if chance.random() < share] + strangers
            yield at, [chance.choice(hits), *kept]
            yield at, kept


def _strangers(question: Analysed, candidates: list[Analysed]) -> Pool:
    return [Pair(question, candidate) for candidate in candidates]


def _calibrate(cases: Sequence[Case], svm: Linear, own: set[Pair], prior: Linear | None) -> Linear:
    gaps = np.concatenate([(s := svm(case.columns)).max() - s for case in cases])
    columns = {name: np.concatenate([c.columns[name] for c in cases]) for name in cases[0].columns}
    labels = np.array([_answers(pair, own) for case in cases for pair in case.pairs])
    weights = np.where(gaps == 0, 1, _WEIGHT_BELOW_THE_TOP)
    return fit_logistic(columns | {GAP: gaps}, labels, weights, prior)


def _thresholds(replies: list[tuple[float, bool]]) -> list[tuple[float, float]]:
    """For each precision, the lowest probability down to which the replies reach it."""
    probabilities, right = np.array(sorted(replies, reverse=True)).T
    reached = np.cumsum(right) / (np.arange(len(right)) + 2)  # one error is assumed unseen
    lowest = [probabilities[reached >= precision].min(initial=_SUREST) for precision in _PRECISIONS]
    return [(p, round(max(0.5, float(low)), 4)) for p, low in zip(_PRECISIONS, lowest, strict=True)]


def train(
    pools: Sequence[Pool], method: str, trained_on: str, prior: Ranker | None = None
) -> Ranker:
    """With a prior, the pools are the user's own archive, and are taken as they are."""
    names = features.in_groups(features.GROUPS[method])
    own = {pair for pool in pools for pair in pool}
    svm = fit_svm(
        [(features.columns(pool, names), relevant(pool)) for pool in pools],
        names,
        prior and prior.svm,
    )
    cases = [
        Case(at % _FOLDS, pairs, features.columns(pairs, names))
        for at, pairs in _as_retrieved(pools, smaller=prior is None)
    ]
    start = prior.calibration if prior else None
    replies = []
    for fold in range(_FOLDS):
        calibration = _calibrate([case for case in cases if case.fold != fold], svm, own, start)
        ranker = Ranker(svm, calibration, [], trained_on)
        for case in cases:
            if case.fold == fold:
                best = judge(case.pairs, ranker, paper=method == "paper")[0]
                replies.append((best.probability, _answers(best.pair, own)))
    return Ranker(svm, _calibrate(cases, svm, own, start), _thresholds(replies), trained_on)
