"""Another year, amount or version, however it is written."""

from itertools import product

from ranker.numerals import missing
from ranker.pair import Pair


def another_number(pair: Pair) -> str | None:
    """A number in a name differs only from that name's: PS3 from PS4, but CO2 from nothing."""
    ours, theirs = pair.ours.text, pair.theirs.text
    lacking = missing(ours, theirs)
    for asked, found in product(lacking, missing(theirs, ours) if lacking else ()):
        if asked.after == found.after or not (asked.in_a_name or found.in_a_name):
            said, meant = theirs[found.start : found.end], ours[asked.start : asked.end]
            return f"it says {said}, not {meant}"
    return None
