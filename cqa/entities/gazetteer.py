"""All of an archive's alias tables as one dictionary."""

from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from cqa import text
from cqa.entities.aliases import (
    SHORTEST_CORRECTED_WORD,
    Alias,
    AliasTable,
    built_in_tables,
    squash,
    starter_contexts,
)
from cqa.memo import memo

_GUESSED = frozenset({"acronym", "short name"})
CURATED = frozenset({"added", "starter"})
_MOST_ENTITIES_AN_ALIAS = 20


class Gazetteer:
    def __init__(
        self,
        tables: Sequence[AliasTable] = (),
        removed: frozenset[tuple[str, str]] = frozenset(),
        *,
        built_in: bool = True,
    ) -> None:
        self.own_tables = list(filter(None, tables))
        self.tables = self.own_tables + (built_in_tables() if built_in else [])
        self.removed = removed  # squashed entity and alias
        cached = lru_cache(maxsize=50_000)
        self.continues = memo(self._continues)
        self.spelt = cached(self._spelt)
        self.identities = cached(self._identities)
        self.names_of = cached(self._names_of)
        self.near_words = cached(self._near_words)
        self.context_of = cached(self._context_of)
        self._words_shaped = lru_cache(maxsize=1024)(self._all_words_shaped)

    def _continues(self, start: str) -> bool:
        return any(table.continues(start) for table in self.tables)

    def is_removed(self, row: Alias) -> bool:
        return bool(self.removed) and (squash(row.entity), squash(row.alias)) in self.removed

    def _spelt(self, squashed: str) -> list[Alias]:
        """What a spelling may name. Guessed initials give way to a table that knows them."""
        rows = [row for t in self.tables for row in t.spelt(squashed) if not self.is_removed(row)]
        if any(row.origin in CURATED for row in rows):
            rows = [row for row in rows if row.origin != "acronym" and not self._blurs(row)]
        rows.sort(key=lambda row: (row.origin not in CURATED, row.origin == "wordnet", row))
        return rows[:_MOST_ENTITIES_AN_ALIAS]

    def _blurs(self, row: Alias) -> bool:
        """WordNet files Washington, D.C. under "Washington", which would make it the state too."""
        if row.origin != "wordnet" or (key := squash(row.entity)) == squash(row.alias):
            return False
        return len({r.entity for t in self.tables for r in t.spelt(key) if r.origin in CURATED}) > 1

    def _identities(self, entity: str) -> frozenset[str]:
        """Tables name one thing differently: "Man United" in one is an alias in another."""
        key = squash(entity)
        others = {squash(row.entity) for row in self.spelt(key) if row.origin not in _GUESSED}
        return frozenset({key} | (others if len(others - {key}) == 1 else set()))

    def _names_of(self, entity: str) -> list[str]:
        names = {
            name
            for key in self.identities(entity)
            for table in self.tables
            for name in table.names_of(key)
            if not self.is_removed(Alias(key, name))
        }
        return sorted(names, key=lambda name: (len(name), name))

    def field_of(self, entity: str) -> str | None:
        known = starter_contexts()
        return next(
            (known[key][0] for key in sorted(self.identities(entity)) if key in known), None
        )

    def _context_of(self, entity: str) -> frozenset[str]:
        """Terms that speak for an entity: those of its name, and the starter table's."""
        hints = [w for key in self.identities(entity) for w in starter_contexts().get(key, [])[1:]]
        return frozenset(text.terms(" ".join([entity, *hints])))

    def _all_words_shaped(self, first_letter: str, length: int) -> list[str]:
        return [word for table in self.tables for word in table.words_shaped(first_letter, length)]

    def _near_words(self, word: str) -> list[str]:
        """Words of names that are one slip away from this one."""
        if len(word) < SHORTEST_CORRECTED_WORD or not word.isalpha():
            return []
        near = {
            found
            for length in range(len(word) - 1, len(word) + 2)
            for found, _, _ in process.extract(
                word, self._words_shaped(word[0], length), scorer=OSA.distance, score_cutoff=1
            )
        }
        return [] if word in near else sorted(near)
