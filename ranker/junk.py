"""Answers that say nothing."""

import re

from cqa import text

_SAYS_NOTHING = re.compile(
    r"\b(?:no (?:idea|clue|comment)|(?:dont|do not) (?:really |even )?(?:know|care)|dunno|idk"
    r"|not (?:really )?sure|who (?:knows|cares)|beats me|(?:cant|cannot) help"
    r"|good (?:luck|question|morning|evening|day)|have a (?:nice|good|great) (?:day|one)"
    r"|nice question|how are you|(?:google|search) it|same (?:here|problem|question|issue)"
    r"|me too|id like to know|(?:thanks?|thx|thank you) for (?:the )?(?:two |\d+ )?(?:points|pts)"
    r"|hi|hello|hey|thanks?|thx|cheers|welcome|lol|lmao|(?:ha)+h?|sorry|bump|following)\b"
)
_PADDING = frozenset(
    text.terms(
        """mate man dude guys friend everyone buddy bro honestly really though tho well oh um hmm
        ask asking question answer else maybe hope helps find out get absolutely lot wish forum"""
    )
)
_SPAM = re.compile(
    r"\b(?:(?:check out|visit|subscribe to|follow) my (?:new )?(?:site|website|blog|channel|page)"
    r"|(?:make|earn) (?:easy |big |extra )?(?:money|cash|\d+) "
    r".{0,30}(?:online|home|fast|a day|a week)"
    r"|click (?:here|this link|the link).{0,30}(?:free|win|cheap|prize|money|now)"
    r"|buy (?:cheap|now)|cheap (?:viagra|pills|watches)|free (?:iphone|ipod|gift cards?|money))\b"
)
_PITCH = re.compile(r"https?://|www\.|\.(?:com|biz|net|info)\b|!!|\$\$|click", re.IGNORECASE)
_PLACEHOLDER = re.compile(
    r"n a|na|nan|null|tbd|tba|todo|pending|in progress|resolved|closed|fixed|done|deleted|removed"
    r"|see above|(?:dup|duplicate|merged)(?: (?:of|into|with)(?: ticket)?(?: \w+)? \d+)?"
)
_LONGEST_JUNK = 400


def is_junk(answer: str) -> bool:
    """Spam, a greeting or "no idea". A short answer, such as "No." or "Italy", is none of them."""
    if len(answer) > _LONGEST_JUNK:
        return False
    words = " ".join(text.words(answer))
    if (
        not words
        or _PLACEHOLDER.fullmatch(words)
        or (_SPAM.search(words) and _PITCH.search(answer))
    ):
        return True
    rest, empty_phrases = _SAYS_NOTHING.subn("", words)
    says_yes_or_no = re.search(r"\b(?:no|yes|can|cant|cannot)\b", rest)
    return bool(empty_phrases) and not says_yes_or_no and _PADDING.issuperset(text.terms(rest))
