"""Another year, number or version, however it is written."""

import re

from cqa import text
from ranker.conflicts import intent
from ranker.conflicts.sides import Doubt, Side
from ranker.numerals import is_year, missing, numbers_in
from ranker.pair import Pair

_FORMULA = re.compile(r"(?<![\d.])[\d.]+(?: ?[-+*/^×÷] ?[\d.]*\d)+|[=<>&|+*%^]{2,}|!=+")


def _follows_a_name(number: str, side: Side) -> bool:
    """As in "Halo 3"."""
    words = side.whole.gist.words
    names = [mention for mention in side.whole.mentions if mention.is_name]
    return any(number in numbers_in(words[name.first : name.last + 1]) for name in names)


def another_formula(pair: Pair) -> str | None:
    """Words leave out symbols, so 5+3 and 5-3 have the same ones."""
    ours, theirs = (
        {"".join(found.split()) for found in _FORMULA.findall(side.text)}
        for side in (pair.ours, pair.theirs)
    )
    if ours - theirs and theirs - ours:
        return f"it says {min(theirs - ours)}, not {min(ours - theirs)}"
    return None


def another_number(ours: Side, theirs: Side) -> str | None:
    asked, found = (missing(numbers_in(s.passage.words), s.other.words) for s in (ours, theirs))
    if asked and found:
        return f"it says {min(found)}, not {min(asked)}"
    if formula := another_formula(ours.pair):
        return formula
    if asked and intent.asks_for(ours.passage) in ("an amount", "a duration"):
        return Doubt(f"it does not say {min(asked)}")  # the calories in two bananas
    for lone, side, other in ((asked, ours, theirs), (found, theirs, ours)):
        telling = {n for n in lone if is_year(n) or "." in n or _follows_a_name(n, side)}
        if telling and missing(telling, text.words(other.whole.context)):
            return Doubt(f"only one of them says {min(telling)}")
    return None
