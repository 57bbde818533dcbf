"""Reading one generation of an archive on a server."""

import base64
from collections.abc import Iterator, Sequence

import msgspec

from cqa.records import Thread
from cqa.stores import searchable
from cqa.stores.kept import ADDED_ALIASES
from cqa.stores.protocol import (
    MOST_COMMON_LIMIT,
    NO_FILTER,
    Channel,
    CountedField,
    Filter,
    Hit,
    Manifest,
    Search,
    Stored,
)
from cqa.stores.server import dialect, queries
from cqa.stores.server.calls import Calls
from cqa.stores.server.dialect import FETCHED_FIELDS, THREAD_FIELDS, Json
from cqa.stores.server.state_index import StateIndex


class ServerReader:
    def __init__(self, calls: Calls, index: str, meta: Json) -> None:
        self.index, self.meta, self.manifest = index, meta, msgspec.convert(meta, Manifest)
        self.state = StateIndex(calls, index, meta)
        self._calls, self._client = calls, calls.client

    def describe(self) -> dict[str, str | bool | int]:
        link = self._calls.link
        facts = {"store": f"{link.kind} {link.version}", "vector_search": self.meta["knn"]}
        if reason := self.meta.get("no_knn"):
            facts["no_vector_search_because"] = reason
        if not link.serverless:
            stats = self._calls.read(self._client.indices.stats, index=self.index, metric="store")
            facts["bytes"] = stats["_all"]["primaries"].get("store", {}).get("size_in_bytes", 0)
        return facts

    def check(self) -> None:
        self._search({"size": 0, "track_total_hits": False})
        self.state.head(ADDED_ALIASES)

    def _search(self, body: Json) -> Json:
        return self._calls.read(self._client.search, index=self.index, body=body)

    def count(self) -> int:
        body = {"query": queries.THREADS}
        return int(self._calls.read(self._client.count, index=self.index, body=body)["count"])

    def _allowed(self, filter: Filter) -> Json | None:
        conditions = searchable.Conditions(filter)
        return queries.meeting(conditions) if conditions else None

    def search(self, search: Search) -> dict[Channel, list[Hit]]:
        allowed = self._allowed(search.filter)
        bodies = queries.search_bodies(self._calls.link.kind, search, self.meta["knn"], allowed)
        lines = [line for body in bodies.values() for line in ({}, body)]
        replies = self._calls.read(self._client.msearch, index=self.index, body=lines)["responses"]
        return {
            channel: [_hit(**hit["fields"]) for hit in reply["hits"]["hits"]]
            for channel, reply in zip(bodies, replies, strict=True)
        }

    def fetch(self, refs: Sequence[str | int]) -> dict[str | int, Stored]:
        ids = {*map(str, refs), *(dialect.thread_key(str(ref)) for ref in refs)}
        # Whole documents: picking fields out of them takes the server twice as long.
        found = dialect.stored_in(self._calls.get(self.index, sorted(ids)))
        return {ref: found[str(ref)] for ref in refs if ref in found}

    def stored(self, keys: Sequence[str]) -> dict[str, Thread]:
        found = self._calls.get(self.index, keys, THREAD_FIELDS)
        return {key: dialect.thread_in(hit) for key, hit in found.items()}

    def _threads(self, query: Json) -> Iterator[Thread]:
        for page in self._calls.pages(self.index, query, THREAD_FIELDS):
            yield from map(dialect.thread_in, page)

    def with_id(self, thread_id: str) -> list[Thread]:
        return list(self._threads({"term": {"id": thread_id}}))

    def newest_copy(self, thread: Thread, filter: Filter = NO_FILTER) -> Stored | None:
        alike = {"term": {"copy": searchable.copy_mark(thread)}}
        copies = {"bool": {"filter": alike, "must_not": {"ids": {"values": [thread.key]}}}}
        body = {
            "query": queries.within(copies, self._allowed(filter)),
            "sort": [{"moment": {"order": "desc", "missing": "_last"}}, {"order": "desc"}],
            "size": 1,
            "_source": FETCHED_FIELDS,
        }
        hits = {hit["_id"]: hit for hit in self._search(body)["hits"]["hits"]}
        return next(iter(dialect.stored_in(hits).values()), None)

    def threads(self) -> Iterator[Thread]:
        return self._threads(queries.THREADS)

    def threads_of(self, source: str) -> Iterator[Thread]:
        return self._threads({"term": {"source": source}})

    def _with_phrasings(self, page: list[Json], fields: list[str]) -> dict[str, Json]:
        threads = {hit["_id"]: hit for hit in page}
        ids = [i for key, hit in threads.items() for i in dialect.phrasing_ids(key, hit)]
        return threads | self._calls.get(self.index, ids, fields)

    def _scan(self, query: Json) -> Iterator[Stored]:
        for page in self._calls.pages(self.index, query, FETCHED_FIELDS):
            yield from dialect.stored_in(self._with_phrasings(page, FETCHED_FIELDS)).values()

    def scan(self) -> Iterator[Stored]:
        return self._scan(queries.THREADS)

    def most_common(self, field: CountedField) -> dict[str, int]:
        body = {"size": 0, "aggs": {"top": {"terms": {"field": field, "size": MOST_COMMON_LIMIT}}}}
        return {
            b["key"]: b["doc_count"] for b in self._search(body)["aggregations"]["top"]["buckets"]
        }

    def state_revision(self) -> str:
        return f"{self.index} {self.meta.get('revision')}"

    def read_state(self, name: str) -> bytes | None:
        return self.state.read(name)


def _hit(key: list[str], packed_vector: Sequence[str] = ()) -> Hit:
    # Doc values come back with or without padding, by the server's version.
    return Hit(key[0], base64.b64decode(packed_vector[0] + "==") if packed_vector else None)
