"""The one protocol that every store meets, and the records that cross it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import Literal, Protocol

import msgspec

from cqa.errors import AskedBeforeError
from cqa.models.encoder import Embedding
from cqa.records import Thread

FORMAT = 2
OLDEST_FORMAT = 1  # read as it is, and upgraded by the first write
MOST_COMMON_LIMIT = 50_000
CONTENT_WEIGHT = 0.3
ENTITY_WEIGHT = 5.0

Channel = Literal["bm25", "entity", "cosine", "answer"]
CountedField = Literal["vocabulary", "names", "category", "source"]
Change = Callable[[bytes | None], bytes]


class Manifest(msgspec.Struct):
    """What an archive is. It is fixed when the archive is created."""

    encoder: str | None
    format: int = FORMAT
    product: str = "askedbefore"

    def check(self, where: str) -> None:
        if not OLDEST_FORMAT <= self.format <= FORMAT:
            raise AskedBeforeError(
                f"{where} has archive format {self.format}, and this askedbefore reads formats "
                f"{OLDEST_FORMAT} to {FORMAT}. Open it with the release that wrote it."
            )


class Creation(msgspec.Struct):
    """How to make an archive that is missing, or the one that replaces it."""

    manifest: Manifest
    replace_job: str | None = None  # names the work, so that the same command carries on
    shards: int | None = None
    replicas: int | None = None


class Phrasing(msgspec.Struct, gc=False):
    """One of a thread's `other_subjects`, which is searched as if it were a thread."""

    subject: str
    subject_terms: str
    entities: list[str] = []
    synonyms: list[str] = []
    embedding: Embedding | None = None


class Document(msgspec.Struct, gc=False):
    """A thread with all that is searched. The term fields are stems joined by spaces."""

    thread: Thread
    key: str
    digest: str
    subject_terms: str
    content_terms: str
    vocabulary: list[str]
    entities: list[str]
    synonyms: list[str]
    names: list[str]
    embedding: Embedding | None = None
    answer_terms: str = ""
    phrasings: list[Phrasing] = []
    order: int = 0  # set only to keep a rewritten thread in its place

    @property
    def parts(self) -> "list[Document | Phrasing]":
        return [self, *self.phrasings]


class EntityQuery(msgspec.Struct):
    """One mention: the entities that it may name, and the terms of each of their spellings."""

    entities: list[str]
    phrases: list[list[str]]
    typed: str = ""  # looked up in the stored synonyms, without case


class Filter(msgspec.Struct, frozen=True):
    """Which threads step 1 may return. Within a field any value will do; case is ignored."""

    categories: tuple[str, ...] = ()  # at any level
    tags: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    since: str | None = None  # an ISO date. A thread with no readable date is left out
    exclude: tuple[str, ...] = ()  # ids


NO_FILTER = Filter()


class Search(msgspec.Struct):
    terms: list[str]
    mentions: list[EntityQuery]
    vector: Callable[[], bytes] | None  # a store may search the words while this is worked out
    depth: int
    filter: Filter = NO_FILTER
    answers: bool = False  # run the channel "answer", and no other


class Hit(msgspec.Struct, gc=False):
    ref: str | int  # whatever the store needs to fetch the thread
    vector: bytes | None


class Stored(msgspec.Struct):
    thread: Thread
    embedding: Embedding | None
    phrasing: str | None = None  # one of `other_subjects`, if that was found and not the subject
    order: int = 0  # greater for a thread that was indexed later


class Written(msgspec.Struct):
    added: int = 0
    updated: int = 0
    rejected: list[tuple[Document, str]] = []


class Reader(Protocol):
    manifest: Manifest

    def describe(self) -> dict[str, str | bool | int]: ...

    def check(self) -> None:
        """Raise an error unless both the threads and the state can be read."""

    def count(self) -> int: ...

    def search(self, search: Search) -> dict[Channel, list[Hit]]:
        """Each channel's hits, best first. Each phrasing of a thread is a hit of its own."""

    def fetch(self, refs: Sequence[str | int]) -> dict[str | int, Stored]: ...

    def stored(self, keys: Sequence[str]) -> dict[str, Thread]: ...

    def with_id(self, thread_id: str) -> list[Thread]: ...

    def newest_copy(self, thread: Thread, filter: Filter = NO_FILTER) -> Stored | None:
        """Of the others with this subject and content: the latest date, then the last indexed."""

    def threads(self) -> Iterator[Thread]: ...

    def threads_of(self, source: str) -> Iterator[Thread]: ...

    def scan(self) -> Iterator[Stored]:
        """Every thread and every phrasing, each with its own embedding, in no set order."""

    def most_common(self, field: CountedField) -> dict[str, int]: ...

    def state_revision(self) -> str:
        """Changes whenever any state does."""

    def read_state(self, name: str) -> bytes | None: ...


class Writer(Reader, Protocol):
    def digests(self, keys: Sequence[str]) -> dict[str, str]:
        """Of the committed threads among `keys`."""

    def linked_to(self, entities: Sequence[str], synonyms: Sequence[str]) -> Iterator[Document]:
        """The threads stored with any of these names, ready to be written again."""

    def write(self, documents: Sequence[Document]) -> Written: ...

    def remove(self, keys: Sequence[str]) -> None: ...

    def erase(self) -> None:
        """Leave no trace of removed threads in the store's own files. Call it before `remove`."""

    def write_state(self, name: str, data: bytes) -> None: ...

    def update_state(self, name: str, change: Change) -> None:
        """Loses no other writer's change. `change` may be called more than once."""

    def commit(self, *, patient: bool = True) -> None:
        """Make what was written durable and visible. If patient, wait out a server's restart."""


class Store(Protocol):
    @property
    def name(self) -> str:
        """Safe to print."""

    def manifest(self) -> Manifest | None:
        """What the archive is, even if it is too damaged to open."""

    def open(self) -> Reader | None:
        """The archive as it stands now, or None if there is none."""

    def writing(self, creation: Creation | None = None) -> AbstractContextManager[Writer]:
        """A replacement takes the old archive's place only if the block ends without an error.

        It inherits the state that is `KEPT_ON_REPLACE`.
        """


def no_archive(where: str) -> AskedBeforeError:
    return AskedBeforeError(
        f"There is no archive at {where}. Make one with `askedbefore index FILE`, "
        "or name another with --archive."
    )
