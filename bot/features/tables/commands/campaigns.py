"""Opening, listing, renaming and deleting a room's campaigns."""

import re
from dataclasses import replace
from functools import partial

from bot.chat.arguments import after, listed_word, pattern, spare
from bot.chat.grammar import Arg, Found, FreeText, Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables import nights
from bot.features.tables.narrate import happenings, status
from bot.features.tables.narrate.cast import Cast
from bot.features.tables.narrate.refusal_text import misread
from bot.features.tables.own_words import own_name
from bot.features.tables.table_request import (
    TableRequest,
    for_gm,
    open_table,
)
from bot.names import nearest
from bot.narration.line import Line, RefusedError, listed, quoted
from bot.store.tables import Campaign
from rules import table as rules
from rules.table import Kind, Stepped, actions, limits, names, refusals

MOST_OF_ONE_GM = 10

_KINDS = {kind.value: kind.value for kind in Kind} | {
    "cyberfight": "spellpunk",
    "spellpunk cyberfight": "spellpunk",
    "spellpunk cyberfight revised": "spellpunk",
    "plain": "checks",
    "plain checks": "checks",
}
# Whatever clings to the dice or looks like more of them is theirs, and is refused with them.
_NOTATION = r"""(?x: (?:\d+\s*[+-]\s*)* \d*d(?:\d+|%|f\b)[^\s,:]*
    (?: \s*[+*/-]\s*(?:\d*d(?:\d+|%)|\d+)[^\s,:]*
      | \s+(?:[a-z]{0,2}[\d!<>=+*/-][^\s,:]*|(?:x|e|ie|kh|kl|adv|dis|(?:dis)?advantage)\b) )* )"""
_DICE = replace(after("with|on", pattern("DICE", _NOTATION, str), or_alone=True), is_marked=True)


def _read_kind(request: Request, text: str) -> Found | None:
    """Read the kind of table, unless the words name a campaign. Dice after it raise a question."""
    kept = request.store.tables.named(request.room.id, text)
    found = None if kept and kept.named_by else listed_word(text, _KINDS)
    has_dice = re.search(r"(?i)\b\d*d[\d%]", text)
    return found and found._replace(may_go_on=bool(has_dice))


_KIND = Arg[str]("spellpunk|checks", _read_kind, is_marked=True)


def open_(request: Request) -> None:
    work, room, tables = request.work, request.room, request.store.tables
    if current := tables.current(room.id):
        gm = Cast.of(work, room, current).listed(current.table.gm)
        raise RefusedError("table.no.already_open", gm=gm)
    kind, dice, name = _read(request)
    me, kept = request.player().decker_id, tables.named(room.id, name)
    if kept is None:
        _begin(request, me, kind, dice, name)
        return
    if kind is not kept.table.kind:
        raise RefusedError("table.campaign.taken", name=quoted(kept.name))
    at_table = TableRequest(request, Cast.of(work, room, kept), me)
    _require_host(at_table)
    request.reading.text = ""  # the room knows that name
    at_table.play(
        actions.Reopen(me, dice, operator=True), ruling=partial(at_table.ruling, "reopened")
    )
    nights.end_if_over(open_table(request))


def list_(request: Request) -> None:
    store = request.store
    campaigns = [
        Line(
            "table.campaign.listed",
            name=quoted(each.name),
            kind=each.kind,
            gm=listed(store.deckers.get(each.gm).handle),
        )
        for each in store.tables.listing(request.room.id)
    ]
    if not campaigns:
        raise RefusedError("table.none", room=request.room.name)
    request.reply(Line("table.campaign.list", campaigns=status.some(list(campaigns))))


def rename(request: Request) -> None:
    at_table, tables = TableRequest.of_gm(request), request.store.tables
    campaign = at_table.cast.campaign
    name = _new_name(request, request.text.rstrip("."), at_table.table.kind)
    if (other := tables.named(request.room.id, name)) and other.id != campaign.id:
        raise RefusedError("table.campaign.taken", name=quoted(other.name))
    tables.rename(campaign.id, name, at_table.me)
    request.work.announce([request.room], Line("table.campaign.called", name=quoted(name)))


