"""Recognising the columns of a user's file under their usual names."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from cqa.errors import AskedBeforeError

# For each field, the names that it goes by, in order of preference. A column serves one field.
_NAMES = {
    name: spellings.split()
    for name, spellings in {
        "subject": "subject questiontitle title ticketsubject question questiontext questions "
        "summary query question1 q issue problem",
        "best_answer": "bestanswer acceptedanswer answer answertext answerbody solution resolution "
        "resolutionnotes fix response reply agentreply answer1 a",
        "content": "content questioncontent questionbody body description ticketdescription "
        "details question message text",
        "other_answers": "otheranswers answers nbestanswers replies",
        "id": "id uri questionid ticketid threadid topicid postid ticket issuekey",
        "category": "category maincat maincategory section",
        "subcategory": "subcategory subcat tags",
        "topic": "topic cat",
        "date": "date created createdat createddate creationdate datecreated timestamp",
        "author": "author asker requester user",
        "language": "language lang qlang",
        "url": "url link permalink",
        "source": "source",
        "expect": "expect expected",
        "candidates": "candidates",
        "candidate": "candidate question2",
        "relevant": "relevant isduplicate duplicate label",
        "entity": "entity name canonical canonicalname",
        "alias": "alias nickname synonym aliases",
    }.items()
}
_FURTHER_ANSWER = re.compile(r"(other)?(answer|reply|response)\d+")


def _bare(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).lower())


@dataclass(frozen=True)
class Wanted:
    """What a file must hold, as alternatives of fields, and the user's own names for fields."""

    needs: Sequence[Sequence[str]]
    columns: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if unknown := [name for name in self.columns if name not in _NAMES]:
            raise AskedBeforeError(f"No field is called {unknown[0]}. Use: {', '.join(_NAMES)}.")

    def recognise(self, header: Sequence[object]) -> dict[str, list[int]]:
        """For each field that is there, the positions of its columns."""
        free = dict(enumerate(map(_bare, header)))
        found: dict[str, list[int]] = {}
        given = {name: [_bare(column)] for name, column in self.columns.items()}
        for name, spellings in [*given.items(), *(i for i in _NAMES.items() if i[0] not in given)]:
            places = [at for spelling in spellings for at in free if free[at] == spelling]
            if places:
                found[name] = places[:1]
                del free[places[0]]
        answer_names = _NAMES["best_answer"]
        if more := [
            at for at, n in free.items() if n in answer_names or _FURTHER_ANSWER.fullmatch(n)
        ]:
            found.setdefault("other_answers", []).extend(more)
        return found

    def lacking(self, found: Mapping[str, object]) -> str | None:
        needs = [*self.needs, *([name] for name in self.columns)]
        return next((need[0] for need in needs if not any(name in found for name in need)), None)

    def refusal(self, name: object, header: Sequence[object]) -> AskedBeforeError:
        field = self.lacking(self.recognise(header))
        seen = ", ".join(str(cell)[:30] for cell in header[:12] if cell not in ("", None))
        if field and field in self.columns:
            return AskedBeforeError(
                f"{name} has no column {self.columns[field]!r}. It has: {seen}."
            )
        mappable = {need[0] for need in self.needs} <= {"subject", "best_answer"}
        advice = f"Name it with --column {field}=NAME" if mappable else "Add it"
        return AskedBeforeError(f"{name} has no {field} column (it has: {seen}). {advice}.")


def fields_of(row: Sequence[Any], places: Mapping[str, list[int]]) -> dict[str, Any]:
    cells = {name: [row[at] for at in ats if at < len(row)] for name, ats in places.items()}
    fields = {name: values[0] for name, values in cells.items() if values}
    fields["other_answers"] = [a for cell in cells.get("other_answers", []) for a in _listed(cell)]
    return fields


def _listed(cell: Any) -> list[Any]:
    if isinstance(cell, str) and cell.startswith(('["', "[{", "[]")):
        try:
            return msgspec.json.decode(cell, type=list)
        except (msgspec.DecodeError, UnicodeError):
            pass  # an answer that happens to start with a bracket
    return cell if isinstance(cell, list) else [cell]
