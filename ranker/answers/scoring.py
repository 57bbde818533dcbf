"""How good each of a thread's answers looks."""

import math
import re
from collections import Counter
from functools import cache
from typing import Any

import msgspec
import numpy as np

from cqa.analysis import Analysed, Passage, cosine
from cqa.models.encoder import Floats, unit
from cqa.records import Answer, Thread
from ranker.alignment import soft_coverage
from ranker.model import DATA, Linear, Values, logistic

_PRODUCT_SCALE = 15  # brings a product of unit vectors back to the size of one
_INNER_CAPITAL = re.compile(r"(?<=[a-z] )[A-Z][a-z]")
_CUES = {
    "question mark": r"\?",
    "ends in a question": r"\?\W*$",
    "thanks": r"thank|thx",
    "laughter": r"\blol|haha|hehe|[:;]-?[)pd]",
    "link": r"http|www",
    "digit": r"\d",
    "exclamation": r"!",
    "advice": r"\b(you|u) (can|should|need|have to|will|may|must)\b",
    "opens with an answer": r"^\W*(yes|no|try|go|call|check|contact)\b",
    "opens with an address": r"^\s*@",
    "asks too": r"\b(also|too|same)\b.{0,80}\b(looking|need|want|problem|know)|any ?(one|body)",
}
_PATTERNS = {name: re.compile(cue) for name, cue in _CUES.items()}


class AnswerModel(msgspec.Struct):
    """Weights for the cues, and for the answer's own vector, which tells advice from chat."""

    cues: Linear
    direction: list[float]
    format: int = 1


@cache
def _model(encoded: bool) -> AnswerModel:
    name = "answers.json" if encoded else "answers-lexical.json"
    return msgspec.json.decode((DATA / name).read_bytes(), type=AnswerModel)


def _encoded_cues(post: Analysed, passages: list[Passage], directions: Floats) -> dict[str, Any]:
    between, others = directions @ directions.T, 1 - np.eye(len(passages))
    cosines = directions @ post.post.direction
    votes = np.exp(cosines / 0.15) * others + 1e-9
    asked, subject = post.post.pieces, post.gist.pieces
    pieces = [passage.pieces for passage in passages]
    aligned = [(asked.vectors @ own.vectors.T, own.carrying) for own in pieces]
    return {
        "embedding cosine": cosines,
        "cosine with the subject": directions @ post.gist.direction,
        "embedding like the others": between.mean(axis=1),
        "like the one before": np.append(0.2, between.diagonal(1)),
        "like the nearest other": (between * others).max(axis=1),
        "like those on the topic": (between * votes).sum(axis=1) / votes.sum(axis=1),
        "pieces covered": np.array([like.max(axis=1) @ asked.carrying for like, _ in aligned]),
        "pieces used": np.array([like.max(axis=0) @ weights for like, weights in aligned]),
        "best piece": np.array([like.max() for like, _ in aligned]),
        "subject covered": np.array(
            [(subject.vectors @ own.vectors.T).max(axis=1) @ subject.carrying for own in pieces]
        ),
    }


def answer_features(
    post: Analysed, answers: list[Answer], encoded: bool
) -> tuple[dict[str, Values], Values]:
    """The cues of each answer, in the thread's order, and each answer's vector."""
    asker = post.question.author if isinstance(post.question, Thread) else None
    passages = [Passage(post.analyser, answer.text) for answer in answers]
    authors = [answer.author for answer in answers]
    posts_by = Counter(filter(None, authors))
    bags = np.array([passage.bag for passage in passages])
    rows = []
    for at, (answer, passage) in enumerate(zip(answers, passages, strict=True)):
        words, lowered = passage.words, passage.text.lower()
        row = {name: float(bool(cue.search(lowered))) for name, cue in _PATTERNS.items()}
        rows.append(
            row
            | {
                "position": math.log(at + 1),
                "by the asker": bool(asker) and answer.author == asker,
                "author spoke before": bool(answer.author) and answer.author in authors[:at],
                "author's posts": math.log(posts_by[answer.author or ""] or 1),
                "asker replies next": bool(asker) and authors[at + 1 : at + 2] == [asker],
                "capitalised words": math.log1p(len(_INNER_CAPITAL.findall(passage.text))),
                "length": math.log(len(words)),
                "first person": sum(map(words.count, ("i", "me", "my"))) / len(words),
                "overlap": cosine(post.post.tf_idf, passage.tf_idf),
                "coverage": soft_coverage(post.post, passage),
            }
        )
    cues = dict(zip(rows[0], np.array([[*row.values()] for row in rows], float).T, strict=True))
    cues |= {"bag cosine": bags @ post.post.bag, "like the others": bags @ bags.mean(axis=0)}
    vectors = unit(np.array([passage.vectors.sum(axis=0) for passage in passages]))
    if encoded:
        directions = np.array([passage.direction for passage in passages])
        cues |= _encoded_cues(post, passages, directions)
        shared = _PRODUCT_SCALE * directions * post.post.direction
        vectors = np.hstack([vectors, directions, shared])
    return cues, vectors.astype(float)


def answer_scores(post: Analysed, answers: list[Answer], encoded: bool) -> Values:
    """The chance that each is a good answer."""
    cues, vectors = answer_features(post, answers, encoded)
    model = _model(encoded)
    return logistic(model.cues(cues) + vectors @ model.direction)
