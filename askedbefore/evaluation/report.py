"""The outcome of an evaluation: tables, plots and a TREC run."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from cqa.files import write_atomically

Row = dict[str, Any]


@dataclass
class Plot:
    title: str
    x_label: str
    y_label: str
    series: Mapping[str, tuple[Sequence[float], Sequence[float]]]
    kind: Literal["lines", "bars", "diagonal"] = "lines"


@dataclass
class Report:
    title: str
    tables: dict[str, list[Row]]
    notes: list[str] = field(default_factory=list)
    plots: list[Plot] = field(default_factory=list)
    run: dict[str, list[str]] = field(default_factory=dict)  # each query's ids, best first

    def to_dict(self) -> dict[str, Any]:
        return {"title": self.title, **self.tables, "notes": self.notes}

    def __str__(self) -> str:
        from tabulate import tabulate

        tables = [
            f"{heading(name)}\n"
            + tabulate(
                [{k: cell(v) for k, v in row.items()} for row in rows],
                "keys",
                disable_numparse=True,
            )
            for name, rows in self.tables.items()
            if rows
        ]
        return "\n\n".join([self.title, *tables, *self.notes])

    def write_run(self, file: str | os.PathLike[str]) -> None:
        """Scores fall strictly, so that trec_eval breaks no tie its own way."""
        lines = [
            f"{_field(query)} Q0 {_field(found)} {rank} {len(ids) - rank + 1} askedbefore\n"
            for query, ids in self.run.items()
            for rank, found in enumerate(dict.fromkeys(ids), 1)
        ]
        write_atomically(Path(file), "".join(lines).encode())

    def write_html(self, file: str | os.PathLike[str]) -> None:
        from askedbefore.evaluation.page import render

        write_atomically(Path(file), render(self).encode())


def _field(identifier: str) -> str:
    return re.sub(r"\s", "_", identifier)


def heading(name: str) -> str:
    return name.replace("_", " ").capitalize()


def cell(value: Any) -> str:
    if isinstance(value, list):
        return " to ".join(f"{end:.3f}" for end in value)
    if isinstance(value, float):
        return f"{value:.4f}" if abs(value) <= 1 else f"{value:.2f}"
    return "-" if value is None else " ".join(str(value).split())[:70]
