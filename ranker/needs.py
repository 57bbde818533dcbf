"""Needs: phrasings that lead to one answer. They support each other, and are listed once."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property

from cqa import text
from cqa.analysis import Analysed
from cqa.text.marks import foreign_words, marks
from ranker.case import Case
from ranker.pair import Pair
from retriever import Found

CLOSELY_SEEN = 6
_PHRASINGS_SEEN = 2


class Wording:
    """Equal for copies of one question. Content tells them apart only if the asker gave some."""

    def __init__(self, candidate: Analysed, question: Analysed) -> None:
        self._gist = candidate.gist.text
        content = candidate.question.content if question.question.content else ""
        self._words = content, *(word for word in text.words(self._gist) if word != "the")

    @cached_property
    def _signs(self) -> object:
        """Slow to find, so only compared where the words agree."""
        gist = self._gist
        return marks(gist), re.findall(r"(?<!\w)[-−.]\d", gist), foreign_words(gist)

    def __hash__(self) -> int:
        return hash(self._words)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Wording) or self._words != other._words:
            return False
        return self._signs == other._signs


def is_telling(answer: str) -> bool:
    """A bare "yes" answers many things. Two words of substance seldom do."""
    return len(answer) > 60 or len(set(text.terms(answer)) - {"yes"}) > 1


def _ties(found: Found, question: Analysed) -> Iterator[Hashable]:
    thread = found.thread
    yield thread.source, thread.id, thread.subject
    yield Wording(found.candidate, question)
    if (answers := thread.answers) and is_telling(answers[0].text):
        yield answers[0].text.casefold()


def join(case: Case) -> Case:
    """One thread's phrasings, copies of one question, and threads with one answer."""
    needs = list(range(len(case.found)))
    first_with: dict[Hashable, int] = {}
    for at, found in enumerate(case.found):
        for tie in _ties(found, case.question):
            earlier, own = needs[first_with.setdefault(tie, at)], needs[at]
            if earlier != own:
                needs[: at + 1] = [earlier if need == own else need for need in needs[: at + 1]]
    return case.but(needs=needs)


def shortlist(case: Case) -> Case:
    """Pair the question with the first few, but let no need's phrasings crowd out the others."""
    seen: Counter[int] = Counter()
    chosen: list[int] = []
    for at, need in enumerate(case.needs):
        seen[need] += 1
        if seen[need] <= _PHRASINGS_SEEN and (len(chosen) < CLOSELY_SEEN or len(seen) <= case.top):
            chosen.append(at)
    places = chosen + [at for at in range(len(case.found)) if at not in chosen]
    return case.but(
        found=[case.found[at] for at in places],
        needs=[case.needs[at] for at in places],
        pairs=[Pair(case.question, case.found[at].candidate) for at in chosen],
    )


def pair_all(case: Case) -> Case:
    return case.but(pairs=[Pair(case.question, found.candidate) for found in case.found])


def pair_as_typed(case: Case) -> Case:
    """As in the papers, each thread stands alone and no question is reworded."""
    pairs = [Pair(case.question, found.candidate, reword=False) for found in case.found]
    return case.but(pairs=pairs, needs=range(len(pairs)))
