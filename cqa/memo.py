"""A cache for what is looked up once a word."""

from collections.abc import Callable, Hashable
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_MOST_KEPT = 150_000


class _Memo(dict[Key, Value]):
    def __init__(self, work: Callable[[Key], Value]) -> None:
        self._work = work

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _MOST_KEPT:
            self.clear()
        self[key] = value = self._work(key)
        return value


def memo(work: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """A hit costs a fraction of `lru_cache`'s, which has to reorder its entries."""
    return _Memo(work).__getitem__
