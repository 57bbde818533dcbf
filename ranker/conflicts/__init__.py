"""Why a look-alike is not the same question. Each rule returns its reason, or nothing."""

from ranker.conflicts.direction import reversed_direction
from ranker.conflicts.intent import another_intent
from ranker.conflicts.names import another_name
from ranker.conflicts.numbers import another_number
from ranker.conflicts.opposites import opposite
from ranker.conflicts.sides import sides_of
from ranker.conflicts.words import another_thing, another_word
from ranker.pair import Pair

RULES = [
    another_name,
    another_number,
    reversed_direction,
    opposite,
    another_intent,
    another_word,
    another_thing,
]


def conflicts_of(pair: Pair) -> dict[str, str]:
    if pair.conflicts is None:
        ours, theirs = sides_of(pair)
        pair.conflicts = {rule.__name__: why for rule in RULES if (why := rule(ours, theirs))}
    return pair.conflicts
