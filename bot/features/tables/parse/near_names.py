"""Which of a table's names a typed word means: by its start, a synonym or a near miss."""

import re
from collections.abc import Iterable, Mapping

from rules.table import Stat
from rules.table.names import key

# What a newcomer types before learning the game's own word.
SPELLPUNK_SYNONYMS = {
    **{stat[0]: stat.value for stat in Stat},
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
    """The name that `text` is, or else those that it starts, or else those it nearly spells."""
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
        or {name for word, name in every.items() if _near(typed, word)}
    )


def resembled(
    text: str, names: Iterable[str], synonyms: Mapping[str, str] | None = None
) -> str | None:
    """A name that `text` is like enough to ask about, though not enough to take for it."""
    from rapidfuzz.distance import OSA

    typed = key(text)
    known = [(str(name), str(name)) for name in names] + list((synonyms or {}).items())
    for spelt, name in known:
        for word in map(key, (spelt, *spelt.replace("-", " ").split())):
            shorter = min(len(typed), len(word))
            shared = next((at for at in range(shorter) if typed[at] != word[at]), shorter)
            if shorter < 3 or word == "of":
                continue
            if _stem(typed) == _stem(word) or shared >= max(4, shorter - 2) or shared == len(typed):
                return name
            if shorter > 3 and OSA.distance(typed, word) <= (1 if shorter < 7 else 2):
                return name
    return None


def _stem(word: str) -> str:
    """Drive, drives and driving have one stem, and so have swim and swimming."""
    stem = re.sub(r"(?<=...)(?:ing|ed|er|es|e|s)$", "", word)
    return re.sub(r"(.)\1$", r"\1", stem)


def _near(typed: str, word: str) -> bool:
    """Whether a wrong, missing, extra or swapped letter parts them, or two in a long word."""
    # With another first letter it is another word: riding is not a slip for hiding.
    if typed[0] != word[:1] or len(typed) < 4:
        return False
    from rapidfuzz.distance import OSA  # over 2 MiB, which an arena without tables never needs

    return OSA.distance(typed, word) <= (1 if len(word) < 9 else 2)
