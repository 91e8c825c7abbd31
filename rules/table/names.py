"""Finding the name that someone meant."""

import unicodedata
from collections.abc import Iterable, Mapping

from rules.table.refusals import AmbiguousName, BadName, Refuse, UnknownName


def key(name: str) -> str:
    """The name without case, spacing, punctuation or Unicode compatibility forms."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    # Marks are kept: in many scripts they are the vowels.
    return "".join(c for c in folded if unicodedata.category(c)[0] in "LMN")


def tidy(text: str, limit: int) -> str:
    """A name of the players' own, fit to be stored."""
    name = " ".join(text.split())
    if len(name) > limit or not name.isprintable() or not any(c.isalpha() for c in name):
        raise Refuse(BadName(text, limit))
    return name


def find(text: str, names: Iterable[str], synonyms: Mapping[str, str] | None = None) -> str | None:
    """The name that `text` is, starts or nearly spells, in that order. Two such are refused."""
    typed = key(text)
    if not typed:
        return None
    own = {key(name): str(name) for name in names}
    other = {key(word): name for word, name in (synonyms or {}).items() if key(name) in own}
    every = other | own
    if typed in every:
        return every[typed]
    found = (
        {name for word, name in own.items() if word.startswith(typed)}
        or {name for word, name in other.items() if word.startswith(typed)}
        or {name for word, name in every.items() if _near(typed, word)}
    )
    if len(found) > 1:
        raise Refuse(AmbiguousName(text, tuple(sorted(found))))
    return found.pop() if found else None


def choose(text: str, names: Iterable[str], synonyms: Mapping[str, str] | None = None) -> str:
    """Like `find`, where the name must be one of those given."""
    choices = tuple(map(str, names))
    name = find(text, choices, synonyms)
    if name is None:
        raise Refuse(UnknownName(text, choices))
    return name


def _near(typed: str, word: str) -> bool:
    # With another first letter it is another word: riding is not a slip for hiding.
    if typed[0] != word[:1] or len(typed) < 4:
        return False
    allowed = 1 if len(word) < 9 else 2
    return abs(len(typed) - len(word)) <= allowed and _slips(typed, word, allowed)


def _slips(typed: str, word: str, allowed: int) -> bool:
    """Whether so many wrong, missing, extra or swapped letters turn one into the other."""
    while typed and word and typed[0] == word[0]:
        typed, word = typed[1:], word[1:]
    if typed == word or not allowed:
        return typed == word
    mended = [(typed[1:], word[1:]), (typed[1:], word), (typed, word[1:])]
    if typed[:2] == word[:2][::-1]:
        mended.append((typed[2:], word[2:]))
    return any(_slips(left, right, allowed - 1) for left, right in mended)
