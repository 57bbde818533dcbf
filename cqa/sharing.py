"""Which names two questions have in common, however each spells them."""

from collections.abc import Iterator

import msgspec

from cqa import wordnet
from cqa.aliases import squash
from cqa.analysis import Analysed
from cqa.linking import Mention
from cqa.text import STOP_WORDS

_MOST_INITIALS = 6
_LEFT_OUT_OF_INITIALS = frozenset("of the and for de".split())


class Shared(msgspec.Struct):
    """A mention in the question, and the candidate's mention of the same thing."""

    ours: Mention
    theirs: Mention
    entity: str


def shared_names(question: Analysed, candidate: Analysed) -> list[Shared]:
    shared = []
    for ours in question.mentions:
        for theirs in candidate.mentions:
            if _same_thing(ours, theirs) and _confirmed(ours, theirs, question, candidate):
                shared.append(Shared(ours, theirs, _entity(ours, theirs, question)))
                break
    found = [(s.ours, s.theirs) for s in shared]
    spelt_out = [(short, long) for short, long in _initials(question, candidate)]
    spelt_out += [(long, short) for short, long in _initials(candidate, question)]
    for ours, theirs in spelt_out:
        if not any(overlap(ours, a) or overlap(theirs, b) for a, b in found):
            found.append((ours, theirs))
            shared.append(Shared(ours, theirs, max(ours.typed, theirs.typed, key=len)))
    return shared


def overlap(first: Mention, second: Mention) -> bool:
    return first.first < second.last and second.first < first.last


def _same_thing(ours: Mention, theirs: Mention) -> bool:
    if ours.entities and theirs.entities:
        return not ours.identities.isdisjoint(theirs.identities)
    return squash(ours.typed) == squash(theirs.typed)


def _entity(ours: Mention, theirs: Mention, question: Analysed) -> str:
    identities = question.analyser.gazetteer.identities
    return next((e for e in ours.entities if identities(e) & theirs.identities), ours.typed)


def _confirmed(ours: Mention, theirs: Mention, question: Analysed, candidate: Analysed) -> bool:
    """ "The heat" is the team when the rest of the question matches a thread about the team."""
    if ours.sure and theirs.sure:
        return True
    if squash(ours.typed) == squash(theirs.typed):
        return ours.sure or theirs.sure
    for mention, side in ((ours, question), (theirs, candidate)):
        before = side.gist.words[: mention.first][-1:]
        if not mention.sure and mention.typed.lower() in STOP_WORDS and before != ["the"]:
            return False
    asked_in, filed_in = question.question.category, candidate.question.category
    if asked_in and filed_in:
        return not set(asked_in.lower().split()).isdisjoint(filed_in.lower().split())
    rest = [a for a in question.gist.carrying if not ours.first <= a < ours.last]
    others = [a for a in candidate.gist.carrying if not theirs.first <= a < theirs.last]
    if not rest or not others:
        return not rest and not others
    near = (question.gist.vectors[rest] @ candidate.gist.vectors[others].T).max() > 0.5
    return near or bool({question.gist.stems[a] for a in rest} & set(candidate.gist.terms))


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
