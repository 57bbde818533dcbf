"""What kind of answer a question asks for."""

import re
from functools import lru_cache

_WHAT = r"(?:whats?|which)(?: is| was| are| were)?(?: the)?"
_VERB = r"(?:is|was|are|were|do|does|did|will|would|can|could|should|has|have|to)"
_KINDS = {
    kind: re.compile(rf"\b(?:{pattern})\b")
    for kind, pattern in {
        "a reason": r"why|how come|what (?:causes?|makes)|reasons?|causes? of",
        "a duration": r"how long|how (?:many|much) (?:time|hours|minutes|days|weeks|months|years)",
        "an amount": r"how (?:much|many)|number of",
        "a time": rf"^when(?!.* (?:how|what|why))|when {_VERB}|{_WHAT} (?:time|year|date|day|month|age)",
        "a place": rf"^where|where {_VERB}|{_WHAT} (?:city|country|state|place|site|website|store)",
        "a person": rf"^who[sm]?|who {_VERB}",
        "a measure": r"how (?:old|tall|big|far|often|fast|high|deep|heavy|large|wide|hot|cold)",
        "a way": r"how|ways? (?:to|of|i)|steps|tips",
        "a thing": r"whats?|which",
        "yes or no": r"^(?:is|are|was|were|do|does|did|will|should|has|have|can(?! (?:any|some|you)))",
    }.items()
}
_LOOSE = frozenset({"a way", "a thing", "yes or no"})
# One question can be put either way: "where do I buy it" and "how do I get it".
_INTERCHANGEABLE = [
    {"a place", "a way"},
    {"a duration", "a time"},
    {"a duration", "a measure"},
    {"an amount", "a measure"},
]


@lru_cache(maxsize=4096)
def asks_for(words: str) -> str | None:
    """By the first asking word; "how much" comes before "how" in the list, and so wins over it."""
    found = {kind: match for kind, pattern in _KINDS.items() if (match := pattern.search(words))}
    if len(found) > 1:
        found.pop("yes or no", None)  # "Does anyone know why ..."
    telling = {kind: match for kind, match in found.items() if kind != "a thing"} or found
    return min(telling, key=lambda kind: telling[kind].start(), default=None)


def differ(ours: str | None, theirs: str | None, nothing_else_differs: bool) -> bool:
    """ "What" and "is" take their sense from other words: "what is the price" is "how much"."""
    if ours is None or theirs is None or ours == theirs:
        return False
    if {ours, theirs} <= _LOOSE or {ours, theirs} in _INTERCHANGEABLE:
        return False
    return nothing_else_differs or not {ours, theirs} & {"a thing", "yes or no"}
