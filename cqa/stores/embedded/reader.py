"""Reading one generation of an embedded archive: a Tantivy index, vector files and state files."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import msgspec
from tantivy import DocAddress, Query

from cqa.models.encoder import Embedding
from cqa.models.inference import meanwhile
from cqa.records import Thread
from cqa.stores import searchable
from cqa.stores.embedded import damage, schema
from cqa.stores.embedded.schema import among, term, within
from cqa.stores.embedded.snapshot import Snapshot
from cqa.stores.embedded.vectors import RESCORED
from cqa.stores.protocol import (
    MOST_COMMON_LIMIT,
    NO_FILTER,
    Channel,
    CountedField,
    Document,
    Filter,
    Hit,
    Reader,
    Search,
    Stored,
)

_decode_thread = msgspec.json.Decoder(Thread).decode


class _Entry(NamedTuple):
    """A document's stored fields, and what they hold."""

    row: int
    fields: Any
    stored: Stored


class EmbeddedReader(Snapshot):
    _threads_only: Query | None = term("kind", "thread")
    successor: Callable[[], Reader | None] | None = None  # opens whichever generation is live

    def describe(self) -> dict[str, str | bool | int]:
        size = 0
        for path in self.folder.rglob("*"):
            with suppress(FileNotFoundError):  # merged away by a writer
                size += path.stat().st_size
        return {"store": "embedded", "vector_search": bool(self.manifest.encoder), "bytes": size}

    def check(self) -> None:
        with damage.reading(self.folder):
            self.state.names()

    def count(self) -> int:
        return self._count(self._threads_only or Query.all_query())

    def _allowed(self, filter: Filter) -> Query | None:
        conditions = searchable.Conditions(filter)
        return schema.meeting(conditions) if conditions else None

    def _orders(self, addresses: list[DocAddress]) -> list[int]:
        return self._values("order", addresses)

    def search(self, search: Search) -> dict[Channel, list[Hit]]:
        allowed, queries = self._allowed(search.filter), schema.lexical_queries(search)
        lexical = meanwhile(partial(self._best_rows, queries, search.depth, allowed))
        vector = search.vector() if search.vector and not search.answers else None
        with damage.reading(self.folder):
            rows: dict[Channel, list[int]] = {}
            if vector:
                rows["cosine"] = self._nearest(vector, search.depth, allowed)
            rows = lexical() | rows
            return {c: list(map(Hit, found, self._vectors_of(found))) for c, found in rows.items()}

    def _best_rows(
        self, queries: dict[Channel, Query], depth: int, allowed: Query | None
    ) -> dict[Channel, list[int]]:
        return {
            c: self._values("row", self._best(within(q, allowed), depth))
            for c, q in queries.items()
        }

    def _nearest(self, vector: bytes, depth: int, allowed: Query | None) -> list[int]:
        """The nearest of all often hold enough. A narrow filter has its own rows searched."""
        nearest = self._vectors.nearest(vector, max(depth, RESCORED))
        if self._count(within(among("row", nearest[:depth]), allowed)) == depth:
            return nearest[:depth]
        found = self._best(within(among("row", nearest), allowed), len(nearest))
        live = set(self._values("row", found))
        if len(live) >= depth or len(nearest) < RESCORED:
            return [row for row in nearest if row in live][:depth]
        rows = sorted(self._values("row", self._all(allowed or Query.all_query())))
        return self._vectors.nearest(vector, depth, rows)

    def _entries(self, addresses: list[DocAddress]) -> list[_Entry]:
        with damage.reading(self.folder):
            entries, rows = list(map(self._searcher.doc, addresses)), self._values("row", addresses)
            vectors = self._vectors_of(rows)
            keys = [fields.get_first("key") or "" for fields in entries]
            threads = {
                key: _decode_thread(stored)
                for key, fields in zip(keys, entries, strict=True)
                if (stored := fields.get_first("thread"))
            }
            threads |= self.stored(list(set(keys) - threads.keys()))
            orders = self._orders(addresses)
        found = []
        for fields, row, key, vector, order in zip(
            entries, rows, keys, vectors, orders, strict=True
        ):
            embedding = Embedding(vector, fields["pieces"][0]) if vector else None
            phrasing = fields.get_first("phrasing")
            one = Stored(threads[key], embedding, phrasing and phrasing.decode(), order)
            found.append(_Entry(row, fields, one))
        return found

    def fetch(self, refs: Sequence[str | int]) -> dict[str | int, Stored]:
        entries = self._entries(self._all(among("row", refs), len(refs)))
        return {entry.row: entry.stored for entry in entries}

    def _threads_at(self, addresses: list[DocAddress]) -> list[Thread]:
        with damage.reading(self.folder):
            return [_decode_thread(self._searcher.doc(at)["thread"][0]) for at in addresses]

    def _with_keys(self, keys: Sequence[str]) -> list[DocAddress]:
        return self._all(within(among("key", keys), self._threads_only), len(keys)) if keys else []

    def stored(self, keys: Sequence[str]) -> dict[str, Thread]:
        return {thread.key: thread for thread in self._threads_at(self._with_keys(keys))}

    def with_id(self, thread_id: str) -> list[Thread]:
        return self._threads_at(self._all(term("id", thread_id)))

    def newest_copy(self, thread: Thread, filter: Filter = NO_FILTER) -> Stored | None:
        others = term("copy", searchable.copy_mark(thread)).and_must_not_match(
            term("key", thread.key)
        )
        if not (copies := self._all(within(others, self._allowed(filter)))):
            return None
        ages = list(map(searchable.recency, self._values("moment", copies), self._orders(copies)))
        return self._entries([copies[ages.index(max(ages))]])[0].stored

    def threads(self) -> Iterator[Thread]:
        for addresses in self._in_slices(self._threads_only):
            yield from self._threads_at(addresses)

    def threads_of(self, source: str) -> Iterator[Thread]:
        for addresses in self._in_slices(term("source", source)):
            yield from self._threads_at(addresses)

    def scan(self) -> Iterator[Stored]:
        for addresses in self._in_slices(None):
            yield from (entry.stored for entry in self._entries(addresses))

    def most_common(self, field: CountedField) -> dict[str, int]:
        terms = {"field": field, "size": MOST_COMMON_LIMIT, "segment_size": MOST_COMMON_LIMIT}
        with damage.reading(self.folder):
            result = self._searcher.aggregate(Query.all_query(), {"top": {"terms": terms}})
        return {bucket["key"]: bucket["doc_count"] for bucket in result["top"]["buckets"]}

    def documents(self, query: Query | None = None) -> Iterator[Document]:
        """As they were written, so that they can be written again without the encoder."""
        for addresses in self._in_slices(query):
            if query is not None:  # a thread comes whole, whichever of its parts matched
                keys = list({self._searcher.doc(at)["key"][0] for at in addresses})
                addresses = self._all(among("key", keys))
            yield from self._documents_at(addresses)

    def _documents_at(self, addresses: list[DocAddress]) -> Iterator[Document]:
        parts = {(f["key"][0], s.phrasing): (f, s) for _, f, s in self._entries(addresses)}
        for (key, phrasing), (fields, stored) in parts.items():
            if phrasing is None:
                document = searchable.document_of(stored.thread, fields["digest"][0])
                document.names, document.order = fields["names"], stored.order
                for part, subject in zip(
                    document.parts, [None, *stored.thread.other_subjects], strict=True
                ):
                    own, found = parts[key, subject]
                    part.entities, part.synonyms = own["entities"], own["synonyms"]
                    part.embedding = found.embedding
                yield document

    def state_revision(self) -> str:
        return self.state.revision()

    def read_state(self, name: str) -> bytes | None:
        try:
            return self.state.read(name)
        except damage.DamagedArchiveError:
            live = self.successor() if self.successor and not self.folder.exists() else None
            if live is None:
                raise
            return live.read_state(name)  # this generation was dropped under a long job
