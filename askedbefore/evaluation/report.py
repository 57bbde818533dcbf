"""The outcome of an evaluation: tables, plots and a TREC run."""

import os
import re
import tempfile
import textwrap
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from askedbefore.evaluation.display import Plot, Row, grid, heading
from cqa.errors import AskedBeforeError
from cqa.files import write_atomically

_CELL_CHARACTERS = 70
_LINE_CHARACTERS = 100


@dataclass
class Report:
    title: str
    tables: dict[str, list[Row]]
    notes: list[str] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    run: dict[str, list[str]] = field(default_factory=dict)  # each query's ids, best first
    captions: dict[str, str] = field(default_factory=dict)  # what each table counts, by its name

    def to_dict(self) -> dict[str, Any]:
        return {"title": self.title, **self.tables, "notes": self.notes}

    def __str__(self) -> str:
        tables = [self._table_as_text(name) for name, rows in self.tables.items() if rows]
        return "\n\n".join([self.title, *tables, *self.notes])

    def _table_as_text(self, name: str) -> str:
        from tabulate import tabulate

        headers, rows = grid(self.tables[name])
        short = [[_shortened(text) for text in row] for row in rows]
        caption = textwrap.wrap(self.captions.get(name, ""), _LINE_CHARACTERS)
        return "\n".join([heading(name), *caption, tabulate(short, headers, disable_numparse=True)])

    def write_run(self, file: str | os.PathLike[str]) -> None:
        """Scores fall strictly, so that trec_eval breaks no tie its own way."""
        lines = [
            f"{trec_id(query)} Q0 {trec_id(found)} {rank} {len(ids) - rank + 1} askedbefore\n"
            for query, ids in self.run.items()
            for rank, found in enumerate(dict.fromkeys(ids), 1)
        ]
        write_atomically(Path(file), "".join(lines).encode())

    def write_html(self, file: str | os.PathLike[str]) -> None:
        from askedbefore.evaluation.page import render

        write_atomically(Path(file), render(self).encode())


def writable(path: Path | None) -> Path | None:
    """Refuses a path before a long run, whose results could not be saved there."""
    if path is None:
        return None
    try:
        if path.is_dir():
            raise AskedBeforeError(f"{path} is a folder. Name a file to write.")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise AskedBeforeError(
            f"Cannot write {path} ({error.strerror}). Choose another path."
        ) from error
    return path


def trec_id(identifier: str) -> str:
    return re.sub(r"\s", "_", identifier)


def _shortened(text: str) -> str:
    return text if len(text) <= _CELL_CHARACTERS else f"{text[: _CELL_CHARACTERS - 3]}..."
