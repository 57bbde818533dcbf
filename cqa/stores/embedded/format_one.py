"""Reading an archive of format 1 as it is. What it did not index is worked out from its threads."""

from collections.abc import Iterator

from tantivy import DocAddress, Query

from cqa import text
from cqa.records import Thread
from cqa.stores import searchable
from cqa.stores.embedded.reader import EmbeddedReader
from cqa.stores.embedded.schema import among, term
from cqa.stores.protocol import (
    MOST_COMMON_LIMIT,
    NO_FILTER,
    Channel,
    Document,
    Filter,
    Hit,
    Search,
    Stored,
)


class FormatOneReader(EmbeddedReader):
    _threads_only = None  # it has no phrasings
    _last_filter: tuple[Filter, Query] | None = None

    def _allowed(self, filter: Filter) -> Query | None:
        if not (conditions := searchable.Conditions(filter)):
            return None
        if not conditions.one_of_each and conditions.since is None:
            return Query.all_query().and_must_not_match(among("id", filter.exclude))
        last = self._last_filter
        if last is None or last[0] != filter:
            keys = [thread.key for thread in self.threads() if conditions.allow(thread)]
            last = self._last_filter = filter, among("key", keys)
        return last[1]

    def _orders(self, addresses: list[DocAddress]) -> list[int]:
        """Vectors were appended as threads came. Without them, only a segment keeps its order."""
        if self.manifest.encoder:
            return [row + 1 for row in self._values("row", addresses)]
        return [address.doc + 1 for address in addresses]

    def search(self, search: Search) -> dict[Channel, list[Hit]]:
        return {"answer": []} if search.answers else super().search(search)

    def newest_copy(self, thread: Thread, filter: Filter = NO_FILTER) -> Stored | None:
        words = [term("subject_terms", word) for word in text.terms(thread.subject.lower())]
        alike = term("key", thread.key)
        if words:
            alike = words[0].and_must_match(*words[1:])
        parts = searchable.batches(self._all(alike))
        found = (entry.stored for part in parts for entry in self._entries(part))
        return searchable.newest_among(found, thread, filter)

    def _documents_at(self, addresses: list[DocAddress]) -> Iterator[Document]:
        """Its `names` can be counted but not fetched."""
        for batch in searchable.batches(super()._documents_at(addresses)):
            names = {"names": {"terms": {"field": "names", "size": MOST_COMMON_LIMIT}}}
            by_row = {"terms": {"field": "row", "size": len(batch)}, "aggs": names}
            keys = among("key", [document.key for document in batch])
            buckets = self._searcher.aggregate(keys, {"rows": by_row})["rows"]["buckets"]
            counted = {b["key"]: [name["key"] for name in b["names"]["buckets"]] for b in buckets}
            found = self._all(keys, len(batch))
            rows = self._values("row", found)
            row_of = {
                self._searcher.doc(at)["key"][0]: r for at, r in zip(found, rows, strict=True)
            }
            for document in batch:
                document.names = counted[row_of[document.key]]
            yield from batch
