"""A Stack Exchange Posts.xml. Answers lie far from their questions, so rows meet on disk."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from cqa.errors import AskedBeforeError
from indexer.cleaning import from_html
from indexer.readers.fields import CLEAN
from indexer.readers.streams import (
    MOST_RECORD_CHARACTERS,
    TOO_LARGE,
    BrokenRecordError,
    Raw,
    parse_element,
)

TAG, ROOT = "row", "posts"
_QUESTION, _ANSWER = "1", "2"


def records(rows: Iterator[Raw]) -> Iterator[Raw]:
    """A record is a question with its answers."""
    with closing(sqlite3.connect("")) as spool:
        spool.execute("create table questions (id, position, row)")
        spool.execute("create table answers (parent, row)")
        cut_short = None
        try:
            yield from _spool(rows, spool)
        except AskedBeforeError as error:
            cut_short = error
        spool.execute("create index by_parent on answers (parent)")
        for number, position, row in spool.execute("select * from questions"):
            found = spool.execute("select row from answers where parent = ?", [number])
            thread = [row, *(answer for (answer,) in found)]
            yield Raw(
                position, thread if sum(map(len, thread)) <= MOST_RECORD_CHARACTERS else TOO_LARGE
            )
        if cut_short:
            raise cut_short


def _spool(rows: Iterator[Raw], spool: sqlite3.Connection) -> Iterator[Raw]:
    for position, source in rows:
        try:
            row = parse_element(source)
        except BrokenRecordError as error:
            yield Raw(position, error)
            continue
        if row.get("PostTypeId") == _QUESTION:
            spool.execute(
                "insert into questions values (?, ?, ?)", [row.get("Id"), position, source]
            )
        elif row.get("PostTypeId") == _ANSWER:
            spool.execute("insert into answers values (?, ?)", [row.get("ParentId"), source])


def _answer(row: Any) -> dict[str, Any]:
    text = from_html(row.get("Body", ""))
    return {"text": text, "author": row.get("OwnerUserId"), "score": row.get("Score")}


def parse(sources: list[str]) -> dict[str, Any]:
    question, *rows = map(parse_element, sources)
    answers = {row.get("Id"): _answer(row) for row in rows}
    return {
        CLEAN: 1,
        "id": question.get("Id"),
        "subject": question.get("Title"),
        "content": from_html(question.get("Body", "")),
        "best_answer": answers.pop(question.get("AcceptedAnswerId"), None),
        "other_answers": list(answers.values()),
        "subcategory": ", ".join(re.findall(r"[^<>|]+", question.get("Tags", ""))),
        "date": question.get("CreationDate"),
        "author": question.get("OwnerUserId"),
    }
