"""WHO at a table, as an argument: a character's name, or anyone whom `bot.chat.lookup` knows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.chat import lookup
from bot.chat.arguments import after, in_quotes, pattern, read_person
from bot.chat.grammar import Arg, Fit, Found, optional, several
from bot.chat.request import Request
from bot.features.tables.narrate.cast import Cast
from bot.features.tables.table_request import open_table
from bot.names import fold
from bot.narration.line import RefusedError, quoted
from rules.table import Character, Who
from rules.table.names import key

# A name is looked up only once it is known to be an argument, since that may make a new decker.
Named = Callable[[], Who]

EVERYONE = ("all", "everyone", "everybody")
_NPC = "npc:"
_WORD = re.compile(r"[^\s,;\"“”]+")
_ARTICLE = re.compile(r"(?:the\s+)?", re.IGNORECASE)
_BETWEEN = re.compile(r"[\s,;]*(?:(?:and|&|or)\s+)?", re.IGNORECASE)
_ALL = pattern("all", "|".join(EVERYONE), lambda _: None)


def cast_of(request: Request) -> Cast:
    """Return the table that a command's arguments are read against."""
    cast: Cast = request.reading.context or open_table(request)
    request.reading.context = cast
    return cast


def read_character(request: Request, text: str) -> Found | None:
    """Read whoever some text starts with. Any word may be a name, but fits least."""
    cast = cast_of(request)
    if found := own_name_at(cast.visible, text):
        is_npc = text.lower().startswith(_NPC)
        return found._replace(value=partial(_character, cast, found.value, is_npc=is_npc))
    person = read_person(request, text)
    if not (person and person.fit > Fit.ANY) and (found := part_name_at(cast.visible, text)):
        return found._replace(value=partial(_character, cast, found.value, is_npc=False))
    return person and person._replace(value=partial(_decker, request, cast, person.value))


def is_named(request: Request, text: str) -> bool:
    found = read_character(request, text)
    return found is not None and found.fit > Fit.ANY


def own_name_at(among: Sequence[Character], text: str) -> Found | None:
    """Read the longest of these characters' own names that starts some text."""
    named, start = [c for c in among if c.own_name], 0
    if text.lower().startswith(_NPC):
        named, start = [c for c in named if isinstance(c.who, str)], len(_NPC)
    quotation = in_quotes(text[start:])
    ends = [start + quotation.end] if quotation else [w.end() for w in _WORD.finditer(text, start)]
    sizes = [len(str(c.own_name).split()) for c in named]
    for count, end in reversed(list(enumerate(ends[: max(sizes, default=0)], 1))):
        typed = key(text[start:end])
        found = [
            c
            for c, size in zip(named, sizes, strict=True)
            if count in (1, size) and key(str(c.own_name)) == typed
        ]
        if len(found) > 1:  # a player has chosen the name of a hidden character
            raise RefusedError("table.bad.two_characters", name=quoted(str(found[0].own_name)))
        if found:
            return Found(found[0], end, Fit.NAME)
    return None


def part_name_at(among: Sequence[Character], text: str) -> Found | None:
    """Read `the Goon`, or Samurai for Street Samurai while there is only one."""
    start = next(_ARTICLE.finditer(text)).end()
    if start and (found := own_name_at(among, text[start:])):
        return found._replace(end=start + found.end)
    word = _WORD.match(text, start)
    typed = fold(word[0]).rstrip(":.!?") if word else ""
    called = [c for c in among if typed[2:] and typed in fold(c.own_name or "").split()]
    return Found(called[0], word.end(), Fit.NAME) if word and len(called) == 1 else None


def is_a_players_name(cast: Cast, name: str, other_than: Who | None = None) -> bool:
    decker = cast.work.store.deckers.by_handle(name)
    if decker is None or decker.id == other_than:
        return False
    return bool(cast.table.character(decker.id) or cast.in_room(decker.id))


def _character(cast: Cast, character: Character, *, is_npc: bool) -> Who:
    name = str(character.own_name)
    if not is_npc and is_a_players_name(cast, name, character.who):
        raise RefusedError("table.bad.namesake", name=quoted(name))
    return character.who


def _decker(request: Request, cast: Cast, word: str) -> Who:
    someone = lookup.find(request, word, lambda decker: bool(cast.table.character(decker.id)))
    return lookup.as_decker(request, someone).id


def read_uncounted(request: Request, text: str) -> Found | None:
    """As `read_character`, where no amount is due, so that `Goon 2` may mean Goon2."""
    found, cast = read_character(request, text), cast_of(request)
    if found and (number := re.match(r"\s+(\d+)\b", text[found.end :])):
        # The original is number 1, once it has a copy.
        copy = text[: found.end] + ("2" if number[1] == "1" else number[1])
        if cast.table.character(copy) in cast.visible:
            raise RefusedError("table.bad.which_copy", word=quoted(text[: found.end] + number[0]))
    return found


def _read_after_a_word(request: Request, text: str) -> Found | None:
    """`as the door gives way` names nobody, whereas `as Nobdy` is a name that is mistyped."""
    found = read_uncounted(request, text)
    is_sentence = found and found.fit is Fit.ANY and re.match(r"\s+[^\W\d]", text[found.end :])
    return None if is_sentence and not in_quotes(text) else found


def _read_list(request: Request, text: str) -> Found | None:
    """Read all the names that stand together."""
    names: list[Named | None] = []
    end = at = 0
    while (found := _COUNTED.read(request, text[at:])) and found.fit > Fit.ANY:
        names.append(found.value)
        end = at + found.end
        at = next(_BETWEEN.finditer(text, end)).end()
    return Found(names, end, Fit.NAME, may_go_on=True) if names else None


def _members(read: Callable[[Request, str], Found | None]) -> Arg[Named | None]:
    """None stands for all."""
    member = Arg[Named | None](
        "WHO", lambda request, text: _ALL.read(request, text) or read(request, text)
    )
    return after("for|to|then|->|>", member, or_alone=True)


CHARACTER = Arg[Named]("WHO", read_uncounted)
SOMEONE = Arg[Named]("WHO", _read_after_a_word)
ROLE = after("as", SOMEONE)
LIST = Arg[list[Named | None]]("WHO…", _read_list)
_MEMBER, _COUNTED = _members(read_uncounted), _members(read_character)
_BUT = optional(replace(after("but not|but|except for|except", LIST), shown="", is_marked=True))
# `WHO…`, which may be `all` or `all but Moth`. The second is for where an amount follows.
PARTY, COUNTED_PARTY = (several(_MEMBER), _BUT), (several(_COUNTED), _BUT)
ANY_PARTY = (several(_MEMBER, or_none=True), _BUT)


def named(request: Request, arg: Arg[Named]) -> Who | None:
    find = request.get(arg)
    return find() if find else None


def is_everyone(request: Request) -> bool:
    return None in (*request.every(_MEMBER), *request.every(_COUNTED))


def party(request: Request, *, able: bool = False) -> list[Who]:
    """Return those whom `WHO…` names. `all` is every living player, or every `able` one."""
    table = cast_of(request).table
    players = [c for c in table.characters if table.is_player(c.who) and not c.dead]
    everyone = [c.who for c in players if not (able and c.out)]
    names = (*request.every(_MEMBER), *request.every(_COUNTED))
    excepted = [find() for find in request.get(_BUT.arg) or () if find]
    members = (who for find in names for who in ([find()] if find else everyone))
    found = [who for who in dict.fromkeys(members) if who not in excepted]
    if not found and (names or excepted):
        raise RefusedError("table.status.new")
    return found
