"""Which of a table's names a typed word means: by its start, a synonym or another ending."""

import re
from collections.abc import Iterable, Mapping

from bot.names import nearest
from rules.table import Stat
from rules.table.names import key

_SHORTEST = 3  # any shorter word is like too many others

# What a newcomer types before learning the game's own word.
SPELLPUNK_SYNONYMS = {
    **{stat[0]: stat.value for stat in Stat},
    "judgement": "judgment",
    "moxie": "moxy",
    "presence": "moxy",
    "toughness": "avoirdupois",
    "speed": "rapidity",
    "intellect": "brilliance",
    "might": "lustiness",
    "spirit": "enlightenment",
    "intimidation": "discouraging",
    "charm": "entertaining",
    "endurance": "living",
    "agility": "gymnastics",
    "sleight of hand": "palmistry",
    "stealth": "anti-perceivability",
    "perceivability": "anti-perceivability",
    "knowledge": "trivia",
    "research": "probing",
    "persuasion": "convincing",
    "affinity": "animal affinity",
    "healing": "panacea",
    "perception": "awareness",
    "injury": "injuries",
}


def meanings(text: str, names: Iterable[str], synonyms: Mapping[str, str]) -> list[str]:
    """Return the name that `text` is, or else those that it starts or shares a stem with."""
    typed = key(text)
    if not typed:
        return []
    own = {key(name): str(name) for name in names}
    other = {key(word): name for word, name in synonyms.items() if key(name) in own}
    every = other | own
    if typed in every:
        return [every[typed]]
    return sorted(
        {name for word, name in own.items() if word.startswith(typed)}
        or {name for word, name in other.items() if word.startswith(typed)}
        or {name for word, name in every.items() if _stem(typed) == _stem(word)}
    )


def resembled(
    text: str, names: Iterable[str], synonyms: Mapping[str, str] | None = None
) -> str | None:
    """Return a name that `text` is like enough to ask about, though not enough to take for it."""
    typed = key(text)
    known = {str(name): str(name) for name in names} | dict(synonyms or {})
    words = {
        key(word): name
        for spelt, name in known.items()
        for word in (spelt, *spelt.replace("-", " ").split())
        if len(key(word)) >= _SHORTEST
    }
    if len(typed) < _SHORTEST:
        return None
    alike = (word for word in words if word.startswith(typed) or _stem(word) == _stem(typed))
    word = next(alike, None) or nearest(typed, words)
    return words[word] if word else None


def _stem(word: str) -> str:
    """Drive, drives and driving have one stem, and so have swim and swimming."""
    stem = re.sub(r"(?<=...)(?:ing|ed|er|es|e|s)$", "", word)
    return re.sub(r"(.)\1$", r"\1", stem)
