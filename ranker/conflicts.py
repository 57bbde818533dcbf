"""Why a look-alike is not the same question. Each rule returns its reason, or nothing."""

from collections.abc import Callable, Iterator
from functools import cached_property

from cqa import text, wordnet
from cqa.analysis import Analysed, Passage
from cqa.encoder import Floats
from cqa.gist import FILLER
from cqa.linking import Mention
from cqa.sharing import overlap
from ranker import intent, numbers
from ranker.pair import Pair
from ranker.word_relations import are_opposites, are_rivals, can_be, is_mainly, mean_the_same

_SAME_WORD = 0.85
_NEAR_WORD = 0.55
_LIGHT = FILLER - {"best", "good", "bad", "new", "right", "point"} | frozenset(
    text.terms(
        """way possible use using able find take put give try kind type sort exactly currently ever
        actually usually really explain say called come best good now still one out up"""
    )
)
_FAILING = frozenset(text.terms("fail refuse stop stuck broken trouble problem avoid prevent free"))
_INABILITY = frozenset({"cant", "cannot", "unable"})
_PIVOTS = {"to": "to", "into": "to", "than": "than", "over": "than", "per": "in"}
_PIVOTS |= {word: word for word in ("for", "in", "before", "after", "by")}
_OPENING_VERBS = frozenset("do does did can could will would has have should".split())
_DETERMINERS = frozenset("a an the my your his her our their".split())


class _Side:
    """One question of a pair, and what the other question leaves unmatched in it."""

    def __init__(self, whole: Analysed, passage: Passage, likeness: Floats, other: Passage) -> None:
        self.whole, self.passage, self.likeness, self.other = whole, passage, likeness, other
        self.best: list[float] = likeness.max(axis=1).tolist()

    @cached_property
    def absent(self) -> list[str]:
        """Words whose stem the other lacks."""
        others = set(self.other.stems)
        pairs = zip(self.passage.words, self.passage.stems, strict=True)
        return [word for word, stem in pairs if stem not in others]

    @cached_property
    def leftovers(self) -> list[int]:
        """Positions of telling words for which the other has no word of like meaning."""
        passage = self.passage
        return [
            at
            for at in passage.carrying
            if self.best[at] < 0.999 and passage.stems[at] not in _LIGHT and not self._explained(at)
        ]

    def _explained(self, at: int) -> bool:
        word, row = self.passage.words[at], self.likeness[at].tolist()
        for place in self.other.carrying:
            other = self.other.words[place]
            if row[place] >= _SAME_WORD or (row[place] > 0.1 and mean_the_same(word, other)):
                return True
            fresh = self.other.stems[place] not in self.passage.stems
            if fresh and row[place] >= _NEAR_WORD and not are_rivals(word, other):
                return True
        return False

    def lone_names(self, shared: list[Mention], other: Analysed) -> list[Mention]:
        """Names that the other question has under no spelling."""
        rivals = [m for m in other.mentions if m.is_name and m.entities]
        taken = {stem for m in rivals for stem in other.gist.stems[m.first : m.last]}
        best = dict(zip(self.passage.words, self.best, strict=True))
        lone = []
        for mention in self.whole.mentions:
            if not mention.is_name or any(overlap(mention, known) for known in shared):
                continue
            words = [w for w in text.words(mention.typed) if w not in text.STOP_WORDS]
            spelt = all(best.get(word, 0) >= 0.9 for word in words) and bool(words)
            # "New York" is spelt inside "New York Mets", yet the tables tell them apart.
            if not spelt or (mention.entities and taken.issuperset(map(text.stem, words))):
                lone.append(mention)
        return lone


class _Sides:
    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.ours = _Side(pair.question, pair.ours, pair.likeness, pair.theirs)
        self.theirs = _Side(pair.candidate, pair.theirs, pair.likeness.T, pair.ours)


