"""The queries that a server is sent."""

from array import array
from collections.abc import Sequence

from cqa.stores import searchable
from cqa.stores.protocol import CONTENT_WEIGHT, ENTITY_WEIGHT, Channel, EntityQuery, Search
from cqa.stores.server.dialect import Json

THREADS: Json = {"bool": {"must_not": {"exists": {"field": "thread_key"}}}}
# With no vector search, the lexical channels must reach further to find the same threads.
_DEPTH_WITHOUT_KNN = 3
_MOST_TERMS = 65_536  # the servers' default limit for one `terms` query


def any_of(queries: Sequence[Json]) -> Json:
    return {"bool": {"should": list(queries)}} if queries else {"match_none": {}}


def among(field: str, values: Sequence[str]) -> Json:
    starts = range(0, len(values), _MOST_TERMS)
    return any_of([{"terms": {field: list(values[at : at + _MOST_TERMS])}} for at in starts])


def within(query: Json, allowed: Json | None) -> Json:
    return {"bool": {"must": query, "filter": allowed}} if allowed else query


def meeting(conditions: searchable.Conditions) -> Json:
    required = [among("labels", labels) for labels in conditions.one_of_each]
    if conditions.since is not None:
        required.append({"range": {"moment": {"gte": conditions.since}}})
    return {"bool": {"filter": required, "must_not": among("labels", conditions.none_of)}}


def naming(entities: Sequence[str], synonyms: Sequence[str]) -> list[Json]:
    spelt = [{"term": {"synonyms": {"value": s, "case_insensitive": True}}} for s in synonyms if s]
    return [{"terms": {"entities": list(entities)}}, *spelt]


def _mentioning(mention: EntityQuery) -> Json:
    ways: list[Json] = [{"match_phrase": {"subject_terms": " ".join(p)}} for p in mention.phrases]
    ways += naming(mention.entities, [mention.typed])
    return {"constant_score": {"filter": any_of(ways), "boost": ENTITY_WEIGHT}}


def nearest(kind: str, packed: bytes, depth: int, allowed: Json | None) -> Json:
    """The filter goes inside, so that a rare tag's threads need not be among the nearest of all."""
    vector, narrowed = array("b", packed).tolist(), {"filter": allowed} if allowed else {}
    if kind == "opensearch":
        return {"query": {"knn": {"vector": {"vector": vector, "k": 4 * depth} | narrowed}}}
    knn = {"field": "vector", "query_vector": vector, "k": depth, "num_candidates": 4 * depth}
    return {"knn": knn | narrowed}


def search_bodies(
    kind: str, search: Search, knn: bool, allowed: Json | None
) -> dict[Channel, Json]:
    terms = " ".join(search.terms)
    lean = {
        "size": search.depth,
        "stored_fields": "_none_",
        "docvalue_fields": ["key", "packed_vector"],
        "track_total_hits": False,
    }
    if search.answers:
        return {"answer": lean | {"query": within({"match": {"answer_terms": terms}}, allowed)}}
    subject = {"match": {"subject_terms": terms}}
    content = {"match": {"content_terms": {"query": terms, "boost": CONTENT_WEIGHT}}}
    depth = search.depth * (_DEPTH_WITHOUT_KNN if search.vector and not knn else 1)
    bodies: dict[Channel, Json] = {
        "bm25": {"query": within(any_of([subject, content]), allowed), "size": depth}
    }
    if search.mentions:
        required = any_of([_mentioning(mention) for mention in search.mentions])
        bodies["entity"] = {
            "query": within({"bool": {"must": required, "should": subject}}, allowed)
        }
    if search.vector and knn:
        bodies["cosine"] = nearest(kind, search.vector(), depth, allowed)
    return {channel: lean | body for channel, body in bodies.items()}
