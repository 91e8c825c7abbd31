"""WHO at a table: one of the GM's characters, or anyone whom `bot.deckers.finding` knows."""

from bot.commands.request import Request
from bot.deckers import finding
from bot.narration.line import RefusedError, quoted
from bot.spelling import fold
from bot.tables.cast import Cast
from rules.table import Who

EVERYONE = ("all", "everyone", "everybody")
_NPC = "npc:"
_MYSELF = {"me", "myself"}


def take(request: Request, cast: Cast, words: list[str]) -> tuple[Who, list[str]]:
    """Whoever the words start with, and the words that are left."""
    if not words:
        request.misused()
    if npc := take_npc(cast, words):
        name, rest = npc
        if not words[0].lower().startswith(_NPC) and is_a_players_name(cast, name):
            raise RefusedError("table.bad.namesake", name=quoted(name))
        return name, rest
    word, *rest = words
    if word.lower() in _MYSELF:
        return request.enrol().decker_id, rest
    if not is_someone(request, word) and (short := npc_called(cast, word)):
        return short, rest
    someone = finding.find(request, word, lambda decker: bool(cast.table.character(decker.id)))
    return finding.as_decker(request, someone).id, rest


def only(request: Request, cast: Cast, words: list[str]) -> Who:
    who, rest = take(request, cast, words)
    if rest:
        request.misused()
    return who


def several(request: Request, cast: Cast, words: list[str]) -> tuple[Who, ...]:
    found: list[Who] = []
    while words:
        if words[0].lower() in ("and", "&"):
            words = words[1:]
        elif words[0].lower() in EVERYONE:
            able = (c.who for c in cast.table.characters if not (c.out or c.dead))
            found += filter(cast.table.is_player, able)
            words = words[1:]
        else:
            who, words = take(request, cast, words)
            found.append(who)
    return tuple(found)


def take_role(request: Request, cast: Cast, words: list[str]) -> tuple[Who | None, list[str]]:
    """Take `as NPC` from wherever it stands."""
    at = next((at for at, word in enumerate(words) if word.lower() == "as"), None)
    if at is None:
        return None, words
    who, rest = take(request, cast, words[at + 1 :])
    return who, [*words[:at], *rest]


def take_npc(cast: Cast, words: list[str]) -> tuple[str, list[str]] | None:
    """The GM's character with the longest name that starts the words."""
    if words and words[0].lower().startswith(_NPC):
        words = [words[0][len(_NPC) :], *words[1:]]
    lengths = {len(str(npc.who).split()) for npc in cast.table.npcs} | {1}
    for length in sorted(lengths, reverse=True):
        npc = cast.table.character(" ".join(words[:length]))
        if npc and length in (1, len(str(npc.who).split())):
            return str(npc.who), words[length:]
    return None


def is_a_players_name(cast: Cast, name: str) -> bool:
    decker = cast.moment.store.deckers.by_handle(name)
    return bool(decker and (cast.table.character(decker.id) or cast.in_room(decker.id)))


def is_someone(request: Request, word: str) -> bool:
    """In the terminal any name is present, so there it takes a decker or a speaker."""
    return any(
        each.decker
        or (each.room and each.person in each.room.network.adapter.members(each.room.name))
        for each in finding.candidates(request, word)
    )


def npc_called(cast: Cast, word: str) -> str | None:
    """Samurai will do for Street Samurai, while there is only one."""
    names = (str(npc.who) for npc in cast.table.npcs)
    found = [name for name in names if fold(word.rstrip(":")) in fold(name).split()]
    return found[0] if len(found) == 1 else None