def _implied(mention: Mention, other: Analysed, pair: Pair) -> bool:
    """Said in the other's content or answer, or going without saying: the NBA, for the Lakers."""
    known = set(text.terms(f"{other.context} {other.question.category or ''}"))
    known = known.union(*(other.analyser.gazetteer.context_of(s.entity) for s in pair.shared))
    return any(known.issuperset(text.terms(name)) for name in [mention.typed, *mention.entities])


def another_name(sides: _Sides) -> str | None:
    pair = sides.pair
    ours = sides.ours.lone_names([s.ours for s in pair.shared], pair.candidate)
    theirs = sides.theirs.lone_names([s.theirs for s in pair.shared], pair.question)
    theirs = [mention for mention in theirs if not _implied(mention, pair.question, pair)]
    if ours and theirs:
        return f"it is about {theirs[0].typed}, not {ours[0].typed}"
    if ours := [mention for mention in ours if not _implied(mention, pair.candidate, pair)]:
        return f"it does not mention {ours[0].typed}"
    only_names = len(theirs) == sum(mention.is_name for mention in pair.candidate.mentions)
    if only_names and (theirs := [mention for mention in theirs if mention.entities]):
        return f"it is about {theirs[0].typed}"
    return None


def another_number(sides: _Sides) -> str | None:
    first, second = sides.ours.passage.words, sides.theirs.passage.words
    ours = numbers.missing(numbers.numbers_in(first), second)
    theirs = numbers.missing(numbers.numbers_in(second), first)
    if ours and theirs:
        return f"it says {min(theirs)}, not {min(ours)}"
    for lone, side, other in ((ours, sides.ours, sides.theirs), (theirs, sides.theirs, sides.ours)):
        telling = {n for n in lone if numbers.is_year(n) or "." in n or _numbers_a_name(n, side)}
        if telling and numbers.missing(telling, text.words(other.whole.context)):
            return f"only one of them says {min(telling)}"
    return None


def _numbers_a_name(number: str, side: _Side) -> bool:
    """As in "Halo 3"."""
    words = side.whole.gist.words
    return any(
        number in numbers.numbers_in(words[mention.first : mention.last + 1])
        for mention in side.whole.mentions
        if mention.is_name
    )


def _run(passage: Passage, start: int, step: int) -> set[str]:
    """The stems of the phrase that starts here, going left or right."""
    stems: set[str] = set()
    for at in range(start, len(passage.words) if step > 0 else -1, step):
        word = passage.words[at]
        if word in text.STOP_WORDS and (stems or word not in _DETERMINERS):
            break
        if word not in text.STOP_WORDS:
            stems.add(passage.stems[at])
    return stems


def _acts(passage: Passage, at: int) -> bool:
    """A verb with a doer before it: "did Ali beat Frazier", "can dogs eat cat food"."""
    word = passage.words[at]
    return is_mainly(wordnet.VERB, word) or (
        can_be(wordnet.VERB, word) and passage.words[0] in _OPENING_VERBS | text.QUESTION_WORDS
    )


def _directions(passage: Passage) -> Iterator[tuple[str, set[str], set[str]]]:
    """Each pivot, with what stands on its from-side and on its to-side."""
    words = passage.words
    origins = [_run(passage, at + 1, 1) for at, word in enumerate(words) if word == "from"]
    for at, word in enumerate(words):
        pivot = _PIVOTS.get(word)
        if pivot == "in" and "many" not in words:  # only units have a direction: cups in a pint
            continue
        if pivot is None and word not in text.STOP_WORDS and _acts(passage, at):
            pivot = passage.stems[at]
        if pivot:
            before = at - 1 - (word == "than" and words[at - 2 : at - 1] in (["more"], ["less"]))
            left = origins[0] if origins and pivot == "to" else _run(passage, before, -1)
            yield pivot, left, _run(passage, at + 1, 1)
    for at, word in enumerate(words):
        if word == "from" and "to" not in words[at:]:
            yield "to", _run(passage, at + 1, 1), _run(passage, at - 1, -1)


