"""Which names two questions have in common, however each spells them."""

from collections.abc import Iterator

import msgspec
from rapidfuzz import fuzz

from cqa import text, wordnet
from cqa.aliases import squash
from cqa.analysis import Analysed
from cqa.mentions import Mention
from cqa.text import STOP_WORDS

_NEAR_WORD = 0.45
_MOST_USES_OF_A_NAME = 3
_MISSPELT_FIRST_NAME = 65  # percent alike, as Jimmy and Jimi are
_MOST_INITIALS = 6
_LEFT_OUT_OF_INITIALS = frozenset("of the and for de".split())


class Shared(msgspec.Struct):
    """A mention in the question, and the candidate's mention of the same thing."""

    ours: Mention
    theirs: Mention
    entity: str


def shared_names(question: Analysed, candidate: Analysed) -> list[Shared]:
    """By the tables first; then by initials and surnames, which need no table."""
    linked = [(a, b) for a in question.mentions for b in candidate.mentions if _same_thing(a, b)]
    guessed = [*_initials(question, candidate), *_surnames(question, candidate)]
    guessed += [(b, a) for find in (_initials, _surnames) for a, b in find(candidate, question)]
    shared: list[Shared] = []
    for ours, theirs in linked + guessed:
        taken = any(overlap(ours, match.ours) for match in shared)
        if not taken and _confirmed(ours, theirs, question, candidate):
            shared.append(Shared(ours, theirs, _entity(ours, theirs, question)))
    return shared


def overlap(first: Mention, second: Mention) -> bool:
    return first.first < second.last and second.first < first.last


def _same_thing(ours: Mention, theirs: Mention) -> bool:
    if ours.entities and theirs.entities:
        return not ours.identities.isdisjoint(theirs.identities)
    return squash(ours.typed) == squash(theirs.typed)


def _entity(ours: Mention, theirs: Mention, question: Analysed) -> str:
    identities = question.analyser.gazetteer.identities
    common = [entity for entity in ours.entities if identities(entity) & theirs.identities]
    longer = max(ours, theirs, key=lambda mention: len(mention.typed))
    return (common or longer.entities or [longer.typed])[0]


def _is_part_of_something_else(
    short: Mention, side: Analysed, long: Mention, other: Analysed
) -> bool:
    """Teddy Roosevelt is not Franklin, and a magic trick is not Orlando's."""
    words, full = side.gist.words, other.gist.words[long.first : long.last]
    if len(full) < 2 or words[short.first : short.last] != full[-1:]:
        return False
    for at in [short.first - 1] if short.sure else [short.first - 1, short.last]:
        if at not in side.gist.carrying or side.gist.stems[at] in other.gist.stems:
            continue
        tokens = side.gist.tokens[min(at, short.first) : max(at + 1, short.last)]
        touching = side.gist.text[tokens[0].end : tokens[1].start] == " "
        noun = wordnet.is_mainly(wordnet.NOUN, words[at])
        outside = [place for place in other.gist.carrying if not long.first <= place < long.last]
        unexplained = not (other.gist.vectors[outside] @ side.gist.vectors[at] > _NEAR_WORD).any()
        rare = wordnet.uses(words[at]) < _MOST_USES_OF_A_NAME
        misspelt = any(fuzz.ratio(words[at], word) > _MISSPELT_FIRST_NAME for word in full)
        if touching and not misspelt and unexplained and (rare or (at == short.last and noun)):
            return True
    return False


def _confirmed(ours: Mention, theirs: Mention, question: Analysed, candidate: Analysed) -> bool:
    """ "The heat" is the team when the rest of the question matches a thread about the team."""
    if squash(ours.typed) == squash(theirs.typed):
        return ours.sure or theirs.sure
    sides = [(ours, question, theirs, candidate), (theirs, candidate, ours, question)]
    if any(_is_part_of_something_else(*side) for side in sides):
        return False
    if ours.sure and theirs.sure:
        return True
    for mention, side, _, _ in sides:
        before = side.gist.words[: mention.first][-1:]
        if not mention.sure and mention.typed.lower() in STOP_WORDS and before != ["the"]:
            return False
    asked_in, filed_in = question.question.category, candidate.question.category
    if asked_in and filed_in and candidate.context_terms.isdisjoint(text.terms(asked_in)):
        return False
    rest = [at for at in question.gist.carrying if not ours.first <= at < ours.last]
    others = [at for at in candidate.gist.carrying if not theirs.first <= at < theirs.last]
    if not rest or not others:
        return not rest and not others
    gist = question.gist
    near = (gist.vectors[rest] @ candidate.gist.vectors[others].T).max(axis=1) > _NEAR_WORD
    matched = near | [gist.stems[at] in candidate.gist.terms for at in rest]
    return bool(gist.weights[rest] @ matched >= gist.weights[rest].sum() / 2)


def _surnames(short: Analysed, long: Analysed) -> Iterator[tuple[Mention, Mention]]:
    """A word of one question that ends a longer name in the other, and is rare otherwise."""
    for name in long.mentions:
        surname = long.gist.words[name.last - 1]
        if name.last - name.first < 2 or not name.is_name or surname not in short.gist.words:
            continue
        at = short.gist.words.index(surname)
        word = Mention(at, at + 1, short.gist.tokens[at].typed, [], "a short name")
        word.sure = not wordnet.is_common(surname)
        in_a_name = any(
            overlap(word, m) and m.sure and m.last - m.first > 1 for m in short.mentions
        )
        a_place = any(overlap(word, m) and m.sure and m.in_a_table for m in short.mentions)
        whole = set(long.gist.words[name.first : name.last]) <= set(short.gist.words)
        rare = surname.isalpha() and wordnet.uses(surname) < _MOST_USES_OF_A_NAME
        if rare and not (in_a_name or a_place or whole):
            yield word, name


def _initials(short: Analysed, long: Analysed) -> Iterator[tuple[Mention, Mention]]:
    """Words of one question that spell the initials of a run of words in the other."""
    known = {m.first for m in short.mentions if m.entities and m.sure}
    for at, token in enumerate(short.gist.tokens):
        word = token.word
        if not 2 <= len(word) <= _MOST_INITIALS or at in known or word in STOP_WORDS:
            continue
        shouted = token.typed.isupper() and not short.gist.text.isupper()
        if word in long.gist.words or (wordnet.uses(word) and not shouted):
            continue
        for first, last in _runs_spelling(word, long.gist.words):
            tokens = long.gist.tokens
            typed = long.gist.text[tokens[first].start : tokens[last - 1].end]
            if not set(long.gist.stems[first:last]) & set(short.gist.terms):
                yield (
                    Mention(at, at + 1, token.typed, [], "initials"),
                    Mention(first, last, typed, [], "initials"),
                )
                break


def _runs_spelling(initials: str, words: list[str]) -> Iterator[tuple[int, int]]:
    for first, word in enumerate(words):
        if word[0] != initials[0] or word in STOP_WORDS:
            continue
        spelt = 0
        for at in range(first, len(words)):
            small = words[at] in _LEFT_OUT_OF_INITIALS
            if words[at][0] == initials[spelt] and (small or words[at] not in STOP_WORDS):
                spelt += 1
            elif not small:
                break
            if spelt == len(initials):
                if not small:
                    yield first, at + 1
                break
