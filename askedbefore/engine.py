"""Runs a method's stages, with the aliases, counts, lessons and model of one archive."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import msgspec
from threadpoolctl import ThreadpoolController

from askedbefore import pipelines
from askedbefore.choices import Choices, Method
from askedbefore.pipelines import Pipeline, Stages
from askedbefore.replies import Reply
from askedbefore.replying import reply_of
from cqa import lessons, state
from cqa.analysis import Analyser
from cqa.errors import AskedBeforeError
from cqa.models import cross_encoder
from cqa.records import Candidate, Pool, Question, check_question
from cqa.stores.protocol import Reader, Search
from cqa.text.gist import as_a_post
from ranker import model, stored
from ranker.case import Case
from retriever import Found
from retriever.fusion import NEIGHBOURS
from retriever.lessons import Lessons

Work = TypeVar("Work")
MOST_CANDIDATES = 2_000
# The matrices are tiny, and idle BLAS threads would spin against the encoder's.
_one_blas_thread: Callable[[Work], Work] = ThreadpoolController().wrap(limits=1, user_api="blas")
run = _one_blas_thread(pipelines.run)


def checked(question: Question) -> Question:
    """A whole post that came as one text is split into subject and content."""
    if not question.content:
        subject, content = as_a_post(question.subject)
        question = msgspec.structs.replace(question, subject=subject, content=content)
    check_question(question)
    return question


class OwnThreshold(msgspec.Struct):
    threshold: float
    format: int = 1


def _kind(reader: Reader) -> str:
    return "default" if reader.manifest.encoder else "lexical"


def trained_ranker(reader: Reader) -> model.Ranker | None:
    trained = reader.read_state(state.MODELS[_kind(reader)])
    return stored.load(trained, _kind(reader)) if trained else None


def threshold_of(reader: Reader) -> float:
    if own := reader.read_state(state.THRESHOLD):
        return msgspec.json.decode(own, type=OwnThreshold).threshold
    return (trained_ranker(reader) or model.shipped(_kind(reader))).threshold


@dataclass(frozen=True)
class Engine:
    analyser: Analyser
    trained: model.Ranker | None = None
    threshold: float | None = None  # the archive's own
    taught: Sequence[lessons.Lesson] = ()

    @classmethod
    def of(cls, reader: Reader) -> "Engine":
        return cls(
            state.analyser_of(reader),
            trained_ranker(reader),
            threshold_of(reader),
            lessons.load(reader.read_state(state.LESSONS)),
        )

    @cached_property
    def _lessons(self) -> Lessons:
        return Lessons(self.taught, self.analyser)

    def kind(self, method: Method = "default") -> str:
        return method if method == "paper" or self.analyser.embeddings else "lexical"

    def pipeline(self, method: Method = "default") -> Pipeline:
        return pipelines.PIPELINES[self.kind(method)]

    def ranker(self, method: Method = "default") -> model.Ranker:
        return (method != "paper" and self.trained) or model.shipped(self.kind(method))

    def _case(self, question: Question, choices: Choices) -> Case:
        ranker, paper = self.ranker(choices.method), choices.method == "paper"
        analyser = self.analyser.as_in_the_papers if paper else self.analyser
        return Case(
            question=analyser.analyse(checked(question)),
            ranker=ranker,
            threshold=choices.precision or (not paper and self.threshold) or ranker.threshold,
            top=choices.top,
            require_entity=choices.require_entity,
        )

    def case_in_archive(self, reader: Reader, question: Question, choices: Choices) -> Case:
        search = Search([], [], None, max(NEIGHBOURS, choices.top), choices.narrowing)
        return self._case(question, choices).but(
            reader=reader, search=search, lessons=self._lessons
        )

    def case_of_pool(self, pool: Pool, choices: Choices) -> Case:
        if len(pool.candidates) > MOST_CANDIDATES:
            raise AskedBeforeError(f"A pool may hold {MOST_CANDIDATES:,} candidates. Split it.")
        case = self._case(pool, choices)
        # A fixed order makes ties, and sums of floats, independent of the caller's order.
        ordered = sorted(pool.candidates, key=lambda c: (c.subject, c.id or "", c.source or ""))
        return case.but(found=[Found(case.question.analyser.analyse(c)) for c in ordered])

    def _run(self, stages: Stages, case: Case) -> Case:
        with cross_encoder.loading_meanwhile() if "cross-encoder" in stages else nullcontext():
            return run(stages, case)

    def ask(self, reader: Reader, question: Question, choices: Choices) -> Reply:
        case = self.case_in_archive(reader, question, choices)
        case = self._run(self.pipeline(choices.method).ask, case)
        return reply_of(case, question.subject, explain=choices.explain)

    def rank(self, pool: Pool, choices: Choices) -> Reply:
        case = self._run(self.pipeline(choices.method).rank, self.case_of_pool(pool, choices))
        return reply_of(case, pool.subject, explain=choices.explain)

    def warm_up(self) -> None:
        """Load the models, which an off-topic question would not."""
        subject = "Is the model loaded?"
        self.rank(Pool(subject=subject, candidates=[Candidate(subject=subject)]), Choices())