def reversed_direction(sides: _Sides) -> str | None:
    ours, theirs = sides.ours.passage, sides.theirs.passage
    common = set(ours.terms) & set(theirs.terms)
    if len(common) < 2:
        return None
    others = list(_directions(theirs))
    for pivot, left, right in _directions(ours):
        alike = [(a - b, b - a) for other, a, b in others if other == pivot]
        source, target = left - right, right - left
        kept = {
            s for a, b in alike if source & a and target & b for s in (source & a) | (target & b)
        }
        for a, b in alike:
            if (source & b) - kept and (target & a) - kept:
                return f"it has {min(target & a)} and {min(source & b)} the other way round"
    return None


def _negated(passage: Passage) -> dict[str, str]:
    """Each negated stem, with the word that negates it."""
    found = {}
    for at, word in enumerate(passage.words):
        if word in text.NEGATIONS and passage.words[at - 1 : at] != ["or"]:
            following = [place for place in passage.carrying if at < place <= at + 4]
            found |= {passage.stems[place]: word for place in following[:2]}
    return found


def _in_one_role(sides: _Sides, ours: str, theirs: str) -> bool:
    """ "Turn on" opposes "turn off", but "pay on eBay" does not oppose "buy off eBay"."""
    if not {ours, theirs} & text.STOP_WORDS:
        return True
    first, second = sides.ours.passage, sides.theirs.passage
    before = set(first.stems[: first.words.index(ours)]) & {"turn", "switch", "log", "sign", "put"}
    return bool(before.intersection(second.stems[: second.words.index(theirs)]))


def opposite(sides: _Sides) -> str | None:
    for ours in sides.ours.absent:
        for theirs in sides.theirs.absent:
            if are_opposites(ours, theirs) and _in_one_role(sides, ours, theirs):
                return f"it says {theirs}, not {ours}"
    for side, other in ((sides.ours, sides.theirs), (sides.theirs, sides.ours)):
        if text.NEGATIONS.intersection(other.passage.words) or _FAILING & set(other.passage.terms):
            continue
        asks_how = intent.asks_for(" ".join(other.passage.words)) in ("a way", "a place")
        for stem, word in _negated(side.passage).items():
            if stem in other.passage.terms and not (asks_how and word in _INABILITY):
                return f"only one of them says {word}"
    return None


def another_intent(sides: _Sides) -> str | None:
    ours, theirs = (intent.asks_for(" ".join(s.passage.words)) for s in (sides.ours, sides.theirs))
    loose = sides.ours if ours in ("a thing", "yes or no") else sides.theirs
    same_words = set(loose.passage.terms) <= set(loose.other.terms)
    return f"it asks for {theirs}, not {ours}" if intent.differ(ours, theirs, same_words) else None


def another_word(sides: _Sides) -> str | None:
    """Each has a word of its own, and the rest is the same: that word is the whole question."""
    ours, theirs = sides.ours, sides.theirs
    if not ours.leftovers or not theirs.leftovers:
        return None
    few = len(ours.leftovers) + len(theirs.leftovers) <= 4
    for at in ours.leftovers:
        for place in theirs.leftovers:
            first, second = ours.passage.words[at], theirs.passage.words[place]
            if few or (ours.likeness[at, place] > 0.3 and are_rivals(first, second)):
                return f"it says {second}, not {first}"
    return None


RULES: list[Callable[[_Sides], str | None]] = [
    another_name,
    another_number,
    reversed_direction,
    opposite,
    another_intent,
    another_word,
]


def conflicts_of(pair: Pair) -> dict[str, str]:
    if pair.conflicts is None:
        sides = _Sides(pair)
        pair.conflicts = {rule.__name__: reason for rule in RULES if (reason := rule(sides))}
    return pair.conflicts
