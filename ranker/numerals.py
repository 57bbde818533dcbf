"""Numbers, however they are written."""

import re
from functools import lru_cache
from typing import NamedTuple

from cqa import text

_TOKEN = re.compile(
    r"""(?:(?P<name>[a-z]+)-?)?
        (?P<sign>(?:(?<![^\s(])-)?)
        (?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+|(?<![\w.])(?=\.\d))(?:\.\d+)*)(?:(?P<ending>st|nd|rd|th|k)\b)?
      | [a-z]+""",
    re.VERBOSE,
)
_PLACE = re.compile(r"(?:st|second|\dnd|rd|th)$")
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
_SPELT = {
    word: str(value)
    for start, series in [
        (2, "two three four five six seven eight nine ten eleven twelve"),
        (2, "second third fourth fifth sixth seventh eighth ninth tenth"),
        (11, "eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth"),
        (13, "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"),
    ]
    for value, word in enumerate(series.split(), start)
} | {"nineteenth": "19"}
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
def _value(word: str) -> str | None:
    """Of a number in letters."""
    if roman := _ROMAN.fullmatch(word):
        return str(10 * _ROMAN_TENS.index(roman[1]) + _ROMAN_UNITS.index(roman[2]))
    return _SPELT.get(word) or _TENS.get(word)


class Number(NamedTuple):
    value: str
    after: str  # the word before it
    in_a_name: bool  # as in COVID-19 and CO2
    start: int
    end: int


def _joined(earlier: str, word: str) -> str | None:
    """ "Two" then "hundred", or "twenty" then "third"."""
    if not earlier.isdigit():
        return None
    total, more = int(earlier), _SPELT.get(word) or _TENS.get(word) or _PERHAPS.get(word)
    if scale := _SCALES.get(word):
        low = total % scale
        return str(total - low + low * scale) if low else None
    room = 100 if total % 100 == 0 else 10 if total % 10 == 0 and total > 10 else 0
    return str(total + int(more)) if more and int(more) < room else None


@lru_cache(maxsize=4096)
def numbers_in(sentence: str) -> list[Number]:
    found: list[Number] = []
    before, before_start = "", 0
    for token in _TOKEN.finditer(sentence.lower().replace("−", "-")):
        word, last = token[0], found[-1] if found else None
        gap = sentence[last.end : token.start()].strip(" -") if last else "no number"
        if digits := token["digits"]:
            value = token["sign"] + re.sub(r"^(?=\.)", "0", digits.replace(",", ""))
            attached = bool(token["name"])
            value = (
                value + "000"
                if token["ending"] == "k" and value.isdigit()
                else value.removesuffix(".0")
            )
            found.append(Number(value, token["name"] or before, attached, *token.span()))
        elif last and gap in ("", "and") and (total := _spelt_on(last, word, sentence)):
            found[-1] = last._replace(value=total, end=token.end())
        elif word in _SCALES:
            start = before_start if before in ("a", "one") else token.start()
            found.append(Number(str(_SCALES[word]), before, False, start, token.end()))
        elif value := _value(word):
            found.append(Number(value, before, False, *token.span()))
        before, before_start = word, token.start()
    return found


def _spelt_on(last: Number, word: str, sentence: str) -> str | None:
    """Digits go on only into a scale: "5 million", but not "20 first"."""
    return _joined(last.value, word) if word in _SCALES or sentence[last.start].isalpha() else None


def is_year(number: str) -> bool:
    return len(number) == 4 and number.isdigit() and "1000" <= number <= "2100"


def same(first: str, second: str) -> bool:
    """ "06" is 2006."""
    short, long = sorted((first, second), key=len)
    return short.lstrip("0") == long.lstrip("0") or (is_year(long) and short == long[2:])


def missing(sentence: str, other: str) -> list[Number]:
    """The numbers of one text that the other has under no spelling."""
    if not (numbers := numbers_in(sentence)):
        return []
    theirs = [number.value for number in numbers_in(other)]
    theirs += [_PERHAPS[word] for word in text.words(other) if word in _PERHAPS]
    return [ours for ours in numbers if not any(same(ours.value, value) for value in theirs)]


def _forms(typed: str) -> set[str]:
    """Two cups are not the second cup, but "II" may be either."""
    if _ROMAN.fullmatch(typed):
        return {"count", "place"}
    return {"place" if _PLACE.search(typed) else "count"}


def respelt(sentence: str, other: str) -> str:
    """With its numbers as the other text spells them: "2006" for "06", "IX" for "nine"."""
    if not numbers_in(sentence := sentence.lower()):
        return sentence
    other = other.lower()
    spellings = [(n.value, other[n.start : n.end]) for n in numbers_in(other) if not n.in_a_name]
    for number in reversed(numbers_in(sentence)):
        typed = sentence[number.start : number.end]
        alike = [
            s for value, s in spellings if same(value, number.value) and _forms(s) & _forms(typed)
        ]
        if alike and typed not in alike and not number.in_a_name:
            sentence = sentence[: number.start] + alike[0] + sentence[number.end :]
    return sentence
