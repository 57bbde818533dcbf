"""Finding the names in a text, by dictionary first: people do not type capitals."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from cqa import text
from cqa.entities import evidence
from cqa.entities.aliases import Alias, squash
from cqa.entities.gazetteer import CURATED, Gazetteer
from cqa.entities.mentions import FREQUENT_USES, Mention, capitals, with_unknown_names
from cqa.memo import memo
from cqa.text import STOP_WORDS, Token, vocabulary, wordnet

_MOST_WORDS = 8


class _Match(NamedTuple):
    """They sort longest last, and then exact last."""

    last: int
    exact: bool
    rows: list[Alias]


@lru_cache(maxsize=8)
def _terms(passage: str) -> frozenset[str]:
    return frozenset(text.terms(passage))


@memo
def _is_unheard_of(word: str) -> bool:
    return not (word in STOP_WORDS or vocabulary.has_vector(word) or wordnet.bases(word))


class Linker:
    """Without `misspellings` it is quicker, which indexing needs."""

    def __init__(self, gazetteer: Gazetteer, *, misspellings: bool = True) -> None:
        self.gazetteer, self._misspellings = gazetteer, misspellings

    def link(
        self, sentence: str, tokens: list[Token], context: str = "", category: str | None = None
    ) -> list[Mention]:
        """Every mention, in order. One that is not `sure` waits for a candidate to confirm it."""
        marked = capitals(sentence, tokens)
        mentions = self._resolved(sentence, tokens, marked, context, category)
        for mention in mentions:
            mention.identities = frozenset().union(
                *map(self.gazetteer.identities, mention.entities)
            )
        return with_unknown_names(mentions, sentence, tokens, marked)

    def entities(self, sentence: str, category: str | None) -> list[str]:
        """The entities that a text names beyond doubt."""
        mentions = self._resolved(sentence, text.tokens(sentence), None, "", category)
        return list(dict.fromkeys(e for m in mentions if m.sure for e in m.entities))

    def _resolved(
        self,
        sentence: str,
        tokens: list[Token],
        marked: list[bool] | None,
        context: str,
        category: str | None,
    ) -> list[Mention]:
        mentions = []
        for first, (last, exact, rows) in self._longest_matches(tokens):
            typed = sentence[tokens[first].start : tokens[last - 1].end]
            sure = evidence.speaks_for_itself(typed, rows, exact)
            why = _reason(rows[0], typed) if exact else f"a misspelling of {rows[0].alias}"
            if not sure and evidence.is_a_nickname(tokens, first, last, rows):
                sure, why = True, f"{why}, used as a nickname"
            if not sure and not typed.islower():
                marked = marked or capitals(sentence, tokens)
                if evidence.capitals_agree(rows, typed, marked[first:last]):
                    sure, why = True, f"{why}, written with capitals"
            in_a_table = not _only_mined(rows)
            yields = last - first == 1 and rows[0].origin == "wordnet"
            if sure or not yields or wordnet.uses(tokens[first].word) < FREQUENT_USES:
                entities = self._distinct(rows)
                mentions.append(
                    Mention(first, last, typed, entities, why, sure, in_a_table, yields)
                )
        for mention in mentions:
            if not mention.sure or len(mention.entities) > 1:
                self._weigh(mention, _terms(f"{sentence} {category or ''} {context}"), mentions)
            if not mention.sure and self._suits(mention, tokens, category):
                mention.sure, mention.why = True, f"{mention.why}, in the category {category}"
        return mentions

    def _longest_matches(self, tokens: list[Token]) -> Iterator[tuple[int, _Match]]:
        free = 0
        for first, token in enumerate(tokens):
            if first < free:
                continue
            matches = self._matches(tokens, first, first, "", False)
            if matches and token.word in STOP_WORDS and not token.typed.isupper():
                # "In the us" may be a country. "Tell us" is not, nor is "in" Indiana.
                after_the = first > 0 and tokens[first - 1].word == "the"
                matches = [match for match in matches if after_the or match.last > first + 1]
            if matches:
                # A run of capitals that was mined must not hide a table's name: "Volkswagen Jetta".
                curated = [match for match in matches if match.rows[0].origin in CURATED]
                longest = max(matches)
                longest = max(curated) if curated and _only_mined(longest.rows) else longest
                yield first, longest
                free = longest.last

    def _matches(
        self, tokens: list[Token], first: int, at: int, start: str, slipped: bool
    ) -> list[_Match]:
        """Each alias that starts at `first`, with at most one word misspelt."""
        if at == len(tokens) or at - first == _MOST_WORDS:
            return []
        gazetteer, typed = self.gazetteer, tokens[at].word
        spellings = [(typed, slipped)]
        # After the start of a name, even a real word may be a slip: "Montreal Canadians".
        if (
            self._misspellings
            and not slipped
            and ((start and len(typed) > 6) or _is_unheard_of(typed))
        ):
            spellings += [(word, True) for word in gazetteer.near_words(typed)]
        # People leave out the apostrophe: "fools gold", "shaqs height".
        if typed.endswith("s") and len(typed) > 3 and not slipped:
            spellings.append((typed[:-1], True))
        found = []
        for word, corrected in spellings:
            if gazetteer.continues(start + word):
                ends = start or not corrected or _is_unheard_of(typed)
                named = gazetteer.spelt(start + word) if ends else []
                if named and (
                    rows := [
                        r for r in named if evidence.fits(r, tokens[first : at + 1], corrected)
                    ]
                ):
                    found.append(_Match(at + 1, not corrected, rows))
                found += self._matches(tokens, first, at + 1, start + word, corrected)
        return found

    def _distinct(self, rows: list[Alias]) -> list[str]:
        """One name for each thing, though several tables may know it."""
        entities: list[str] = []
        seen: set[str] = set()
        for row in rows:
            identities = self.gazetteer.identities(row.entity)
            if not identities & seen:
                entities.append(row.entity)
                seen |= identities
        return entities

    def _weigh(self, mention: Mention, around: frozenset[str], others: list[Mention]) -> None:
        """Keep the entities that the surrounding words and names speak for."""
        gazetteer = self.gazetteer
        for other in others:
            if other is not mention and other.sure and len(other.entities) == 1:
                around |= gazetteer.context_of(other.entities[0]) - set(
                    text.terms(other.entities[0])
                )
        around -= set(text.terms(mention.typed))
        support = {entity: gazetteer.context_of(entity) & around for entity in mention.entities}
        if most := max(map(len, support.values())):
            mention.entities = [entity for entity in support if len(support[entity]) == most]
            mention.why += f", near '{min(support[mention.entities[0]])}'"
            mention.sure = mention.sure or mention.typed.lower() not in STOP_WORDS

    def _suits(self, mention: Mention, tokens: list[Token], category: str | None) -> bool:
        """ "The bulls" in Sports is the team; "bulls" alone may be anything."""
        after_the = mention.first > 0 and tokens[mention.first - 1].word == "the"
        opens = mention.typed.istitle() and wordnet.uses(tokens[mention.first].word) < FREQUENT_USES
        if not category or not (after_the or opens):
            return False
        field = text.words(category)
        suited = [entity for entity in mention.entities if self.gazetteer.field_of(entity) in field]
        mention.entities = suited or mention.entities
        return bool(suited)


def _only_mined(rows: list[Alias]) -> bool:
    """A run of capitals that the archive holds, with no table or other name behind it."""
    return all(row.alias == row.entity and row.origin not in {*CURATED, "wordnet"} for row in rows)


def _reason(row: Alias, typed: str) -> str:
    kind = "the name" if squash(row.entity) == squash(typed) else "an alias"
    return {
        "added": f"{kind} in an added table",
        "starter": f"{kind} in the starter table",
        "wordnet": f"{kind} in WordNet",
    }.get(row.origin, f"mined from the archive ({row.origin})")
