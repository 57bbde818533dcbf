"""Finding the names in a text, by dictionary first: people do not type capitals."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import msgspec

from cqa import text, vocabulary, wordnet
from cqa.aliases import Alias, squash, without_article
from cqa.gazetteer import CURATED, Gazetteer
from cqa.text import STOP_WORDS, Token

_MOST_WORDS = 8
_FREQUENT_USES = 8


class Mention(msgspec.Struct):
    """Tokens `first` to `last`, exclusive. With no entities, it is a name that no table knows."""

    first: int
    last: int
    typed: str
    entities: list[str]
    why: str
    sure: bool = True
    in_a_table: bool = False  # and not merely mined from capitals
    identities: frozenset[str] = frozenset()

    @property
    def is_name(self) -> bool:
        """Imported tables also hold plain concepts, which they write in lower case."""
        return self.sure and not (self.entities and all(e.islower() for e in self.entities))


class _Match(NamedTuple):
    """They sort longest last, and then exact last."""

    last: int
    exact: bool
    rows: list[Alias]


def capitals(sentence: str, tokens: list[Token]) -> list[bool]:
    """Which words have a capital that means something: not a sentence's, a title's or a shout's."""
    inner = [
        index > 0 and not set(sentence[tokens[index - 1].end : token.start]) & set(".?!:\n")
        for index, token in enumerate(tokens)
    ]
    judged = [t for t, inside in zip(tokens, inner, strict=True) if inside and t.typed.isalpha()]
    plain = [t.typed.islower() for t in judged if t.word != "i"]
    carrying = [t.typed.islower() for t in judged if t.word not in STOP_WORDS]
    is_title = len(carrying) > 3 and not any(carrying) and sum(plain) < len(plain) / 2
    if not any(plain) or is_title:
        return [False] * len(tokens)
    return [
        not token.typed.islower() and token.word[0].isalpha() and token.word not in ("i", "im")
        if inside
        else not token.typed[1:].islower() and len(token.word) > 1 and token.typed.isalpha()
        for token, inside in zip(tokens, inner, strict=True)
    ]


def is_ordinary(word: str) -> bool:
    return word in STOP_WORDS or word[0].isdigit() or wordnet.is_common(word)


@lru_cache(maxsize=50_000)
def _may_be_ordinary(words: tuple[str, ...], trusted: bool) -> bool:
    """Whether these words, typed so, are as likely to be plain English as the alias."""
    if len(words) == 1:
        return len(words[0]) < 3 or is_ordinary(words[0])
    if trusted or not all(map(is_ordinary, words)):
        return False
    carrying = [word for word in words if word not in STOP_WORDS]
    frequent = all(wordnet.uses(word) >= _FREQUENT_USES for word in carrying)
    return len(carrying) < 2 or frequent or wordnet.is_common("_".join(words))


def _is_unheard_of(word: str) -> bool:
    return not (word in STOP_WORDS or vocabulary.has_vector(word) or wordnet.bases(word))


def _speaks_for_itself(typed: str, rows: list[Alias], exact: bool) -> bool:
    """Whether the spelling alone is evidence enough."""
    words = tuple(text.words(typed if exact else rows[0].alias))
    if rows[0].origin == "acronym" and vocabulary.has_vector(words[0]):
        return False
    trusted = words[0] not in STOP_WORDS and any(row.origin == "starter" for row in rows)
    hyphenated = len(words) > 1 and " " not in typed
    if hyphenated and (
        not typed.islower() or any(r.alias.lower() == typed for r in rows if r.origin in CURATED)
    ):
        return True
    return not _may_be_ordinary(words, trusted)


