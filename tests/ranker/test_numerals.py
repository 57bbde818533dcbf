import pytest

from ranker.numerals import numbers_in, respelt


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("the twenty third psalm", {"23"}),
        ("forty one or thirteenth", {"41", "13"}),
        ("twenty cats and two dogs", {"20", "2"}),
        ("super bowl xlii in 2008", {"42", "2008"}),
        ("the one i want", set()),
    ],
)
def test_numbers_in(words, expected):
    assert numbers_in(words.split()) == expected


@pytest.mark.parametrize(
    ("word", "other", "same"),
    [
        ("06", "2006", True),
        ("nine", "ix", True),
        ("third", "iii", True),
        ("10", "x", True),
        ("second", "2nd", True),
        ("2", "second", False),
        ("3", "ps3", False),
        ("1906", "2006", False),
    ],
)
def test_only_the_same_number_is_respelt(word, other, same):
    assert respelt(word, [other]) == (other if same else None)
