"""WHO at a table: a character's name, or anyone whom `bot.chat.lookup` knows."""

import re
from collections.abc import Collection, Iterable

from bot.chat import lookup
from bot.chat.request import Request
from bot.engine.relayed import is_relayed
from bot.features.tables.narrate.cast import Cast
from bot.features.tables.parse import flavour, near_names
from bot.features.tables.parse.command_words import as_typed, tokens, without
from bot.names import fold
from bot.narration.line import Line, RefusedError, quoted
from rules.table import Character, Kind, Who
from rules.table.names import key

EVERYONE = ("all", "everyone", "everybody")
_NPC = "npc:"
_MYSELF = {"me", "myself"}
_JOINERS = ("and", "&", "for", "with")
_NUMBERS = re.compile(r"[+-]?\d|(?:vs|versus|dc)(?![a-z])", re.IGNORECASE)
# Before a name, these add someone or leave them out.
_MORE_OR_LESS = re.compile(
    r"""(?:(?:and|&|also|please|just|only|but|not|except|excluding|without|besides|bar|save
           |(?:apart|aside)\s+from|other\s+than)\s+)+(?:(?:for|the|my)\s+)?""",
    re.IGNORECASE | re.VERBOSE,
)


def take(request: Request, cast: Cast, words: list[str]) -> tuple[Who, list[str]]:
    """Whoever the words start with, and the words that are left. `Goon 2` may mean Goon2."""
    who, rest = take_before_amount(request, cast, words)
    if isinstance(who, str) and rest and rest[0].isdecimal():
        # The original is number 1, once it has a copy.
        copy = cast.table.character(who + ("2" if rest[0] == "1" else rest[0]))
        if copy in cast.visible:
            typed = " ".join(words[: len(words) - len(rest) + 1])
            raise RefusedError("table.bad.which_copy", word=quoted(typed, 60))
    return who, rest


def take_before_amount(request: Request, cast: Cast, words: list[str]) -> tuple[Who, list[str]]:
    """As `take`, where a number is due after the name, as in `!hurt Goon 2`."""
    if not words:
        request.misused()
    if found := take_character(cast, words):
        character = cast.table.character(found[0])
        name = str(character and character.own_name)
        if not words[0].lower().startswith(_NPC) and is_a_players_name(cast, name, found[0]):
            raise RefusedError("table.bad.namesake", name=quoted(name))
        return found
    word, rest = lookup.take(request, words)
    if word.lower().rstrip(":") in _MYSELF:
        return request.enrol().decker_id, rest
    if not is_someone(request, word) and (short := called(cast, word)):
        return short, rest
    someone = lookup.find(request, word, lambda decker: bool(cast.table.character(decker.id)))
    return lookup.as_decker(request, someone).id, rest


def is_known(request: Request, cast: Cast, words: list[str]) -> bool:
    """Whether the words start with someone, rather than with flavour."""
    if not words or take_character(cast, words):
        return bool(words)
    word = words[0].lower().rstrip(":")
    if word in _MYSELF or word in EVERYONE:
        return True
    is_short = not flavour.is_starter(word) and called(cast, word) is not None
    return is_short or is_someone(request, lookup.take(request, words)[0])


def are_names(request: Request, cast: Cast, words: list[str]) -> bool:
    return all(word.lower() in _JOINERS or is_known(request, cast, [word]) for word in words)


def character_at(cast: Cast, words: list[str]) -> Who | None:
    """The character that the words start with. Unlike `take`, it knows nobody without a sheet."""
    if found := take_character(cast, words):
        return found[0]
    if not words or flavour.is_starter(words[0]):
        return None
    decker = cast.work.store.deckers.by_handle(words[0].strip("@:"))
    return decker.id if decker and cast.table.character(decker.id) else called(cast, words[0])


def resembled(cast: Cast, word: str) -> Who | None:
    """The character whose name or player's handle the word may be a slip for."""
    if flavour.is_starter(word) or word.endswith(("'s", "’s")):
        return None
    for c in cast.visible:
        handle = cast.handle(c.who) if isinstance(c.who, int) else ""
        if near_names.resembled(word, (c.own_name or "", handle)):
            return c.who
    return None


def name_as_skill(cast: Cast, skill: str | None) -> Line | None:
    """Any words make a plain skill, so a name that is mistyped or out of place would too."""
    table = cast.table
    if not skill or table.kind is Kind.SPELLPUNK or any(c.skill(skill) for c in table.characters):
        return None
    if resembled(cast, skill.split()[0]) is None:
        return None
    return Line("table.doubt.name_as_skill", word=quoted(skill, 40))


def trailing(cast: Cast, text: str, named: Collection[Who]) -> str:
    """Flavour after some names. It may not begin with one more, even a mistyped one."""
    lead = _MORE_OR_LESS.match(text)
    words = tokens(text[lead.end() :] if lead else text)
    words = without(words[:1], "the") + words[1:]
    # After `but`, someone who is named already may be meant to be left out.
    harmless = (None,) if lead else (None, *named)
    who = character_at(cast, words)
    if who not in harmless:
        raise flavour.doubt(words[0])
    if who is None and words and resembled(cast, words[0]) not in harmless:
        raise RefusedError("table.bad.near_name", word=quoted(words[0], 30))
    return flavour.trailing(text)


def only(request: Request, cast: Cast, words: list[str]) -> Who:
    who, rest = take(request, cast, words)
    if rest:
        request.misused()
    return who


def everyone(cast: Cast) -> list[Who]:
    """Every living player with a sheet."""
    return [c.who for c in cast.table.characters if cast.table.is_player(c.who) and not c.dead]


