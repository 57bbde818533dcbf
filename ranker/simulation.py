"""Labelled pools as archives might have returned them, each with the number of its query."""

import copy
import random
from collections.abc import Iterable, Iterator, Sequence

import msgspec
import numpy as np

from cqa.analysis import Analysed
from cqa.records import Candidate
from ranker.fitting import Labels
from ranker.pair import Pair

Pool = list[Pair]

_STRANGERS = 6
_PERHAPS_A_DUPLICATE = 0.75
# Near misses grow with the archive, while a question that was asked before is there at any size.
# Yahoo!'s pools were drawn from over a million questions; these shares stand for smaller archives.
_SMALLER_ARCHIVES = (0.2, 0.01, 0.01)


def _label(pair: Pair) -> Candidate:
    assert isinstance(pair.candidate.question, Candidate)
    return pair.candidate.question


def relevant(pairs: Iterable[Pair]) -> Labels:
    return np.array([bool(_label(pair).relevant) for pair in pairs], bool)


def answering(pairs: Pool) -> Labels:
    return relevant(pairs) & ~np.array([_label(pair).only_related for pair in pairs], bool)


def _misses(pool: Pool) -> Pool:
    return [pair for pair in pool if not _label(pair).relevant]


def with_and_without(pools: Sequence[Pool]) -> Iterator[tuple[int, Pool]]:
    """Each pool, and then the same with its relevant candidates removed."""
    for at, pool in enumerate(pools):
        yield at, pool
        if 0 < len(misses := _misses(pool)) < len(pool):
            yield at, misses


def _strangers(question: Analysed, candidates: Iterable[Analysed]) -> Pool:
    """Threads from other pools, whose labels were for other questions."""
    copies = list(map(copy.copy, candidates))
    for candidate in copies:
        candidate.question = msgspec.structs.replace(candidate.question, relevant=False)
    return [Pair(question, candidate) for candidate in copies]


def in_smaller_archives(pools: Sequence[Pool]) -> Iterator[tuple[int, Pool]]:
    """Each pool thinned out and filled with other pools' threads, with and without an answer.

    Where labels judged whole posts, they say little about subjects, so those pools are left out.
    """
    pools = [pool for pool in pools if not any(p.candidate.question.content for p in pool)]
    chance = random.Random(0)
    everyone = [pair.candidate for pool in pools for pair in pool]
    owners = np.array([at for at, pool in enumerate(pools) for _ in pool])
    directions = np.array([candidate.gist.direction for candidate in everyone])
    for at, pool in enumerate(pools):
        if not (hits := [pair for pair, hit in zip(pool, answering(pool), strict=True) if hit]):
            continue
        question = pool[0].question
        cosines = directions @ question.gist.direction
        cosines[(owners == at) | (cosines > _PERHAPS_A_DUPLICATE)] = -1
        near = [everyone[row] for row in np.argsort(-cosines)[:_STRANGERS]]
        far = [
            everyone[row] for row in chance.sample(list(np.flatnonzero(owners != at)), _STRANGERS)
        ]
        for share, others in zip(_SMALLER_ARCHIVES, (near, near, far), strict=True):
            kept = [pair for pair in _misses(pool) if chance.random() < share]
            kept += _strangers(question, others)
            answers = chance.choices(hits, k=chance.choice((1, 1, 2, 3)))
            yield at, [*dict.fromkeys(answers), *kept]
            yield at, kept
        # Turned round, a pool has a wordy question and a terse thread, as help desks often do.
        wordy = chance.choice(hits).candidate
        terse = question.analyser.analyse(
            Candidate(subject=question.question.subject, relevant=True)
        )
        kept = _strangers(wordy, near)
        yield at, [Pair(wordy, terse), *kept]
        yield at, kept
