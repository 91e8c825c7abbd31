"""From the skills, stats and options that people type to the names and values of the rules."""

from bot.features.tables.narrate.refusal_text import ambiguous, misread
from bot.features.tables.parse.near_names import SPELLPUNK_SYNONYMS, meanings
from bot.narration.line import RefusedError
from rules.table import SHEET_ENTRIES, SWITCHES, Option, Stat, limits, refusals

_OPTION_SYNONYMS = {"style": "style_points", "coin": "comeback_coin"}
_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def sheet_entry(text: str) -> str:
    """A word that means nothing on a Spellpunk sheet is left for the rules to refuse."""
    found = meanings(text, SHEET_ENTRIES, SPELLPUNK_SYNONYMS)
    if len(found) > 1:
        raise ambiguous(text, found)
    return found[0] if found else text


def is_stat(text: str) -> bool:
    return bool(meanings(text, Stat, SPELLPUNK_SYNONYMS))


def is_sheet_entry(text: str) -> bool:
    """Whether it means one or more of the things on a Spellpunk sheet."""
    return bool(meanings(text, SHEET_ENTRIES, SPELLPUNK_SYNONYMS))


def read_option(name: str, value: str) -> tuple[Option, bool | int | str]:
    found = meanings(name, Option, _OPTION_SYNONYMS)
    if not found:
        raise misread(refusals.UnknownName(name, tuple(map(str, Option))))
    if len(found) > 1:
        raise ambiguous(name, found)
    option, value = Option(found[0]), value.strip().lower()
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
