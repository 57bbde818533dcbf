"""CSV and TSV files, the Yahoo! Answers topic CSV, and plain text with a question a line."""

import csv
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any

import charset_normalizer

from cqa.errors import AskedBeforeError
from indexer.cleaning import from_typed
from indexer.readers import tables
from indexer.readers.columns import Wanted
from indexer.readers.fields import CLEAN
from indexer.readers.streams import (
    MOST_RECORD_CHARACTERS,
    TOO_LARGE,
    BrokenRecordError,
    Raw,
    blocks,
    encoding_of,
    split,
)

_DELIMITERS = ",\t;|"
_YAHOO_TOPICS = (
    "Society & Culture|Science & Mathematics|Health|Education & Reference|Computers & Internet|"
    "Sports|Business & Finance|Entertainment & Music|Family & Relationships|Politics & Government"
)
_TOPIC_NAMES = {str(n): name for n, name in enumerate(_YAHOO_TOPICS.split("|"), 1)}

Lines = Iterator[tuple[int, str | None]]


def _encoding(head: bytes) -> str:
    if (marked := encoding_of(head)) != "utf-8":
        return marked
    whole_lines = head[: head.rfind(b"\n") + 1] if len(head) > 100_000 else head
    found = charset_normalizer.from_bytes(
        whole_lines, cp_isolation=["utf_8", "cp1252"], threshold=9
    )
    return "utf_8" if not found or "utf_8" in {m.encoding for m in found} else found[0].encoding


def _rows(lines: Lines, delimiter: str) -> Iterator[Raw]:
    """After a quote that never closes, reading starts again at the next line."""
    csv.field_size_limit(max(csv.field_size_limit(), MOST_RECORD_CHARACTERS))
    again: deque[tuple[int, str | None]] = deque()
    taken: list[tuple[int, str | None]] = []

    def feed() -> Iterator[str]:
        while item := (again.popleft() if again else next(lines, None)):
            taken.append(item)
            if item[1] is None:
                raise csv.Error
            yield item[1] + "\n"

    while True:
        try:
            for row in csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True):
                yield Raw(f"line {taken[0][0]}", row)
                taken.clear()
            return
        except csv.Error:
            (number, line), *rest = taken
            again.extendleft(reversed(rest))
            taken.clear()
            if line is None:
                yield Raw(f"line {number}", TOO_LARGE)
            elif line.count('"') % 2 == 0:  # quotes that are only punctuation
                yield Raw(f"line {number}", next(csv.reader([line], delimiter=delimiter)))
            else:
                yield Raw(f"line {number}", BrokenRecordError("it has a quote that is not closed"))


def _is_topic_row(row: Any) -> bool:
    return isinstance(row, list) and len(row) == 4 and row[0] in _TOPIC_NAMES


def _topic_fields(row: Any) -> Any:
    if not _is_topic_row(row):
        return BrokenRecordError("it is not: class from 1 to 10, title, content, best answer")
    texts = [from_typed(cell.replace("\\n", "\n")) for cell in row[1:]]
    named = zip(("subject", "content", "best_answer"), texts, strict=True)
    return {CLEAN: 1, "category": _TOPIC_NAMES[row[0]], **dict(named)}


def _question_lines(lines: Lines) -> Iterator[Raw]:
    for number, line in lines:
        if line is None or line.strip():
            yield Raw(f"line {number}", TOO_LARGE if line is None else {"subject": line})


def records(parts: Sequence[Path], head: bytes, wanted: Wanted) -> Iterator[Raw]:
    encoding = _encoding(head)
    if "\0" in (text := head.decode(encoding, "replace"))[:1000]:
        raise AskedBeforeError(f"{parts[0]} is not in a format that askedbefore reads. See --help.")
    lines = split(blocks(parts, encoding), "\n")
    starts = {}
    for delimiter in _DELIMITERS:
        rows = _rows(split(iter([text.replace("\r\n", "\n").replace("\r", "\n")]), "\n"), delimiter)
        starts[delimiter] = list(islice((r for r in rows if r.payload), tables.HEADER_WITHIN))
    fits = {d: tables.find_header(start, wanted) for d, start in starts.items()}
    widths = {
        d: len(row) if isinstance(row := starts[d][at].payload, list) else 0
        for d, (_, at) in fits.items()
    }
    delimiter = max(_DELIMITERS, key=lambda d: (fits[d][0], widths[d]))
    usable, start = fits[delimiter][0][0], [row for _, row in starts[delimiter]]
    if not usable and _is_topic_row(start[0]) and not wanted.columns:
        return (Raw(at, _topic_fields(row)) for at, row in _rows(lines, delimiter) if row)
    only_questions = list(wanted.needs) == [["subject"]] and not wanted.columns
    if only_questions and widths[delimiter] == 1 and usable:
        return tables.records(parts[0], _rows(lines, "\x1f"), wanted)
    if only_questions and not usable:
        if not {".csv", ".tsv"} & {suffix.lower() for suffix in parts[0].suffixes}:
            return _question_lines(lines)
        if widths[delimiter] == 1:
            return tables.records(parts[0], _rows(chain([(0, "subject")], lines), "\x1f"), wanted)
    return tables.records(parts[0], _rows(lines, delimiter), wanted)
