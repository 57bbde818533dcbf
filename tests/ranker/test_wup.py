import csv

import pytest

from askedbefore import relatedness
from ranker.wup import word_relatedness
from tests.helpers import ROOT


def test_words_equal_nltk_on_5000_recorded_pairs():
    rows = list(csv.reader((ROOT / "tests" / "data" / "nltk-wup.csv").read_text().splitlines()))
    assert len(rows) == 5000
    assert [row for row in rows if abs(word_relatedness(*row[:2]) - float(row[2])) > 1e-6] == []


def test_the_papers_example():
    assert relatedness("Fish", "eagle") == pytest.approx(0.7826, abs=5e-5)


def test_sentences_average_both_directions_with_shared_words_at_one():
    pair = word_relatedness("fish", "eagle")
    assert relatedness("the fish", "the the eagle") == pytest.approx(
        ((1 + pair) / 2 + (2 + pair) / 3) / 2
    )
    assert relatedness("", "fish") == 0
