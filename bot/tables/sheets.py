"""`!sheet` and `!npc`."""

import re

from bot.commands.request import Request
from bot.commands.table import Command
from bot.deckers import finding
from bot.narration.line import RefusedError, quoted
from bot.tables import naming, showing
from bot.tables.cast import Cast
from bot.tables.reading import KEYWORDS, number, read_entries, sheet_pieces, tokens, without
from bot.tables.seat import Seat, open_table
from rules.table import Kind, Who, actions, is_sheet_entry

# Narration can start with it, so it must not look like a command to another bot.
_NPC_NAME = re.compile(r"[^\W\d_][^@:,;!]*")
_NAME_THEN_COLON = re.compile(r'([^:="“\d]+):\s+(?![\d+-])')
_NOT_NAMES = KEYWORDS | {"me", "myself", *naming.EVERYONE, "and", "set", "drop"}


def show(request: Request) -> None:
    cast, words = open_table(request), tokens(request.words)
    npc = naming.take_npc(cast, words)
    if (npc[1] if npc else words[1:]) and any(c.isdigit() for c in request.words):
        _SET.invoke(request)  # they left out the word `set`
    else:
        _show(request, cast, naming.only(request, cast, words or ["me"]))


def set_(request: Request) -> None:
    seat, words = Seat.of_player(request), tokens(request.words)
    words[1:2] = without(words[1:2], "set")  # as in: !sheet Moth set moxy 3
    who: Who | None = None
    if _starts_with_a_name(seat, words):
        who, words = naming.take(request, seat.cast, words)
    if not words and seat.table.character(who or seat.me):
        request.misused()
    _change(seat, actions.SetSheet(seat.me, read_entries(words), who), who)


def drop(request: Request) -> None:
    seat, words = Seat.of_player(request), tokens(request.words)
    who = naming.only(request, seat.cast, words) if words else None
    _change(seat, actions.DropSheet(seat.me, who), who)


def npc(request: Request) -> None:
    seat, text = Seat.of_gm(request), request.words
    if named := _NAME_THEN_COLON.match(text):
        text = f'"{named[1]}" {text[named.end() :]}'
    words = tokens(text)
    if not words:
        request.misused()
    name, rest = naming.take_npc(seat.cast, words) or _new_name(seat, words)
    if rest or not seat.table.character(name):
        _change(seat, actions.SetSheet(seat.me, read_entries(rest), name), name)
    else:
        _show(request, seat.cast, name)


def _show(request: Request, cast: Cast, who: Who) -> None:
    character = cast.table.character(who)
    if character is None:
        raise RefusedError("table.unable.no_sheet", name=cast.listed(who))
    if isinstance(who, str) and not request.is_me(cast.table.gm):
        raise RefusedError("table.sheet.behind_screen", name=cast.listed(who))
    request.reply(showing.sheet(cast, character))


def _change(seat: Seat, action: actions.SetSheet | actions.DropSheet, who: Who | None) -> None:
    """The GM can prepare characters in private. If a waiting check lapses, the room must hear."""
    done = seat.attempt(action)
    if isinstance(who, str) and seat.request.private and len(done.events) == 1:
        seat.answer(done)
    else:
        seat.announce(done)


def _starts_with_a_name(seat: Seat, words: list[str]) -> bool:
    """`Moth climb 3` starts with WHO, and `lock picking 3` does not."""
    if not words:
        return False
    request, first = seat.request, words[0]
    if npc := naming.take_npc(seat.cast, words):
        return _are_entries(npc[1])
    if not _are_entries(words[1:]):
        return False
    if first.lower() == "me" or first.startswith("@"):
        return True
    spellpunk = seat.table.kind is Kind.SPELLPUNK
    if naming.is_someone(request, first):
        return not (spellpunk and first.isalpha() and _starts_with_an_entry(words))
    if not first.rstrip(":").isalpha() or (words[1:] and number(words[1]) is not None):
        return False
    if spellpunk:
        return not _starts_with_an_entry(words) and _starts_with_an_entry(words[1:])
    # In the terminal the GM can make a sheet for someone who has yet to speak.
    return seat.is_gm and len(words) > 1 and bool(finding.candidates(request, first))


def _are_entries(words: list[str]) -> bool:
    return len(sheet_pieces(words)) % 2 == 0


def _starts_with_an_entry(words: list[str]) -> bool:
    name = next((piece for piece in sheet_pieces(words) if isinstance(piece, str)), "")
    return is_sheet_entry(name) and _are_entries(words)


def _new_name(seat: Seat, words: list[str]) -> tuple[str, list[str]]:
    """One word, unless it is plain that more belong to it."""
    length = 1
    if not any(c.isdigit() for word in words[1:] for c in word):
        length = len(words)
    elif seat.table.kind is Kind.SPELLPUNK:
        length = next((at for at in (1, 2, 3) if _starts_with_an_entry(words[at:])), 1)
    name = " ".join(words[:length]).rstrip(":")
    if not _NPC_NAME.fullmatch(name) or name.lower() in _NOT_NAMES:
        raise RefusedError("table.bad.npc_name", word=quoted(name, 40))
    if naming.is_a_players_name(seat.cast, name):
        raise RefusedError("table.bad.npc_is_player", name=quoted(name))
    return name, words[length:]


_SET = Command("sheet set", set_, loud=True)

COMMANDS = [
    Command("sheet", show),
    _SET,
    Command("sheet drop", drop, aliases=("npc drop",), loud=True),
    Command("npc", npc, aliases=("npc set",), loud=True),
]
