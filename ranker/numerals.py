"""Numbers, however they are written."""

import re
from functools import lru_cache
from itertools import pairwise

_DIGITS = re.compile(r"\d+(?:\.\d+)*")
_ORDINAL = re.compile(r"\d+(st|nd|rd|th)")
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


def respelt(word: str, others: list[str]) -> str | None:
    """The other word for the same number: "2006" for "06", "IX" for "nine"."""
    if not _is_plain(word):
        return None
    value = set(_values(word))
    same = (o for o in others if (_is_plain(o) or o in _PERHAPS) and not missing(value, [o]))
    return next((other for other in same if _forms(word) & _forms(other)), None)


def _forms(word: str) -> set[str]:
    """Two cups are not the second cup, but "II" may be either."""
    if _ROMAN.fullmatch(word) or (len(word) == 1 and word.isalpha()):
        return {"count", "place"}
    return {"place" if word.endswith(("st", "nd", "rd", "th")) else "count"}


def _is_plain(word: str) -> bool:
    """Not a model's name, such as "ps3"."""
    return is_number(word) and (word.isalpha() or word.isdigit() or bool(_ORDINAL.fullmatch(word)))
