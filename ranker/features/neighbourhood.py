"""A candidate's rivals, and its support: what the nearest threads say about its need."""

import numpy as np
from numpy.typing import NDArray

from cqa.analysis import Passage
from cqa.models.encoder import Floats
from ranker.case import Case
from ranker.features.spelling import spellings

_SPELLING_SHARE = 0.25
_RIDGE = 0.1
_UNRELATED = 0.2
_SAME_QUESTION = 0.85
_CLEAR_LEAD = 0.15


def _nearest(values: Floats, among: NDArray[np.bool_], count: int) -> Floats:
    """For each row of `among`, the greatest values that it marks."""
    padded = np.hstack([np.where(among, values, 0), np.zeros((len(among), count))])
    return np.maximum(-np.sort(-padded, axis=1)[:, :count], _UNRELATED)


def _support(between: Floats, near: Floats, needs: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """Each candidate's need's weight, and its lead over the best other need.

    The weights are those that best rebuild the question from its neighbours: kernel ridge
    regression, so ten phrasings that say the same count for little more than one.
    """
    kernel = np.exp(2 * (between - 1)) + _RIDGE * np.eye(len(near))
    by_need = np.bincount(needs, np.linalg.solve(kernel, np.exp(2 * (near - 1))))
    runner_up, best = np.sort(np.append(by_need, [0, 0]))[-2:]
    support = by_need[needs].astype(np.float32)
    return support, support - np.where(by_need[needs] == best, runner_up, best)


def neighbourhood(case: Case) -> Case:
    if not case.pairs:
        return case
    seen, needs = len(case.pairs), np.array(case.needs)
    theirs = [found.candidate.gist for found in case.found]
    ours = [pair.ours for pair in case.pairs] + [case.question.gist] * (len(theirs) - seen)
    wordings = list(dict.fromkeys(ours))
    rows, directions = list(map(wordings.index, ours)), Passage.directions(theirs)
    cosines = np.vecdot(Passage.directions(wordings)[rows], directions)
    between = directions @ directions.T
    spelt, asked = spellings(theirs, wordings)
    spelling, share = np.vecdot(asked[rows], spelt), _SPELLING_SHARE
    support, lead = _support(
        (1 - share) * between + share * (spelt @ spelt.T),
        (1 - share) * cosines + share * spelling,
        needs,
    )
    others, copies = needs[:seen, None] != needs, between[:seen] >= _SAME_QUESTION
    rivals = _nearest(cosines, others & ~copies, 4)
    return case.adding(
        {
            "spelling_cosine": spelling[:seen],
            "support": support[:seen],
            "support_lead": lead[:seen],
            "lead_over_rivals": np.minimum(cosines[:seen] - rivals[:, 0], _CLEAR_LEAD),
            "crowding": rivals.mean(axis=1),
            "far_rivals": _nearest(cosines, others, 20).mean(axis=1),
            "copies": np.log(copies.sum(axis=1).clip(1)),
            # From 0, where every thread is a need of its own, to 1, where needs have two or more.
            "phrased": np.full(seen, min(1, np.log2(len(needs) / len(set(case.needs))))),
        }
    )
