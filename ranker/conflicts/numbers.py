"""Another year, number or version, however it is written."""

import re
from functools import lru_cache
from itertools import pairwise

from cqa import text
from ranker.conflicts import intent
from ranker.conflicts.sides import Doubt, Side
from ranker.pair import Pair

_DIGITS = re.compile(r"\d+(?:\.\d+)*")
_FORMULA = re.compile(r"(?<![\d.])[\d.]+(?: ?[-+*/^×÷] ?[\d.]*\d)+|[=<>&|+*%^]{2,}|!=+")
_SPELT = {
    word: str(value)
    for start, series in [
        (2, "two three four five six seven eight nine ten eleven twelve"),
        (2, "second third fourth fifth sixth seventh eighth ninth tenth"),
        (11, "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth"),
        (13, "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"),
    ]
    for value, word in enumerate(series.split(), start)
} | {"nineteenth": "19", "hundred": "100"}
_TENS = {
    word: str(10 * tens)
    for tens, stem in enumerate("twent thirt fort fift sixt sevent eight ninet".split(), 2)
    for word in (f"{stem}y", f"{stem}ieth")
}
# Each is a number only sometimes, so it may match one, but never conflicts.
_PERHAPS = {"one": "1", "first": "1", "single": "1", "v": "5", "x": "10"}
_ROMAN = re.compile(r"(?=..)(xl|l?x{0,3})(ix|iv|v?i{0,3})")
_ROMAN_TENS = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"]
_ROMAN_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]


@lru_cache(maxsize=50_000)
def _values(word: str) -> list[str]:
    if roman := _ROMAN.fullmatch(word):
        return [str(10 * _ROMAN_TENS.index(roman[1]) + _ROMAN_UNITS.index(roman[2]))]
    if spelt := _SPELT.get(word) or _TENS.get(word):
        return [spelt]
    return [number.removesuffix(".0") for number in _DIGITS.findall(word)]


def is_number(word: str) -> bool:
    return bool(_values(word))


def numbers_in(words: list[str]) -> set[str]:
    found: list[str] = []
    for before, word in pairwise(["", *words]):
        units = _SPELT.get(word) or _PERHAPS.get(word, "")
        if before in _TENS and len(units) == 1:
            found[-1] = found[-1][0] + units  # twenty-third
        else:
            found += _values(word)
    return set(found)


def is_year(number: str) -> bool:
    return len(number) == 4 and number.isdigit() and "1000" <= number <= "2100"


def missing(numbers: set[str], words: list[str]) -> set[str]:
    """Those that `words` lack. "06" is 2006, and "first" is 1."""
    if not numbers:
        return numbers
    others = numbers_in(words) | {_PERHAPS[word] for word in words if word in _PERHAPS}
    short_years = {other[2:] for other in others if is_year(other)}
    return {n for n in numbers - others - short_years if not (is_year(n) and n[2:] in others)}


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
