"""Batch evaluation. Each function returns a Report, which prints and writes files."""

from askedbefore.evaluation.answer_ranking import answers
from askedbefore.evaluation.answer_relatedness import distribution
from askedbefore.evaluation.asking import ask
from askedbefore.evaluation.paraphrases import paraphrase
from askedbefore.evaluation.ranking import rank
from askedbefore.evaluation.report import Report

__all__ = ["Report", "answers", "ask", "distribution", "paraphrase", "rank"]
