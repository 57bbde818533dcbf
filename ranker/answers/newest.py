"""Of several copies of a question, the newest answers."""

from ranker.answers.junk import is_junk
from ranker.case import Case
from ranker.needs import Wording
from retriever.found import LESSON, Found


def _has_an_answer(found: Found) -> bool:
    return not all(map(is_junk, found.candidate.answer_texts))


def newest_copies(case: Case) -> Case:
    """Older copies leave the neighbourhood, so that none can be served or act as a rival."""
    newest: dict[object, Found] = {}
    for found in case.found:
        key = Wording(found.candidate, case.question)
        if (other := newest.setdefault(key, found)) is not found:
            newest[key] = max(other, found, key=lambda one: (_has_an_answer(one), one.recency))
    return case.but(found=list(newest.values()))


def newest_in_the_archive(case: Case) -> Case:
    """The first result may have more copies than step 1 returns."""
    if not case.shown or case.reader is None or case.search is None:
        return case
    found = list(case.found)
    first = found[case.shown[0]]
    if first.candidate.subject != first.thread.subject or LESSON in first.channels:
        return case
    if copy := case.reader.newest_copy(first.thread, case.search.filter):
        candidate = case.question.analyser.analyse(copy.thread, copy.embedding)
        same = Wording(candidate, case.question) == Wording(first.candidate, case.question)
        newest = Found(candidate, first.channels, copy.order)
        if same and newest.recency > first.recency and _has_an_answer(newest):
            found[case.shown[0]] = newest
    return case.but(found=found)