def take_exceptions(request: Request, cast: Cast, words: list[str]) -> tuple[list[Who], list[str]]:
    """Take `but WHO…` from the start of the words, as in `all but Moth`."""
    excepted: list[Who] = []
    if not words or words[0].lower() not in ("but", "except"):
        return excepted, words
    rest = words[1:]
    while rest:
        rest = rest[1:] if rest[0].lower() in (*_JOINERS, "not") else rest
        is_due = not excepted and bool(rest) and not flavour.is_starter(rest[0])
        if not (is_due or is_known(request, cast, rest)):
            break
        who, rest = take(request, cast, rest)
        excepted, words = [*excepted, who], rest
    return excepted, words


def several_then_words(
    request: Request, cast: Cast, words: list[str]
) -> tuple[tuple[Who, ...], str]:
    """Flavour needs a colon here, or to start like a sentence, so that no mistyped name is lost."""
    words, aside = split_names(request, cast, words)
    found: list[Who] = []
    while words := _without_article(cast, words):
        first = words[0].lower().rstrip(":")
        if first in _JOINERS and (
            is_known(request, cast, _without_article(cast, words[1:])) or not words[2:]
        ):
            words = words[1:]
        elif first in EVERYONE:
            out = {c.who for c in cast.table.characters if c.out}
            found += (who for who in everyone(cast) if who not in out)
            words = words[1:]
        elif found and (but := take_exceptions(request, cast, words))[0]:
            found, words = [who for who in found if who not in but[0]], but[1]
        elif found and flavour.is_starter(first) and not is_known(request, cast, words):
            break
        else:
            who, words = take(request, cast, words)
            found.append(who)
    return tuple(found), f"{trailing(cast, as_typed(words), found)} {aside}".strip()


def split_names(request: Request, cast: Cast, words: list[str]) -> tuple[list[str], str]:
    """Part them at the colon that starts flavour. A mention brings a colon of its own."""
    for at, word in enumerate(words[:-1], 1):
        if word.endswith(":") and not are_names(request, cast, words[at:]):
            _, aside = flavour.at_colon(f": {as_typed(words[at:])}")
            if aside:
                return tokens(as_typed(words[:at]).rstrip(":")), aside
    return words, ""


def take_role(request: Request, cast: Cast, words: list[str]) -> tuple[Who | None, list[str]]:
    """Take `as WHO` from wherever it stands. `as the door gives way` is flavour."""
    for at, word in enumerate(words):
        after = words[at + 1 :]
        if word.lower() != "as" or not after:
            continue
        if after[0].lower() == "the" and _is_only_a_name(cast, after[1:]):
            after = _without_article(cast, after)
        may_be_slip = (cast.for_gm or not after[1:]) and not flavour.is_starter(after[0])
        if is_known(request, cast, after) or (may_be_slip and "as" not in after[1:2]):
            who, rest = take(request, cast, after)
            return who, [*words[:at], *rest]
    return None, words


def take_npc(cast: Cast, words: list[str]) -> tuple[str, list[str]] | None:
    found = _longest((c for c in cast.visible if isinstance(c.who, str)), words)
    return found and (str(found[0]), found[1])


def take_character(cast: Cast, words: list[str]) -> tuple[Who, list[str]] | None:
    return _longest(cast.visible, words)


def is_a_players_name(cast: Cast, name: str, other_than: Who | None = None) -> bool:
    decker = cast.work.store.deckers.by_handle(name)
    if decker is None or decker.id == other_than:
        return False
    return bool(cast.table.character(decker.id) or cast.in_room(decker.id))


def is_someone(request: Request, word: str) -> bool:
    """In the terminal any name is present, so there it takes a decker or a speaker."""
    return any(
        each.decker
        or (each.person and is_relayed(each.person.key))
        or (each.room and each.person in each.room.network.adapter.members(each.room.name))
        for each in lookup.candidates(request, word)
    )


def called(cast: Cast, word: str) -> Who | None:
    """Samurai will do for Street Samurai, while there is only one."""
    found = [c for c in cast.visible if fold(word.rstrip(":")) in fold(c.own_name or "").split()]
    return found[0].who if len(found) == 1 else None


def _without_article(cast: Cast, words: list[str]) -> list[str]:
    """`the Goon` is Goon, unless a character's own name begins so."""
    is_article = bool(words) and words[0].lower() == "the" and not take_character(cast, words)
    return words[1:] if is_article and character_at(cast, words[1:]) is not None else words


def _is_only_a_name(cast: Cast, words: list[str]) -> bool:
    """Nothing follows it, or else the numbers of a check."""
    found = take_character(cast, words)
    rest = found[1] if found else words[1:]
    return character_at(cast, words) is not None and (not rest or bool(_NUMBERS.match(rest[0])))


def _longest(among: Iterable[Character], words: list[str]) -> tuple[Who, list[str]] | None:
    """The character with the longest name that starts the words."""
    named = [c for c in among if c.own_name]
    if words and words[0].lower().startswith(_NPC):
        words = [words[0][len(_NPC) :], *words[1:]]
        named = [c for c in named if isinstance(c.who, str)]
    lengths = {len(str(c.own_name).split()) for c in named} | {1}
    for length in sorted(lengths, reverse=True):
        typed = key(" ".join(words[:length]))
        found = [
            c
            for c in named
            if key(str(c.own_name)) == typed and length in (1, len(str(c.own_name).split()))
        ]
        if len(found) > 1:  # a player has chosen the name of a hidden character
            raise RefusedError("table.bad.two_characters", name=quoted(str(found[0].own_name)))
        if found:
            return found[0].who, words[length:]
    return None
