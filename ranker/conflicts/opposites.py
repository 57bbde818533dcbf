"""An antonym, or a negation on one side only."""

from cqa import text
from cqa.analysis import Passage
from ranker.conflicts import intent
from ranker.conflicts.sides import Doubt, Side, nearly_the_same
from ranker.conflicts.word_relations import are_opposites

_FAILING = frozenset(text.terms("fail refuse stop stuck broken trouble avoid prevent ignore free"))
_INABILITY = frozenset({"cant", "cannot", "unable"})
_TAKE_A_PARTICLE = frozenset({"turn", "switch", "log", "sign", "put"})


def _negated(passage: Passage) -> dict[str, str]:
    """Each negated stem, with the word that negates it."""
    found: dict[str, str] = {}
    for at, word in enumerate(passage.words):
        if word in text.NEGATIONS and passage.words[at - 1 : at] != ["or"]:
            following = [place for place in passage.carrying if at < place <= at + 4]
            found |= {passage.stems[place]: word for place in following[:2]}
    return found


def _in_one_role(ours: Passage, theirs: Passage, first: str, second: str) -> bool:
    """ "Turn on" opposes "turn off", but "pay on eBay" does not oppose "buy off eBay"."""
    if "come" in (first, second) and "how come" in " ".join(ours.words + theirs.words):
        return False
    if not {first, second} & text.STOP_WORDS:
        return True
    verbs = _TAKE_A_PARTICLE.intersection(ours.stems[: ours.words.index(first)])
    return bool(verbs.intersection(theirs.stems[: theirs.words.index(second)]))


def _of_strength(reason: str, ours: Side, theirs: Side) -> str:
    """Where more than this word differs, the rest may turn it back: "hide", "without showing"."""
    others = len(set(ours.passage.terms) ^ set(theirs.passage.terms)) > 2
    return Doubt(reason) if others else reason


def _one_is_negated(side: Side, other: Side) -> str | None:
    if text.NEGATIONS.isdisjoint(side.absent) or not text.NEGATIONS.isdisjoint(other.passage.words):
        return None
    if (
        _FAILING.intersection(map(text.stem, other.absent))
        or other.leftovers
        or len(side.leftovers) > 1
    ):
        return None  # it may say the same thing without a "not"
    asks_how = intent.asks_for(other.passage) in ("a way", "a place")
    for stem, word in _negated(side.passage).items():
        if stem in other.passage.terms and not (asks_how and word in _INABILITY):
            return _of_strength(f"only one of them says {word}", side, other)
    return None


def opposite(ours: Side, theirs: Side) -> str | None:
    for first in ours.absent:
        for second in theirs.absent:
            if (
                are_opposites(first, second)
                and nearly_the_same(ours, theirs)
                and _in_one_role(ours.passage, ours.other, first, second)
            ):
                return _of_strength(f"it says {second}, not {first}", ours, theirs)
    return _one_is_negated(ours, theirs) or _one_is_negated(theirs, ours)
