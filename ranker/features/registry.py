"""How a function becomes a named feature."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from ranker.pair import Pair

OfPair = TypeVar("OfPair", bound=Callable[[Pair], Any])
OfPool = TypeVar("OfPool", bound=Callable[[Sequence[Pair]], Any])


class Feature(NamedTuple):
    group: str
    column: Callable[[Sequence[Pair]], Any]


FEATURES: dict[str, Feature] = {}


def register(name: str, group: str, of_pair: Callable[[Pair], Any]) -> None:
    def column(pairs: Sequence[Pair]) -> list[float]:
        for pair in pairs:  # training meets one pair in many pools
            if name not in pair.values:
                pair.values[name] = float(of_pair(pair))
        return [pair.values[name] for pair in pairs]

    FEATURES[name] = Feature(group, column)


def feature(group: str) -> Callable[[OfPair], OfPair]:
    """For a function of one pair."""

    def named(function: OfPair) -> OfPair:
        register(function.__name__, group, function)
        return function

    return named


def pool_feature(group: str) -> Callable[[OfPool], OfPool]:
    """For a function of all of a question's pairs, which gives a value for each."""

    def named(function: OfPool) -> OfPool:
        FEATURES[function.__name__] = Feature(group, function)
        return function

    return named
