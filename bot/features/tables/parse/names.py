"""The names of stats, skills and options, and what else people call them."""

from collections.abc import Iterable, Mapping

from bot.chat.arguments import listed_word
from bot.features.tables.narrate.refusal_text import misread
from bot.names import nearest
from bot.narration.line import RefusedError
from rules.table import SHEET_ENTRIES, SWITCHES, Option, Stat, limits, refusals
from rules.table.names import key

# These mean something in a check, so no skill has one in its name.
KEYWORDS = frozenset({"vs", "versus", "against", "with", "as", "defend", "style", "coin"})

# What a newcomer types before learning the game's own word.
_SYNONYMS = {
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
    "pickpocketing": "palmistry",
    "stealth": "anti-perceivability",
    "sneaking": "anti-perceivability",
    "perceivability": "anti-perceivability",
    "knowledge": "trivia",
    "research": "probing",
    "persuasion": "convincing",
    "sports": "sport",
    "affinity": "animal affinity",
    "healing": "panacea",
    "perception": "awareness",
    "injury": "injuries",
    "style": "style_points",
    "coin": "comeback_coin",
    "die": "dice",
}
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_SHARED_START = 4  # letters


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Return each way to spell some of the game's own names, with the name that it means."""
    own = {str(name): str(name) for name in names}
    return {word: name for word, name in _SYNONYMS.items() if name in own} | own


OPTIONS, ENTRIES = spellings(Option), spellings(SHEET_ENTRIES)


def meant(text: str, spelt: Mapping[str, str]) -> str | None:
    """Return the name that all of this text is, or is an unambiguous start of."""
    found = listed_word(text, spelt)
    return found.value if found and not key(text[found.end :]) else None


def resembled(text: str, names: Iterable[str]) -> str | None:
    """Return a name that some text is like enough to ask about, and never to take for it."""
    words = {key(word): name for name in names for word in (name, *_words(name)) if key(word)[2:]}
    for typed in map(key, (text, *_words(text))):
        alike = (w for w in words if typed[2:] and w.startswith(typed[:_SHARED_START]))
        if word := nearest(typed, words) or next(alike, None):
            return words[word]
    return None


def _words(name: str) -> list[str]:
    return name.replace("-", " ").split()


def sheet_entry(text: str) -> str:
    """A word that means nothing on a Spellpunk sheet is left for the rules to refuse."""
    return meant(text, ENTRIES) or text


def read_option(name: str, value: str) -> tuple[Option, bool | int | str]:
    if not (found := meant(name, OPTIONS)):
        raise misread(refusals.UnknownName(name, tuple(map(str, Option))))
    option, value = Option(found), value.strip().lower()
    if option is Option.DICE:
        return option, value
    if option in SWITCHES:
        if value not in _SWITCH:
            raise RefusedError("table.bad.switch", option=option.value)
        return option, _SWITCH[value]
    try:
        return option, int(value)
    except ValueError:
        raise misread(refusals.BadNumber(option.value, 1, limits.MAX_NUMBER)) from None
