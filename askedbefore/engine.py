"""The two steps joined, with the aliases, counts and model of one archive."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

from threadpoolctl import ThreadpoolController

from askedbefore import replies
from askedbefore.replies import Reply
from cqa import state
from cqa.analysis import Analysed, Analyser
from cqa.errors import AskedBeforeError
from cqa.records import Candidate, Pool, Question, Thread, check_question
from cqa.stores.protocol import Reader
from ranker import model, verdict
from ranker.pair import Pair
from ranker.scoring import READ_TO_ANSWER, READ_TO_RANK
from ranker.verdict import Judged, Verdict
from retriever import retrieve
from retriever.candidates import CANDIDATES

Method = Literal["default", "paper"]
Work = TypeVar("Work")
MOST_RESULTS = 100
MOST_CANDIDATES = 2_000
# The matrices are tiny, and idle BLAS threads would spin against the encoder's.
_one_blas_thread: Callable[[Work], Work] = ThreadpoolController().wrap(limits=1, user_api="blas")


@dataclass(frozen=True)
class Choices:
    top: int = 3
    explain: bool = False
    require_entity: bool = False
    method: Method = "default"
    precision: float | None = None

    def __post_init__(self) -> None:
        if self.method not in get_args(Method):
            raise AskedBeforeError(f"There is no method {self.method!r}. Use default or paper.")
        if not 1 <= self.top <= MOST_RESULTS:
            raise AskedBeforeError(f"Ask for 1 to {MOST_RESULTS} results.")
        if self.precision is not None and not 0.5 <= self.precision <= 1:
            raise AskedBeforeError("Give a precision from 0.5 to 1, such as 0.97.")


class Engine:
    def __init__(self, analyser: Analyser, trained: bytes | None = None) -> None:
        self.analyser, self._trained = analyser, trained
        self.kind = "default" if analyser.embeddings else "lexical"

    @classmethod
    def of(cls, reader: Reader) -> "Engine":
        kind = "default" if reader.manifest.encoder else "lexical"
        return cls(state.analyser_of(reader), reader.read_state(state.MODELS[kind]))

    def with_analyser(self, analyser: Analyser) -> "Engine":
        return Engine(analyser, self._trained)

    def ranker(self, method: Method = "default") -> model.Ranker:
        if method == "paper":
            return model.shipped("paper")
        return model.load(self._trained) if self._trained else model.shipped(self.kind)

    def warm_up(self) -> None:
        """Load the models, which an off-topic question would not."""
        subject = "Is the model loaded?"
        self.rank(Pool(subject=subject, candidates=[Candidate(subject=subject)]), Choices())

    def pairs(self, pool: Pool, method: Method = "default") -> list[Pair]:
        if len(pool.candidates) > MOST_CANDIDATES:
            raise AskedBeforeError(f"A pool may hold {MOST_CANDIDATES:,} candidates. Split it.")
        # A fixed order makes ties, and sums of floats, independent of the caller's order.
        ordered = sorted(pool.candidates, key=lambda c: (c.subject, c.id or "", c.source or ""))
        return _pairs(
            self.analyser.analyse(pool), list(map(self.analyser.analyse, ordered)), method
        )

    def decide(
        self, pairs: Sequence[Pair], choices: Choices, most_read: int = READ_TO_RANK
    ) -> tuple[Verdict, list[Judged]]:
        ranker, paper = self.ranker(choices.method), choices.method == "paper"
        return verdict.decide(pairs, ranker, choices.precision, paper=paper, most_read=most_read)

    @_one_blas_thread
    def rank(self, pool: Pool, choices: Choices) -> Reply:
        check_question(pool)
        pairs = self.pairs(pool, choices.method)
        outcome, judged = self.decide(pairs, choices)
        question = pairs[0].question if pairs else self.analyser.analyse(pool)
        return _reply(question, outcome, judged, judged, {} if choices.explain else None)

    @_one_blas_thread
    def ask(self, reader: Reader, asked: Question, choices: Choices) -> tuple[Reply, list[Thread]]:
        """The reply, and all that step 1 found, in the order of step 2."""
        check_question(asked)
        question = self.analyser.analyse(asked)
        found = retrieve(
            reader,
            question,
            max(CANDIDATES, choices.top),
            require_entity=choices.require_entity,
            paper=choices.method == "paper",
        )
        channels = {item.candidate: item.channels for item in found}
        pairs = _pairs(question, list(channels), choices.method)
        outcome, judged = self.decide(pairs, choices, READ_TO_ANSWER)
        shown = judged[:1] if outcome == "answered" else []
        shown += filter(verdict.is_related, judged[len(shown) :])
        reply = _reply(
            question, outcome, shown[: choices.top], judged, channels if choices.explain else None
        )
        return reply, [item.thread for item in judged]


def _pairs(question: Analysed, candidates: Sequence[Analysed], method: Method) -> list[Pair]:
    return [Pair(question, candidate, reword=method != "paper") for candidate in candidates]


def _reply(
    question: Analysed,
    outcome: Verdict,
    shown: list[Judged],
    judged: list[Judged],
    channels: Mapping[Analysed, Sequence[str]] | None,
) -> Reply:
    results = [replies.result_of(item, served=item is shown[0]) for item in shown]
    if channels is not None:
        for result, item in zip(results, shown, strict=True):
            found_by = channels.get(item.pair.candidate, [])
            result.explanation = replies.explanation_of(item, judged, found_by)
    return replies.reply_of(question, outcome, shown[0] if shown else None, results)
