"""The options of one question."""

import datetime as dt
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from cqa.errors import AskedBeforeError
from cqa.stores.protocol import Filter
from cqa.stores.searchable import Conditions

Method = Literal["default", "paper"]
Values = str | int | Iterable[str | int]
MOST_RESULTS = 100
FILTER_FIELDS = ("category", "tag", "source")


def _texts(values: Values) -> tuple[str, ...]:
    every = [values] if isinstance(values, str) or not isinstance(values, Iterable) else values
    texts = tuple(map(str, every))
    if any("\ud800" <= character <= "\udfff" for character in "".join(texts)):
        raise AskedBeforeError("A filter or an id is not valid Unicode. Send it as UTF-8.")
    return texts


@dataclass(frozen=True)
class Choices:
    top: int = 3
    explain: bool = False
    require_entity: bool = False
    method: Method = "default"
    precision: float | None = None
    filter: Mapping[str, Values] | None = None
    since: str | dt.date | None = None
    exclude: Values = ()

    def __post_init__(self) -> None:
        if self.method not in get_args(Method):
            raise AskedBeforeError(f"There is no method {self.method!r}. Use default or paper.")
        if not 1 <= self.top <= MOST_RESULTS:
            raise AskedBeforeError(f"Ask for 1 to {MOST_RESULTS} results.")
        if self.precision is not None and not 0 < self.precision <= 1:
            raise AskedBeforeError("Give a precision above 0 and up to 1, such as 0.9.")
        Conditions(self.narrowing)  # refuses a bad date before any question is asked

    @cached_property
    def narrowing(self) -> Filter:
        wanted = self.filter or {}
        if not isinstance(wanted, Mapping) or not set(wanted) <= set(FILTER_FIELDS):
            raise AskedBeforeError(
                "A filter names a category, a tag or a source, as in tag=wallet."
            )
        categories, tags, sources = (_texts(wanted.get(name, ())) for name in FILTER_FIELDS)
        since = str(self.since) if self.since else None
        return Filter(categories, tags, sources, since, _texts(self.exclude))
