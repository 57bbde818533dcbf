"""What a thread is searched, filtered and ordered by, whichever store holds it."""

import datetime as dt
import math
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

from cqa import text
from cqa.errors import AskedBeforeError
from cqa.records import Thread, digest
from cqa.stores.protocol import Document, Filter, Phrasing, Stored

T = TypeVar("T")

_CONTENT_CHARACTERS = 2_000
_ANSWER_CHARACTERS = 500  # twice as many would slow lexical indexing by a fifth
_BATCH = 500


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    return iter(lambda: list(islice(rest, _BATCH)), [])


def document_of(thread: Thread, fingerprint: str) -> Document:
    """With its terms, and as yet no names or embeddings."""
    subject = text.terms(thread.subject)
    answers = " ".join(answer.text[:_ANSWER_CHARACTERS] for answer in thread.answers[:5])
    return Document(
        thread=thread,
        key=thread.key,
        digest=fingerprint,
        subject_terms=" ".join(subject),
        content_terms=_terms(thread.content[:_CONTENT_CHARACTERS]),
        answer_terms=_terms(answers[:_ANSWER_CHARACTERS]),
        vocabulary=list(set(subject)),
        entities=[],
        synonyms=[],
        names=[],
        phrasings=[Phrasing(other, _terms(other)) for other in thread.other_subjects],
    )


def _terms(passage: str) -> str:
    return " ".join(text.terms(passage))


def copy_mark(thread: Thread) -> str:
    """What all copies of a question share, whatever their case and spacing."""
    parts = (" ".join(part.casefold().split()) for part in (thread.subject, thread.content))
    return digest("\n".join(parts).encode())


def recency(moment: float | None, order: int) -> tuple[float, int]:
    """Sorts the newest last. A thread with no date is older than any with one."""
    return -math.inf if moment is None else moment, order


def orders_after(last: int) -> Iterator[int]:
    """Microseconds, so that indexers need not confer. They rise even if the clock does not."""
    while True:
        yield (last := max(last + 1, time.time_ns() // 1000))


def _labelled(field: str, values: Iterable[str]) -> list[str]:
    return [f"{field}:{value.strip().casefold()}" for value in values]


def labels_of(thread: Thread) -> list[str]:
    """All that a filter can name, in one field."""
    # Release 0.2.0 joined a thread's tags into its subcategory.
    tags = thread.tags or (thread.subcategory.split(",") if thread.subcategory else [])
    return [
        f"id:{thread.id}",
        *_labelled("source", [thread.source or ""]),
        *_labelled("category", sorted({*thread.categories, *map(str.casefold, tags)})),
        *_labelled("tag", tags),
    ]


class Conditions:
    """A filter in the terms of `labels_of` and `Thread.moment`."""

    def __init__(self, filter: Filter) -> None:
        fields = {"category": filter.categories, "tag": filter.tags, "source": filter.sources}
        self.one_of_each = [_labelled(field, values) for field, values in fields.items() if values]
        self.none_of = [f"id:{thread_id}" for thread_id in filter.exclude]
        self.since = _moment(filter.since) if filter.since else None

    def __bool__(self) -> bool:
        return bool(self.one_of_each or self.none_of or self.since is not None)

    def allow(self, thread: Thread) -> bool:
        labels = set(labels_of(thread))
        return (
            all(map(labels.intersection, self.one_of_each))
            and labels.isdisjoint(self.none_of)
            and (self.since is None or recency(thread.moment, 0)[0] >= self.since)
        )


def _moment(date: str) -> float:
    try:
        when = dt.datetime.fromisoformat(date)
    except ValueError:
        raise AskedBeforeError(f"{date!r} is not a date. Write it as 2024-06-13.") from None
    return when.replace(tzinfo=when.tzinfo or dt.UTC).timestamp()


def newest_among(found: Iterable[Stored], thread: Thread, filter: Filter) -> Stored | None:
    mark, allow = copy_mark(thread), Conditions(filter).allow
    others = (one for one in found if one.thread.key != thread.key)
    copies = (one for one in others if copy_mark(one.thread) == mark and allow(one.thread))
    return max(copies, key=lambda one: recency(one.thread.moment, one.order), default=None)