class Linker:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self.gazetteer = gazetteer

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
        return _with_unknown_names(mentions, tokens, marked, _span_text(sentence, tokens))

    def entities(self, sentence: str, category: str | None) -> list[str]:
        """The entities that a text names beyond doubt."""
        tokens = text.tokens(sentence)
        mentions = self._resolved(sentence, tokens, capitals(sentence, tokens), "", category)
        return list(dict.fromkeys(e for m in mentions if m.sure for e in m.entities))

    def _resolved(
        self,
        sentence: str,
        tokens: list[Token],
        marked: list[bool],
        context: str,
        category: str | None,
    ) -> list[Mention]:
        mentions = list(self._known(sentence, tokens, marked))
        for mention in mentions:
            if not mention.sure or len(mention.entities) > 1:
                around = [sentence[: tokens[mention.first].start], category or "", context]
                around.append(sentence[tokens[mention.last - 1].end :])
                self._weigh(mention, set(text.terms(" ".join(around))), mentions)
            if not mention.sure and self._suits(mention, tokens, category):
                mention.sure, mention.why = True, f"{mention.why}, in the category {category}"
        return mentions

    def _known(self, sentence: str, tokens: list[Token], marked: list[bool]) -> Iterator[Mention]:
        first = 0
        while first < len(tokens):
            if not (matches := list(self._matches(tokens, first, first, "", False))):
                first += 1
                continue
            # A run of capitals that was mined must not hide a table's name: "Volkswagen Jetta".
            curated = [match for match in matches if match.rows[0].origin in CURATED]
            hides = curated and max(matches).rows[0].origin == "name"
            last, exact, rows = max(curated if hides else matches)
            typed = sentence[tokens[first].start : tokens[last - 1].end]
            sure = _speaks_for_itself(typed, rows, exact)
            why = _reason(rows[0], typed) if exact else f"a misspelling of {rows[0].alias}"
            if not sure and _capitals_agree(rows, typed, marked[first:last]):
                sure, why = True, f"{why}, written with capitals"
            in_a_table = any(row.origin != "name" for row in rows)
            yield Mention(first, last, typed, self._distinct(rows), why, sure, in_a_table)
            first = last

    def _matches(
        self, tokens: list[Token], first: int, at: int, start: str, slipped: bool
    ) -> Iterator[_Match]:
        """Each alias that starts at `first`, with at most one word misspelt."""
        if at == len(tokens) or at - first == _MOST_WORDS:
            return
        gazetteer, typed = self.gazetteer, tokens[at].word
        spellings = [(typed, slipped)]
        # After the start of a name, even a real word may be a slip: "Montreal Canadians".
        if not slipped and ((start and len(typed) > 6) or _is_unheard_of(typed)):
            spellings += [(word, True) for word in gazetteer.near_words(typed)]
        for word, corrected in spellings:
            if gazetteer.continues(start + word):
                rows = gazetteer.spelt(start + word)
                if rows := [row for row in rows if _fits(row, tokens[first : at + 1], corrected)]:
                    yield _Match(at + 1, not corrected, rows)
                yield from self._matches(tokens, first, at + 1, start + word, corrected)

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

    def _weigh(self, mention: Mention, around: set[str], others: list[Mention]) -> None:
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
        if not category or mention.first == 0 or tokens[mention.first - 1].word != "the":
            return False
        field = text.words(category)
        suited = [entity for entity in mention.entities if self.gazetteer.field_of(entity) in field]
        mention.entities = suited or mention.entities
        return bool(suited)


def _span_text(sentence: str, tokens: list[Token]) -> Callable[[int, int], str]:
    return lambda first, last: sentence[tokens[first].start : tokens[last - 1].end]


def _fits(row: Alias, tokens: list[Token], corrected: bool) -> bool:
    """Ordinary words must break where the alias does: "to go" is not Togo."""
    words = [token.word for token in tokens]
    if corrected:
        return len(words) == len(without_article(text.words(row.alias)))
    if len(words) == 1 or without_article(text.words(row.alias)) == words:
        return True
    return not any(word in STOP_WORDS for word in words) and (
        row.origin == "starter" or not all(map(is_ordinary, words))
    )


def _capitals_agree(rows: list[Alias], typed: str, marked: list[bool]) -> bool:
    """ "US" and "Heat" are names in mid-sentence; "Us", and a stressed "OR", are not."""
    if not any(marked):
        return False
    if typed.lower() in STOP_WORDS:
        return typed.isupper() and any(row.origin == "starter" for row in rows)
    return typed.isupper() == rows[0].alias.isupper()


def _reason(row: Alias, typed: str) -> str:
    kind = "the name" if squash(row.entity) == squash(typed) else "an alias"
    return {
        "added": f"{kind} in an added table",
        "starter": f"{kind} in the starter table",
        "wordnet": f"{kind} in WordNet",
    }.get(row.origin, f"mined from the archive ({row.origin})")


def _with_unknown_names(
    known: list[Mention], tokens: list[Token], marked: list[bool], span: Callable[[int, int], str]
) -> list[Mention]:
    """Add each run of capitalised or unheard-of words. "Tito Ortiz" is not David Ortiz."""
    covered = {i for mention in known if mention.sure for i in range(mention.first, mention.last)}
    runs: list[list[int]] = []
    for index, token in enumerate(tokens):
        if index in covered or token.word in STOP_WORDS or not token.word[0].isalpha():
            continue
        stressed = token.typed.isupper() and wordnet.is_common(token.word)
        if (marked[index] and not stressed) or (len(token.word) > 2 and _is_proper(token.word)):
            if runs and runs[-1][1] == index and span(index - 1, index + 1).count(",") == 0:
                runs[-1][1] += 1
            else:
                runs.append([index, index + 1])
    mentions = list(known)
    for first, last in runs:
        if not any(
            m.first <= first and last <= m.last for m in known if not any(marked[first:last])
        ):
            mentions = [m for m in mentions if m.last <= first or m.first >= last]
            mentions.append(Mention(first, last, span(first, last), [], "a name in no table"))
    return sorted(mentions, key=lambda mention: mention.first)


@lru_cache(maxsize=50_000)
def _is_proper(word: str) -> bool:
    """WordNet has it only with a capital, or it is neither in WordNet nor in everyday posts."""
    if wordnet.bases(word):
        return not wordnet.is_common(word)
    return not vocabulary.is_everyday(word)
