"""Names as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

# Letters and marks that take up no ink, and so could make two handles look alike.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0]")
# The share of letters that must match: one wrong or swapped letter in four is still near.
_CUTOFF = 0.75


def fold(name: str) -> str:
    """The form in which names are compared: no case, compatibility forms or invisibles."""
    if name.isascii():
        return name.lower()
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    seen = (c for c in folded if unicodedata.category(c) != "Cf" and ord(c) < 0xE0000)
    return _BLANK.sub("", "".join(seen))


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `word` is most likely a typo for. Suggest it: never act on it."""
    matches = difflib.get_close_matches(word[:50].lower(), list(choices), 1, _CUTOFF)
    return matches[0] if matches else None
