"""Validating and comparing the names of characters, skills and campaigns."""

import re
import unicodedata
from collections.abc import Iterable

from rules.table.refusals import BadName, Refuse, UnknownName

# What `str.isprintable` refuses, though people write with it: the joiners and tags inside a word
# of another script or an emoji, and emoji that are newer than Python's tables.
_ALSO_PRINTABLE = re.compile(
    r"(?<=[^\x00-\x7f])(?:[\u200c\u200d\u180e](?=[^\x00-\x7f])|[\U000e0020-\U000e007f])"
    r"|[\U0001f300-\U0001faff]"
)


def is_printable(text: str) -> bool:
    return text.isprintable() or _ALSO_PRINTABLE.sub("", text).isprintable()


def key(name: str) -> str:
    """Return the form in which names are compared: letters and digits only, in one case."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    # Marks are kept: in many scripts they are the vowels.
    return "".join(c for c in folded if unicodedata.category(c)[0] in "LMN")


def is_fit(name: str, limit: int) -> bool:
    return len(name) <= limit and is_printable(name) and any(c.isalpha() for c in name)


def tidy(text: str, limit: int) -> str:
    """Return a name that a player chose, with single spaces. Refuse one that is not fit."""
    name = " ".join(text.split())
    if not is_fit(name, limit):
        raise Refuse(BadName(text, limit))
    return name


def one_of(name: str, names: Iterable[str]) -> str:
    """Return `name` if it is exactly one of `names`, and refuse it otherwise."""
    choices = tuple(map(str, names))
    if name not in choices:
        raise Refuse(UnknownName(name, choices))
    return name
