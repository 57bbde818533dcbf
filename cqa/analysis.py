"""A question as the retriever and the ranker see it: words, weights, names and vectors."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from cqa import text
from cqa.entities.aliases import AliasTable
from cqa.entities.gazetteer import Gazetteer
from cqa.entities.linking import Linker
from cqa.entities.mentions import Mention, with_tagged_names
from cqa.memo import memo
from cqa.models.encoder import (
    Embedding,
    Floats,
    directions,
    shared_encoder,
    tokenizer,
    unit,
    unpacked_pieces,
)
from cqa.records import Question, Thread
from cqa.text import vocabulary
from cqa.text.gist import gist
from cqa.text.topics import Topics
from cqa.text.vocabulary import WordCounts

_STOP_WORD_WEIGHT = 0.3
_MOST_WORDS = 160
_MOST_CHARACTERS = 8 * _MOST_WORDS
_CONTEXT_CHARACTERS = 300


class Pieces(NamedTuple):
    """Word pieces in context, and weights that average over those of words or of carrying words."""

    vectors: Floats
    words: Floats
    carrying: Floats
    starts: list[int]  # of each passage, where several are joined


@cache
def _piece_kind(piece_id: int) -> tuple[bool, bool]:
    piece = tokenizer().id_to_token(piece_id) or "?"
    return piece[-1].isalnum(), piece[-1].isalnum() and piece not in text.STOP_WORDS


class Analyser:
    """Holds what analysis depends on in one archive: its aliases and its word counts."""

    def __init__(
        self,
        gazetteer: Gazetteer | None = None,
        counts: WordCounts | None = None,
        topics: Topics | None = None,
        *,
        embeddings: bool = True,
        tagged: bool = False,
    ) -> None:
        self.gazetteer = gazetteer or Gazetteer()
        self.linker = Linker(self.gazetteer)
        self.topics, self.embeddings, self.tagged = topics or Topics(), embeddings, tagged
        self._counts = counts or WordCounts()
        self.weight = memo(self._weight)

    def _weight(self, word: str) -> float:
        rarity = vocabulary.idf(text.stem(word), self._counts)
        return rarity * _STOP_WORD_WEIGHT if word in text.STOP_WORDS else rarity

    def with_gazetteer(self, gazetteer: Gazetteer) -> "Analyser":
        return Analyser(
            gazetteer, self._counts, self.topics, embeddings=self.embeddings, tagged=self.tagged
        )

    def with_aliases(self, table: bytes) -> "Analyser":
        tables = [AliasTable(table), *self.gazetteer.own_tables]
        return self.with_gazetteer(Gazetteer(tables, self.gazetteer.removed))

    @cached_property
    def without_aliases(self) -> "Analyser":
        return self.with_gazetteer(Gazetteer(built_in=False))

    @cached_property
    def as_in_the_papers(self) -> "Analyser":
        """With spaCy's names beside the tables', and no encoder."""
        return Analyser(self.gazetteer, self._counts, self.topics, embeddings=False, tagged=True)

    def analyse(
        self, question: Question, embedding: Embedding | None = None, phrasing: str | None = None
    ) -> "Analysed":
        return Analysed(self, question, embedding, phrasing)


class Passage:
    """The start of a text, analysed on demand."""

    def __init__(self, analyser: Analyser, source: str, embedding: Embedding | None = None) -> None:
        self.analyser, self.text = analyser, source[:_MOST_CHARACTERS]
        self.words = text.words(self.text)[:_MOST_WORDS] or ["?"]
        self._embedding = embedding

    @cached_property
    def stems(self) -> list[str]:
        return list(map(text.stem, self.words))

    @cached_property
    def tokens(self) -> list[text.Token]:
        return text.tokens(self.text)[:_MOST_WORDS]

    @cached_property
    def carrying(self) -> list[int]:
        """The positions of the words that are not stop words."""
        return [at for at, word in enumerate(self.words) if word not in text.STOP_WORDS]

    @cached_property
    def terms(self) -> list[str]:
        return [self.stems[at] for at in self.carrying]

    @cached_property
    def weights(self) -> Floats:
        return np.array(list(map(self.analyser.weight, self.words)), np.float32)

    @cached_property
    def shares(self) -> Floats:
        shares: Floats = self.weights / self.weights.sum()
        return shares

    @cached_property
    def vectors(self) -> Floats:
        return vocabulary.word_vectors(self.words)

    @cached_property
    def bag(self) -> Floats:
        return unit(self.weights @ self.vectors)

    @cached_property
    def tf_idf(self) -> dict[str, float]:
        """A unit vector over stems."""
        weights = dict(zip(self.stems, map(self.analyser.weight, self.words), strict=True))
        raw = weights | {
            stem: (1 + math.log(count)) * weights[stem]
            for stem, count in Counter(self.stems).items()
            if count > 1
        }
        length = math.hypot(*raw.values())
        return {stem: value / length for stem, value in raw.items()}

    @staticmethod
    def embed(passages: Iterable["Passage"]) -> None:
        """Together, which is quicker than each as it is needed."""
        missing = [p for p in passages if p._embedding is None and p.analyser.embeddings]
        if missing:
            found = shared_encoder().encode([passage.text for passage in missing])
            for passage, embedding in zip(missing, found, strict=True):
                passage._embedding = embedding

    @staticmethod
    def directions(passages: Sequence["Passage"]) -> Floats:
        """A row each."""
        if not passages[0].analyser.embeddings:
            return np.array([passage.bag for passage in passages])
        Passage.embed(passages)
        return directions([passage.embedding.vector for passage in passages])

    @property
    def embedding(self) -> Embedding:
        if self._embedding is None:
            self._embedding = shared_encoder().encode([self.text])[0]
        return self._embedding

    @cached_property
    def direction(self) -> Floats:
        """The sentence vector; in a lexical archive, the bag of word vectors stands in."""
        return self.embedding.direction() if self.analyser.embeddings else self.bag

    @staticmethod
    def joined_pieces(passages: Sequence["Passage"]) -> Pieces:
        embeddings = [passage.embedding for passage in passages]
        ids, vectors = unpacked_pieces(embeddings)
        counts = [embedding.piece_count for embedding in embeddings]
        starts = [0, *accumulate(counts[:-1])]
        kinds = np.array(list(map(_piece_kind, ids)), np.float32) + 1e-6
        words, carrying = (kinds / np.add.reduceat(kinds, starts).repeat(counts, axis=0)).T
        return Pieces(vectors, words, carrying, starts)

    @cached_property
    def pieces(self) -> Pieces:
        return Passage.joined_pieces([self])


class Analysed:
    """A new question, or a past thread under its subject or another of its phrasings."""

    def __init__(
        self,
        analyser: Analyser,
        question: Question,
        embedding: Embedding | None,
        phrasing: str | None,
    ) -> None:
        self.analyser, self.question, self.subject = (
            analyser,
            question,
            phrasing or question.subject,
        )
        asked = gist(self.subject, "" if phrasing else question.content)
        self.gist = Passage(analyser, asked, embedding)
        self._reworded = {self.gist.text: self.gist}

    @property
    def answer_texts(self) -> list[str]:
        return [a.text for a in self.question.answers] if isinstance(self.question, Thread) else []

    @cached_property
    def context(self) -> str:
        """What stands around the subject, and may say which thing it means."""
        parts = [self.question.content, *self.answer_texts[:1]]
        if isinstance(self.question, Thread):
            parts += [self.question.subcategory or "", self.question.topic or ""]
        return " ".join(part[:_CONTEXT_CHARACTERS] for part in parts)

    @cached_property
    def context_terms(self) -> frozenset[str]:
        return frozenset(text.terms(f"{self.context} {self.question.category or ''}"))

    @cached_property
    def mentions(self) -> list[Mention]:
        link = self.analyser.linker.link
        found = link(self.gist.text, self.gist.tokens, self.context, self.question.category)
        if self.analyser.tagged:
            return with_tagged_names(found, self.gist.text, self.gist.tokens)
        return found

    @cached_property
    def post(self) -> Passage:
        return Passage(self.analyser, f"{self.subject}\n{self.question.content}".strip())

    @cached_property
    def answers(self) -> Passage:
        return Passage(self.analyser, " ".join(a[:200] for a in self.answer_texts[:10]))

    def reworded(self, changes: Sequence[tuple[int, int, str]]) -> Passage:
        """The gist, with each span of tokens replaced by other words."""
        wording, tokens = self.gist.text, self.gist.tokens
        for first, last, words in sorted(changes, reverse=True):
            wording = wording[: tokens[first].start] + words + wording[tokens[last - 1].end :]
        if wording.lower() not in self._reworded:
            self._reworded[wording.lower()] = Passage(self.analyser, wording)
        return self._reworded[wording.lower()] if changes else self.gist


def cosine(first: dict[str, float], second: dict[str, float]) -> float:
    return sum(first[stem] * second[stem] for stem in sorted(first.keys() & second.keys()))
