"""Whom the GM's bookkeeping is for, how much, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.features.tables.parse import cast_lookup, flavour
from bot.features.tables.parse.command_words import as_typed, number, tokens, whole_numbers
from bot.features.tables.table_request import TableRequest
from bot.narration.line import RefusedError
from rules.table import Who

_FILLERS = ("a", "the", "to", "for", "by", "and", "&")
_ABOUT_WHOM = ("also", "as", "but", "except", "my", "not", "please", "too", "well")


@dataclass
class Subjects:
    members: list[Who] = field(default_factory=list)
    is_everyone: bool = False
    has_exceptions: bool = False
    amount: int | None = None
    choice: str = ""
    words: str = ""


def read(
    at_table: TableRequest,
    choices: Sequence[str] = (),
    fillers: Sequence[str] = (),
    *,
    needs_someone: bool = True,
) -> Subjects:
    """Names that stand together, a number and one of `choices`, in any order; then flavour."""
    request, cast, told = at_table.request, at_table.cast, Subjects()
    words = left = tokens(request.words)
    may_name, colon = True, False
    while words:
        word, has_someone = words[0].lower().rstrip(":"), bool(told.members or told.is_everyone)
        rest = words[1:]
        if word in choices and not told.choice and (has_someone or word != "all"):
            told.choice, may_name = word, not has_someone
        elif number(word) is not None and told.amount is None:
            told.amount, may_name = number(word), not has_someone
        elif may_name and word in cast_lookup.EVERYONE:
            told.is_everyone = True
            told.members += cast_lookup.everyone(cast)
        elif told.is_everyone and (but := cast_lookup.take_exceptions(request, cast, words))[0]:
            told.members, rest = [who for who in told.members if who not in but[0]], but[1]
            told.has_exceptions, may_name = True, False
        elif word in _FILLERS and not cast_lookup.take_character(cast, words):
            words = rest  # it belongs to the flavour, unless more of the command follows
            continue
        elif word in fillers:
            pass
        elif colon and _is_a_sentence(at_table, words, choices):
            break
        elif may_name and _is_a_name(at_table, words, has_someone, needs_someone):
            who, rest = cast_lookup.take_before_amount(request, cast, words)
            told.members.append(who)
        else:
            break
        colon, left = words[len(words) - len(rest) - 1].endswith(":"), rest
        words = rest
        if colon and not may_name and (told.choice or not choices):
            break
    told.members = list(dict.fromkeys(told.members))
    if not told.members and (needs_someone or told.has_exceptions):
        if told.is_everyone:
            raise RefusedError("table.status.new")
        request.misused()
    told.words = as_typed(left) if colon else _flavour(at_table, left, choices, told.members)
    return told


def _is_a_name(at_table: TableRequest, words: list[str], has_someone: bool, needed: bool) -> bool:
    """Where a name is due, a word that starts no sentence is looked up, and refused if unknown."""
    if cast_lookup.is_known(at_table.request, at_table.cast, words):
        return True
    if flavour.is_starter(words[0]):
        return needed and not has_someone
    return not has_someone or not words[1:] or number(words[1]) is not None


def _is_a_sentence(at_table: TableRequest, words: list[str], choices: Sequence[str]) -> bool:
    """As in `Kit: Razor shoots`. If more of the command follows, the colon was a mention's."""
    request, cast = at_table.request, at_table.cast
    if any(w.endswith(":") or number(w) is not None or w.lower() in choices for w in words):
        return False
    return cast_lookup.is_known(request, cast, words) and not cast_lookup.are_names(
        request, cast, words
    )


def _flavour(
    at_table: TableRequest, words: list[str], choices: Sequence[str], named: list[Who]
) -> str:
    """It may not hold a second gift, nor be just the name of someone who would be left out."""
    text, aside = flavour.at_colon(as_typed(words))
    bare = [word for word in tokens(whole_numbers(text)) if word.lower() not in _FILLERS]
    if again := next((word for word in bare if word.lower() in choices and word != "all"), None):
        raise flavour.doubt(again)
    if bare and bare[0].lower().startswith(("injur", "scratch")):
        raise RefusedError("table.bad.which_harm")
    rest = [word for word in bare if word.lower() not in _ABOUT_WHOM]
    if rest and all(cast_lookup.is_known(at_table.request, at_table.cast, [w]) for w in rest):
        raise flavour.doubt(rest[0])
    return f"{cast_lookup.trailing(at_table.cast, text, named)} {aside}".strip()
