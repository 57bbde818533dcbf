"""What Tantivy is given: the fields, a document for each thread and phrasing, and the queries."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
import tantivy
from tantivy import Occur, Query

from cqa.stores import searchable
from cqa.stores.protocol import (
    CONTENT_WEIGHT,
    ENTITY_WEIGHT,
    Channel,
    Document,
    EntityQuery,
    Phrasing,
    Search,
)

_FEW_VALUES = 100  # a set query takes half a millisecond to compile, however small


def _schema() -> tantivy.Schema:
    """Format 1 has the fields up to `source`. New ones go last, so that queries suit both."""
    fields = tantivy.SchemaBuilder()
    exact: dict[str, Any] = {"tokenizer_name": "raw", "index_option": "basic"}
    fields.add_unsigned_field("row", indexed=True, fast=True)
    fields.add_bytes_field("thread", stored=True)
    fields.add_bytes_field("pieces", stored=True)
    fields.add_text_field("subject_terms", tokenizer_name="whitespace")
    fields.add_text_field("content_terms", tokenizer_name="whitespace", index_option="freq")
    for name in ("key", "digest", "id", "entities", "synonyms"):
        fields.add_text_field(name, stored=name != "id", **exact)
    for name in ("vocabulary", "names", "category", "source"):
        fields.add_text_field(name, stored=name == "names", fast=True, **exact)
    fields.add_text_field("answer_terms", tokenizer_name="whitespace", index_option="freq")
    fields.add_bytes_field("phrasing", stored=True)
    for name in ("kind", "labels", "copy"):
        fields.add_text_field(name, **exact)
    fields.add_float_field("moment", fast=True)
    fields.add_unsigned_field("order", fast=True)
    return fields.build()


SCHEMA = _schema()


def entries(document: Document, rows: Sequence[int], order: int) -> Iterator[tantivy.Document]:
    """The thread's, then its phrasings', which share its key and so are deleted with it."""
    thread = document.thread
    labels, moment = searchable.labels_of(thread), thread.moment
    for part, row in zip(document.parts, rows, strict=True):
        fields = tantivy.Document(
            key=document.key,
            labels=labels,
            subject_terms=part.subject_terms,
            entities=part.entities,
            synonyms=[name.lower() for name in part.synonyms],
            **({"kind": "phrasing"} if isinstance(part, Phrasing) else _of_thread(document)),
        )
        fields.add_unsigned("row", row)
        fields.add_unsigned("order", order)
        if isinstance(part, Phrasing):
            fields.add_bytes("phrasing", part.subject.encode())
        else:
            fields.add_bytes("thread", msgspec.json.encode(thread))
        if moment is not None:
            fields.add_float("moment", moment)
        if part.embedding:
            fields.add_bytes("pieces", part.embedding.pieces)
        yield fields


def _of_thread(document: Document) -> dict[str, Any]:
    return {
        "kind": "thread",
        "id": document.thread.id,
        "digest": document.digest,
        "copy": searchable.copy_mark(document.thread),
        "content_terms": document.content_terms,
        "answer_terms": document.answer_terms,
        "vocabulary": document.vocabulary,
        "names": document.names,
        "category": document.thread.category or [],
        "source": document.thread.source or [],
    }


def term(field: str, value: str | int) -> Query:
    return Query.term_query(SCHEMA, field, value, "freq")


def among(field: str, values: Sequence[Any]) -> Query:
    if len(values) > _FEW_VALUES:
        return Query.term_set_query(SCHEMA, field, values)
    return Query.const_score_query(any_of([term(field, value) for value in values]), 1)


def any_of(queries: Sequence[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def within(query: Query, allowed: Query | None) -> Query:
    """With the scores of `query` alone."""
    if allowed is None:
        return query
    unscored = Query.const_score_query(allowed, 0)
    return Query.boolean_query([(Occur.Must, query), (Occur.Must, unscored)])


def meeting(conditions: searchable.Conditions) -> Query:
    required = [among("labels", labels) for labels in conditions.one_of_each]
    if conditions.since is not None:
        kind = tantivy.FieldType.Float
        required.append(Query.range_query(SCHEMA, "moment", kind, conditions.since))
    clauses = [(Occur.Must, query) for query in required or [Query.all_query()]]
    return Query.boolean_query([*clauses, (Occur.MustNot, among("labels", conditions.none_of))])


def naming(entities: Sequence[str], synonyms: Sequence[str]) -> list[Query]:
    """Format 1 kept the synonyms' capitals."""
    spellings = {spelling for name in synonyms if name for spelling in (name, name.lower())}
    return [*(term("entities", e) for e in entities), *(term("synonyms", s) for s in spellings)]


def _mentioning(mention: EntityQuery) -> Query:
    spellings = [
        Query.phrase_query(SCHEMA, "subject_terms", list(phrase))
        if len(phrase) > 1
        else term("subject_terms", phrase[0])
        for phrase in mention.phrases
    ]
    linked = naming(mention.entities, [mention.typed])
    return Query.const_score_query(any_of(spellings + linked), ENTITY_WEIGHT)


def lexical_queries(search: Search) -> dict[Channel, Query]:
    if search.answers:
        return {"answer": any_of([term("answer_terms", word) for word in search.terms])}
    subject = [term("subject_terms", word) for word in search.terms]
    content = [Query.boost_query(term("content_terms", w), CONTENT_WEIGHT) for w in search.terms]
    queries: dict[Channel, Query] = {"bm25": any_of(subject + content)}
    if search.mentions:
        required = (Occur.Must, any_of([_mentioning(mention) for mention in search.mentions]))
        queries["entity"] = Query.boolean_query([required, *((Occur.Should, q) for q in subject)])
    return queries
