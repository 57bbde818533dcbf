"""The Python API. The command line and the HTTP server only call this."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from askedbefore.engine import Choices, Engine, Method
from askedbefore.entities import Entities
from askedbefore.replies import Reply
from cqa import cross_encoder, downloads, state
from cqa.analysis import Analyser
from cqa.errors import AskedBeforeError
from cqa.records import Question, Thread
from cqa.stores import store_at
from cqa.stores.protocol import Reader, Store, no_archive

if TYPE_CHECKING:
    from askedbefore.evaluation.report import Report
    from indexer.pipeline import IndexReport

File = str | os.PathLike[str]
Files = File | Iterable[File]


def paths_of(*files: Files) -> list[Path]:
    groups = ([group] if isinstance(group, str | os.PathLike) else group for group in files)
    return [Path(file) for group in groups for file in group]


def _listed(names: str | Sequence[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


class Archive:
    """Resolved questions in a folder, or at http(s)://host:port/NAME.

    With no `where`, only what needs no threads works: `rank`, `entities.link` and the like.
    One object may be shared by threads, and it sees what other processes index.
    """

    def __init__(self, where: File | None = None) -> None:
        self.where = where
        self._store = None if where is None else store_at(os.fspath(where))
        self._loaded: tuple[str, Engine] | None = None
        self._lock = threading.Lock()

    @property
    def entities(self) -> Entities:
        return Entities(self)

    @property
    def store(self) -> Store:
        if self._store is None:
            raise AskedBeforeError("This needs an archive. Name its folder or its URL.")
        return self._store

    def reader(self) -> Reader:
        with self._lock:
            if (reader := self.store.open()) is None:
                raise no_archive(self.store.name)
            return reader

    def engine(self, reader: Reader | None = None, aliases: Files = ()) -> Engine:
        """The archive's aliases, counts and model as they stand; `aliases` lie over them."""
        reader = reader or (self.reader() if self._store else None)
        revision = reader.state_revision() if reader else ""
        with self._lock:
            if self._loaded is None or self._loaded[0] != revision:
                self._loaded = revision, Engine.of(reader) if reader else Engine(Analyser())
            engine = self._loaded[1]
        if paths := paths_of(aliases):
            from indexer.alias_import import table_of

            return engine.with_analyser(engine.analyser.with_aliases(table_of(paths)))
        return engine

    def index(
        self,
        *files: Files,
        aliases: Files = (),
        source: str | None = None,
        url_template: str | None = None,
        replace: bool = False,
        embeddings: bool | None = None,
        columns: Mapping[str, str] | None = None,
        categories: str | Sequence[str] = (),
        languages: str | Sequence[str] = "en",
        limit: int | None = None,
        slice: tuple[int, int] = (1, 1),
        shards: int | None = None,
        replicas: int | None = None,
        on_progress: Callable[[int], object] = lambda read: None,
        on_problem: Callable[[str], object] = lambda message: None,
    ) -> "IndexReport":
        """Add the files' threads, creating the archive if need be. See docs/indexing.md."""
        from indexer.documents import Selection
        from indexer.job import index_files
        from indexer.pipeline import Options

        selection = Selection(_listed(categories), _listed(languages))
        return index_files(
            self.store,
            paths_of(*files),
            paths_of(aliases),
            Options(selection, source, url_template, limit, slice, on_progress, on_problem),
            columns=columns or {},
            embeddings=embeddings,
            replace=replace,
            shards=shards,
            replicas=replicas,
        )

    def ask(
        self,
        subject: str,
        content: str | None = None,
        category: str | None = None,
        *,
        id: str | None = None,
        top: int = Choices.top,
        explain: bool = False,
        require_entity: bool = False,
        method: Method = "default",
        precision: float | None = None,
    ) -> Reply:
        """A past answer, related questions, or nothing."""
        question = Question(subject=subject, id=id, content=content or "", category=category)
        choices = Choices(top, explain, require_entity, method, precision)
        reader = self.reader()
        return self.engine(reader).ask(reader, question, choices)[0]

    def ask_file(
        self, file: File, columns: Mapping[str, str] | None = None, **choices: Any
    ) -> Iterator[Reply]:
        """A reply for each row, in order. A bad row's reply has `error`, and the rest go on."""
        from askedbefore import batches

        return batches.ask(self, Path(file), columns or {}, choices)

    def rank(
        self,
        pool: Mapping[str, Any],
        *,
        explain: bool = False,
        method: Method = "default",
        precision: float | None = None,
    ) -> Reply:
        """Step 2 alone: every one of the pool's `candidates`, best first."""
        from askedbefore import batches

        choices = Choices(explain=explain, method=method, precision=precision)
        return self.engine().rank(batches.pool_of(pool), choices)

    def rank_file(self, file: File, aliases: Files = (), **choices: Any) -> Iterator[Reply]:
        from askedbefore import batches

        return batches.rank(self.engine(aliases=aliases), Path(file), Choices(**choices))

    def train(self, *files: Files, seed: int = 0) -> "Report":
        """Fit the ranker to labelled pools or pairs, and store it with the archive."""
        from askedbefore import training

        return training.train(self, paths_of(*files), seed)

    def learn_topics(self) -> list[str]:
        """Learn the paper method's LDA topics from the archive. Returns the categories."""
        from askedbefore import training

        return training.learn_topics(self)

    def reset_training(self) -> None:
        with self.store.writing() as writer:
            for name in (*state.MODELS.values(), state.TOPICS):
                writer.write_state(name, b"")

    def remove(self, *ids: str | Iterable[str], source: str | None = None) -> int:
        """Delete threads: all of them or, if an id is unknown or in two sources, none."""
        from indexer.removal import remove_threads

        wanted = [
            str(one) for some in ids for one in ([some] if isinstance(some, str | int) else some)
        ]
        return remove_threads(self.store, wanted, source)

    def export(self) -> Iterator[dict[str, Any]]:
        """Every thread, as a record that `index` reads back whole."""
        from indexer.readers.fields import CLEAN, EXPORT_FORMAT

        return (_exported(thread) | {CLEAN: EXPORT_FORMAT} for thread in self.reader().threads())

    def info(self) -> dict[str, Any]:
        reader = self.reader()
        return {
            "archive": self.store.name,
            "questions": reader.count(),
            **reader.describe(),
            "format": reader.manifest.format,
            "encoder": reader.manifest.encoder,
            "model": "trained" if any(map(reader.read_state, state.MODELS.values())) else "shipped",
            "sources": reader.most_common("source"),
            "categories": dict(list(reader.most_common("category").items())[:30]),
        }


def _exported(thread: Thread) -> dict[str, Any]:
    def brief(answer: dict[str, Any]) -> Any:
        return answer["text"] if len(answer) == 1 else answer

    record: dict[str, Any] = msgspec.to_builtins(thread)
    if thread.best_answer:
        record["best_answer"] = brief(record["best_answer"])
    if thread.other_answers:
        record["other_answers"] = list(map(brief, record["other_answers"]))
    return record


_without_archive = cache(Archive)


def rank(pool: Mapping[str, Any], **choices: Any) -> Reply:
    """`Archive.rank`, with the word counts and topics that ship with the model."""
    return _without_archive().rank(pool, **choices)


def fetch_models() -> Path:
    """Download all that later runs need, and return the folder that holds it."""
    downloads.encoder_folder()
    cross_encoder.fetch()
    downloads.tagger_folder()
    return downloads.cache_folder()
