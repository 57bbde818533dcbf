"""The numbers in a question, however they are written."""

import re

_DIGITS = re.compile(r"\d+(?:\.\d+)*")
_SPELT = {
    word: str(value)
    for start, series in [
        (2, "two three four five six seven eight nine ten eleven twelve"),
        (2, "second third fourth fifth sixth seventh eighth ninth tenth"),
        (2, "ii iii iv"),
        (6, "vi vii viii ix"),
        (13, "thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"),
    ]
    for value, word in enumerate(series.split(), start)
} | {"thirty": "30", "forty": "40", "fifty": "50", "sixty": "60", "hundred": "100"}
_FIRST = {"one", "first", "single"}


def numbers_in(words: list[str]) -> set[str]:
    found = {_SPELT[word] for word in words if word in _SPELT}
    for word in words:
        if not word.isalpha():
            found.update(number.removesuffix(".0") for number in _DIGITS.findall(word))
    return found


def is_year(number: str) -> bool:
    return len(number) == 4 and number.isdigit() and "1000" <= number <= "2100"


def missing(numbers: set[str], words: list[str]) -> set[str]:
    """Those that `words` lack. "06" is 2006, and "first" is 1."""
    others = numbers_in(words) | ({"1"} if _FIRST.intersection(words) else set())
    short_years = {other[2:] for other in others if is_year(other)}
    return {n for n in numbers - others - short_years if not (is_year(n) and n[2:] in others)}
