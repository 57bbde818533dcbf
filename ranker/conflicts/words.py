"""A word that turns the question into another one: its opposite, or a rival in its place."""

from itertools import product

from cqa import text, wordnet
from cqa.analysis import Passage
from ranker.conflicts import intent, numbers
from ranker.conflicts.sides import LIGHT, Side, nearly_the_same
from ranker.conflicts.word_relations import are_opposites, are_rivals

_FAILING = frozenset(text.terms("fail refuse stop stuck broken trouble avoid prevent ignore free"))
_INABILITY = frozenset({"cant", "cannot", "unable"})
_TAKE_A_PARTICLE = frozenset({"turn", "switch", "log", "sign", "put"})
_FEW_LEFTOVERS = 3
_ALIKE_IN_CONTEXT = 0.4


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
    if not {first, second} & text.STOP_WORDS:
        return True
    verbs = _TAKE_A_PARTICLE.intersection(ours.stems[: ours.words.index(first)])
    return bool(verbs.intersection(theirs.stems[: theirs.words.index(second)]))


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
            return f"only one of them says {word}"
    return None


def opposite(ours: Side, theirs: Side) -> str | None:
    for first in ours.absent:
        for second in theirs.absent:
            if (
                are_opposites(first, second)
                and nearly_the_same(ours, theirs)
                and _in_one_role(ours.passage, ours.other, first, second)
            ):
                return f"it says {second}, not {first}"
    return _one_is_negated(ours, theirs) or _one_is_negated(theirs, ours)


def _neighbours(passage: Passage, at: int) -> tuple[str, str]:
    """The carrying words on either side; the start and the end count as words."""
    stems = ["^", *passage.terms, "$"]
    place = passage.carrying.index(at)
    return stems[place], stems[place + 2]


def _in_one_place(ours: Side, theirs: Side, at: int, place: int) -> bool:
    first, second = ours.passage.words[at], theirs.passage.words[place]
    kinds = [
        p
        for p in range(wordnet.ADVERB + 1)
        if wordnet.can_be(p, first) and wordnet.can_be(p, second)
    ]
    known = wordnet.bases(first) and wordnet.bases(second)
    alike = _neighbours(ours.passage, at) == _neighbours(theirs.passage, place)
    return alike and bool(kinds or not known)


def _share_only_names(ours: Side) -> bool:
    """Then the words that differ are all that is asked: a player's height, or his weight."""
    named = {s for m in ours.whole.mentions if m.is_name for s in text.terms(m.typed)}
    named.update(*(text.terms(match.typed) for match in ours.shared))
    own = set(ours.whole.gist.terms)
    passage, leftovers = ours.passage, set(ours.leftovers)
    common = [passage.words[at] for at in passage.carrying if at not in leftovers]
    plain = [w for w in common if text.stem(w) in own - named - LIGHT and not numbers.is_number(w)]
    return not plain


def _plain_leftovers(side: Side) -> list[int]:
    """Names and numbers have rules of their own."""
    named = {w for m in side.whole.mentions if m.is_name for w in text.words(m.typed)}
    words = side.passage.words
    return [
        at for at in side.leftovers if words[at] not in named and not numbers.is_number(words[at])
    ]


def another_word(ours: Side, theirs: Side) -> str | None:
    """A reworded question differs here and there. A different one differs at one spot."""
    if not ours.leftovers or not (mine := _plain_leftovers(ours)):
        return None
    yours = _plain_leftovers(theirs)
    few = len(mine) + len(yours) <= _FEW_LEFTOVERS
    all_that_is_asked = len(mine) + len(yours) <= _FEW_LEFTOVERS + 1 and _share_only_names(ours)
    for at, place in product(mine, yours):
        first, second = ours.passage.words[at], theirs.passage.words[place]
        if ours.likeness[at, place] > (0.25 if few else 0.5) and are_rivals(first, second):
            return f"it says {second}, not {first}"
        swapped = all_that_is_asked or (few and _in_one_place(ours, theirs, at, place))
        if swapped and ours.pair.likeness_in_context(first, second) < _ALIKE_IN_CONTEXT:
            return f"it says {second}, not {first}"
    return None
