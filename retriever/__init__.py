"""Step 1: from an analysed question to candidates."""

from retriever.candidates import Found, retrieve

__all__ = ["Found", "retrieve"]
