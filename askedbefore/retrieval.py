"""Step 1 as stages: say what to search for, search, and narrow what was found."""

from typing import Any

from msgspec.structs import replace

from cqa.analysis import Passage
from cqa.stores.protocol import Search
from cqa.stores.searchable import Conditions
from ranker.case import Case
from retriever import answers, filters, fusion, query

_NEAR_SUBJECT = 0.7


def _search(case: Case) -> Search:
    assert case.search is not None
    return case.search


def _searching(case: Case, **parts: Any) -> Case:
    return case.but(search=replace(_search(case), **parts))


def by_words(case: Case) -> Case:
    return _searching(case, terms=query.terms(case.question))


def by_names(case: Case) -> Case:
    return _searching(case, mentions=query.mentions(case.question))


def by_meaning(case: Case) -> Case:
    return _searching(case, vector=lambda: case.question.gist.embedding.vector)


def retrieve(case: Case) -> Case:
    assert case.reader is not None
    return case.but(found=fusion.retrieve(case.reader, case.question, _search(case)))


def search_answers(case: Case) -> Case:
    """Only where no subject is near."""
    assert case.reader is not None
    gists = [case.question.gist, *(found.candidate.gist for found in case.found[:5])]
    directions = Passage.directions(gists)
    if (directions[1:] @ directions[0]).max(initial=0) >= _NEAR_SUBJECT:
        return case
    covering = answers.covering(case.reader, case.question, _search(case))
    threads = [found.thread for found in covering]
    others = [found for found in case.found if found.thread not in threads]
    return case.but(found=[*covering, *others])


def recall_lessons(case: Case) -> Case:
    assert case.reader is not None and case.lessons is not None
    taught = case.lessons.phrasings(
        case.reader, case.question, Conditions(_search(case).filter).allow
    )
    return case.but(found=[*taught, *case.found])


def require_entity(case: Case) -> Case:
    if not case.require_entity:
        return case
    return case.but(found=filters.sharing_a_name(case.question, case.found))


def filter_as_in_the_paper(case: Case) -> Case:
    return case.but(found=filters.as_in_the_paper(case.question, case.found))
