"""Files of questions and pools, where a bad row gets its own error and the rest go on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from askedbefore.engine import Choices, Engine
from askedbefore.replies import Reply
from cqa.errors import AskedBeforeError
from cqa.records import Pool, Question, check_question
from indexer import readers
from indexer.readers import fields, semeval
from indexer.readers.columns import Wanted
from indexer.readers.streams import BrokenRecordError

if TYPE_CHECKING:
    from askedbefore.archive import Archive


def _rows(path: Path, wanted: Wanted, build: Callable[[fields.Fields], Question]) -> Iterator[Any]:
    """Each row as what `build` makes of it, or as a reply that holds its error."""

    def attempt(row: fields.Fields) -> Question | tuple[str | None, Exception]:
        try:
            check_question(question := build(row))
        except (BrokenRecordError, AskedBeforeError) as error:
            return fields.label(row, "id"), error
        return question

    for position, row in readers.read(path, wanted, attempt):
        if isinstance(row, Question):
            yield row
        else:
            row_id, cause = row if isinstance(row, tuple) else (None, row)
            yield Reply(row_id, "none", None, [], [], "", error=f"{position}: {cause}")


def ask(
    archive: "Archive", path: Path, columns: Mapping[str, str], choices: dict[str, Any]
) -> Iterator[Reply]:
    category = choices.pop("category", None)
    Choices(**choices)
    archive.reader()
    for row in _rows(path, Wanted(readers.QUESTIONS, columns), fields.question_from):
        if isinstance(row, Question):
            row = archive.ask(
                row.subject, row.content, row.category or category, id=row.id, **choices
            )
        yield row


def rank(engine: Engine, path: Path, choices: Choices) -> Iterator[Reply]:
    is_xml = path.is_file() and semeval.is_semeval(path)
    for row in (
        semeval.pools(path) if is_xml else _rows(path, Wanted(readers.POOLS), fields.pool_from)
    ):
        yield engine.rank(row, choices) if isinstance(row, Pool) else row


def pool_of(record: fields.Fields) -> Pool:
    try:
        return fields.pool_from(record)
    except BrokenRecordError as error:
        raise AskedBeforeError(f"The pool cannot be ranked: {error}.") from error


def labelled_pools(paths: Sequence[Path]) -> list[Pool]:
    """Pairs that share a question make one pool."""
    pools: dict[object, Pool] = {}
    for path in paths:
        is_xml = path.is_file() and semeval.is_semeval(path)
        rows = (
            semeval.pools(path)
            if is_xml
            else readers.read_all(path, Wanted(readers.POOLS), _labelled)
        )
        for pool in rows:
            key = pool.post.casefold() if len(pool.candidates) == 1 else len(pools)
            pool.id = pool.id or f"q{len(pools) + 1}"
            if key in pools:
                pools[key].candidates += pool.candidates
            else:
                pools[key] = pool
    return [pool for pool in pools.values() if pool.candidates]


def _labelled(row: fields.Fields) -> Pool:
    pool = fields.pool_from(row)
    if any(candidate.relevant is None for candidate in pool.candidates):
        raise BrokenRecordError("a candidate has no `relevant` label")
    return pool
