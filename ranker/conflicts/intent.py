"""Another kind of answer asked for: when, and not where."""

import re
from functools import lru_cache

from cqa.analysis import Passage
from ranker.conflicts.sides import Doubt, Side

_WHAT = r"(?:whats?|which)(?: is| was| are| were)?(?: the)?"
_VERB = r"(?:is|was|are|were|do|does|did|will|would|can|could|should|has|have|to)"
_KINDS = {
    kind: re.compile(rf"\b(?:{pattern})\b")
    for kind, pattern in {
        "a reason": r"why|how come|what (?:causes?|makes)|reasons?|causes? of",
        "a duration": r"how (?:long|much time|many (?:hours|minutes|days|weeks|months|years))",
        "an amount": rf"how (?:much|many)|{_WHAT} number of",
        "a time": rf"^when(?!.* (?:how|what|why))|when {_VERB}"
        rf"|{_WHAT} (?:time|year|date|day|month)",
        "a place": rf"^where|where {_VERB}|{_WHAT} (?:city|country|state|place|(?:web)?site|store)",
        "a person": rf"^who[sm]?|who {_VERB}",
        "a measure": rf"{_WHAT} age|how (?:old|tall|big|far|often|fast|high|deep"
        r"|heavy|large|wide|hot|cold)",
        "a way": r"how|ways? (?:to|of|i)|steps|tips",
        "a thing": r"whats?|which",
        "yes or no": r"^(?:is|are|was|were|do|does|did|will|should|has|have|can)(?! any| some)",
    }.items()
}
_OPEN = frozenset({"a thing", "yes or no"})
_LOOSE = _OPEN | {"a way"}
# One question can be put either way: "where do I buy it" and "how do I get it".
_INTERCHANGEABLE = [
    {"a place", "a way"},
    {"a duration", "a time"},
    {"a duration", "a measure"},
    {"an amount", "a measure"},
]


def asks_for_a_fact(passage: Passage) -> bool:
    return asks_for(passage) not in (None, "a way", "yes or no")


def asks_for(passage: Passage) -> str | None:
    return _kind(" ".join(passage.words))


@lru_cache(maxsize=256)
def _kind(words: str) -> str | None:
    """By the first asking word. "How much" is listed before "how", and so wins over it."""
    found = {kind: match for kind, pattern in _KINDS.items() if (match := pattern.search(words))}
    if len(found) > 1:
        found.pop("yes or no", None)  # "Does anyone know why ..."
    telling = {kind: match for kind, match in found.items() if kind != "a thing"} or found
    return min(telling, key=lambda kind: telling[kind].start(), default=None)


def another_intent(ours: Side, theirs: Side) -> str | None:
    asked, found = asks_for(ours.passage), asks_for(theirs.passage)
    kinds = {asked, found}
    if None in kinds or asked == found or kinds <= _LOOSE or kinds in _INTERCHANGEABLE:
        return None
    if kinds & _OPEN:
        # "What" and "is" take their sense from other words: "what is the price" is "how much".
        loose = ours if asked in _OPEN else theirs
        if not set(loose.passage.terms) <= set(loose.other.terms):
            return None
    reason = f"it asks for {found}, not {asked}"
    return Doubt(reason) if kinds & _LOOSE else reason  # "how did he die" may ask for a reason