def delete(request: Request) -> None:
    if not request.store.tables.listing(request.room.id):
        raise RefusedError("table.none", room=request.room.name)
    if not request.text:
        request.misused()
    campaign = request.store.tables.named(request.room.id, request.text)
    if campaign is None:
        raise RefusedError("table.campaign.unknown", name=quoted(request.text, 40))
    me = (request.enrol() if request.is_operator else request.player()).decker_id
    at_table = TableRequest(request, Cast.of(request.work, request.room, campaign), me)
    _require_host(at_table)
    if campaign.table.is_open:
        raise RefusedError("table.campaign.close_first")
    at_table.doubts.append(Line("table.campaign.delete_question", name=quoted(campaign.name)))
    at_table.ask()
    request.store.tables.delete(campaign.id)
    said = at_table.ruling("deleted") or Line("table.campaign.deleted", name=quoted(campaign.name))
    request.work.announce([request.room], said)


def _begin(request: Request, me: int, kind: Kind, dice: str | None, name: str) -> None:
    tables, room = request.store.tables, request.room
    first = rules.open_table(kind, me, dice)
    if not isinstance(first, Stepped):
        raise misread(first)
    others = [each for each in tables.listing(room.id) if each.gm == me]
    if len(others) >= MOST_OF_ONE_GM:
        raise RefusedError("table.campaign.too_many", most=MOST_OF_ONE_GM)
    named = name != kind
    campaign = tables.create(
        room.id,
        _new_name(request, name, kind) if named else name,
        me if named else None,
        first.state,
    )
    cast = replace(Cast.of(request.work, room, campaign), table=first.state)
    said = happenings.tell(cast, first.events)
    is_mix_up = any(each.kind == kind for each in others)
    request.work.announce([room], [said, " ", Line("table.campaign.others")] if is_mix_up else said)


def _read(request: Request) -> tuple[Kind, str | None, str]:
    """Return the kind, dice and name. A campaign with no name is named after its kind."""
    word, dice, name = request.get(_KIND), request.get(_DICE), request.text.rstrip(".?")
    kept = request.store.tables.named(request.room.id, name)
    if word:
        kind = Kind(word)
    elif dice and not kept:
        kind = Kind.CHECKS
    else:
        kept = kept or _started_by(request, name)
        kind, name = kept.table.kind, kept.name
    if dice and kind is Kind.SPELLPUNK:
        raise RefusedError("table.no.plain_only")
    return kind, dice, name or kind.value


def _started_by(request: Request, text: str) -> Campaign:
    """Return the one campaign whose name starts with `text`."""
    tables, typed = request.store.tables, names.key(text)
    if not typed:
        request.misused()
    found = [c for c in tables.listing(request.room.id) if names.key(c.name).startswith(typed)]
    if len(found) == 1 and (campaign := tables.get(found[0].id)):
        return campaign
    if near := nearest(word := text.partition(" ")[0], Kind):
        raise RefusedError("command.near_miss", word=quoted(word, 30), command=f"table open {near}")
    raise RefusedError("table.campaign.unknown", name=quoted(text, 40))


def _new_name(request: Request, text: str, kind: Kind) -> str:
    name = own_name(request, text)
    if not names.is_fit(name, limits.MAX_CAMPAIGN_NAME):
        raise misread(refusals.BadName(name, limits.MAX_CAMPAIGN_NAME))
    if _KINDS.get(names.key(name), kind) != kind:
        raise RefusedError("table.campaign.taken", name=quoted(name))
    if request.private:
        request.confirm(Line("table.doubt.overheard", room=request.room.name), name)
    return name


def _require_host(at_table: TableRequest) -> None:
    if not (at_table.is_gm or at_table.request.is_operator):
        cast = at_table.cast
        gm, name = cast.listed(cast.table.gm), quoted(cast.campaign.name)
        raise RefusedError("table.not_last_gm", gm=gm, kind=name)


_OPEN = Usage(
    optional(_KIND),
    optional(_DICE),
    text=FreeText("NAME"),
    effect=lambda _: Line("table.would.be_named"),
)
_NAME = FreeText("NAME", is_needed=True)

COMMANDS = [
    Command("table open", open_, ("table start", "table reopen", "table new"), _OPEN),
    Command("table list", list_, ("table campaigns",), Usage()),
    for_gm("table rename", rename, Usage(spare("to"), text=_NAME), "table name"),
    Command("table delete", delete, usage=Usage(text=FreeText("NAME"))),
]
