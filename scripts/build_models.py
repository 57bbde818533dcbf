"""Rebuild every shipped model from the training data.

Usage: python -m scripts.build_models DATA [vocabulary] [topics] [rankers] [answers]
DATA holds yahoo/train.jsonl, yahoo/liveqa-questions.jsonl and semeval/train.xml.
"""

import re
import sys
from collections import defaultdict
from pathlib import Path

import msgspec
import numpy as np
import threadpoolctl

from askedbefore import batches
from askedbefore.engine import Engine, Method
from cqa import text, topics
from cqa.analysis import Analyser
from cqa.records import Question
from indexer import readers
from indexer.readers import fields, semeval
from indexer.readers.columns import Wanted
from ranker import answers, model, training
from ranker.fitting import fit_logistic
from scripts import build_vocabulary

TRAINED_ON = "Yahoo! Answers train pools (Zhang et al. 2014); SemEval-2016 Task 3 train"
_VECTOR_SPREAD = 0.5  # one scale for all of a vector's dimensions, which holds them back


def _live_questions(data: Path) -> list[Question]:
    path = data / "yahoo" / "liveqa-questions.jsonl"
    return list(readers.read_all(path, Wanted(readers.QUESTIONS), fields.question_from))


def _distinct_threads(data: Path) -> list[semeval.LabelledThread]:
    return list(
        {t.thread.post: t for t in semeval.threads(data / "semeval" / "train.xml")}.values()
    )


def build_words(data: Path) -> None:
    texts = [question.post for question in _live_questions(data)]
    for labelled in _distinct_threads(data):
        texts += [labelled.thread.post, *(answer.text for answer in labelled.thread.answers)]
    texts = [re.sub(r"\S*(://|www\.|@)\S*", "", post) for post in texts]
    build_vocabulary.write_counts(texts)
    build_vocabulary.write_everyday_words(texts)
    build_vocabulary.write_vectors()


def build_topics(data: Path) -> None:
    posts = defaultdict(list)
    for question in _live_questions(data):
        for category in {topics.ANY_CATEGORY, question.category or topics.ANY_CATEGORY}:
            posts[category].append(text.terms(question.post))
    topics.SHIPPED.write_bytes(topics.learn(posts))


def build_rankers(data: Path) -> None:
    forum = batches.labelled_pools([data / "semeval" / "train.xml"])
    # Most people type only a subject, and the archive's threads have content all the same.
    subjects_only = [msgspec.structs.replace(pool, content="") for pool in forum]
    pools = batches.labelled_pools([data / "yahoo" / "train.jsonl"]) + forum + subjects_only
    for name in ("default", "lexical", "paper"):
        engine = Engine(Analyser(embeddings=name == "default"))
        method: Method = "paper" if name == "paper" else "default"
        ranker = training.train([engine.pairs(pool, method) for pool in pools], name, TRAINED_ON)
        (model.DATA / f"{name}.json").write_bytes(model.dump(ranker))


def build_answers(data: Path) -> None:
    analyser, threads = Analyser(), _distinct_threads(data)
    labels = np.concatenate([labelled.good for labelled in threads])
    for name, encoded in (("answers", True), ("answers-lexical", False)):
        found = [
            answers.answer_features(analyser.analyse(t.thread), t.thread.answers, encoded)
            for t in threads
        ]
        cues = {cue: np.concatenate([columns[cue] for columns, _ in found]) for cue in found[0][0]}
        dimensions = {str(n): d for n, d in enumerate(np.vstack([v for _, v in found]).T)}
        spreads = dict.fromkeys(dimensions, _VECTOR_SPREAD)
        fitted = fit_logistic(cues | dimensions, labels, spreads=spreads, strength=0.05)
        direction = [fitted.weights.pop(dimension) for dimension in dimensions]
        (model.DATA / f"{name}.json").write_bytes(
            model.dump(answers.AnswerModel(fitted, direction))
        )


STEPS = {
    "vocabulary": build_words,
    "topics": build_topics,
    "rankers": build_rankers,
    "answers": build_answers,
}

if __name__ == "__main__":
    threadpoolctl.threadpool_limits(1)
    for step in sys.argv[2:] or STEPS:
        print(f"building {step}", file=sys.stderr)
        STEPS[step](Path(sys.argv[1]))
