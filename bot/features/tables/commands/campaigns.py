"""Opening, listing, renaming and deleting a room's campaigns."""

import re
from dataclasses import replace

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables.narrate import happenings, status
from bot.features.tables.narrate.cast import Cast
from bot.features.tables.narrate.refusal_text import misread
from bot.features.tables.own_words import own_name
from bot.features.tables.table_request import TableRequest
from bot.names import nearest
from bot.narration.line import Line, RefusedError, listed, quoted
from bot.store.tables import Campaign
from rules import table as rules
from rules.table import Kind, Stepped, actions, limits, names, refusals

MOST_OF_ONE_GM = 10

_KINDS = {
    "spellpunk": Kind.SPELLPUNK,
    "cyberfight": Kind.SPELLPUNK,
    "checks": Kind.CHECKS,
    "plain": Kind.CHECKS,
}
_FILLERS = r"(?:\b(?:with|checks|cyberfight|revised|called|named)\b[\s,:]*)*"
_TERM = r"(?:\d*d(?:\d+|%)|\d+)"
# Whatever clings to the dice or looks like more of them is theirs, and is refused with them.
_DICE = re.compile(
    rf"""(?:\b(?:with|on)\s+)?(?<!\S)
         (?P<dice>(?:\d+\s*[+−-]\s*)*\d*d(?:\d+|%|f\b)[^\s,:]*
           (?:\s*[+−*/-]\s*{_TERM}[^\s,:]*
             |\s+(?:[a-z]{{0,2}}[\d!<>=+*/-][^\s,:]*|(?:x|e|ie|kh|kl|adv|dis|(?:dis)?advantage)\b))*)
         [,:]?""",
    re.IGNORECASE | re.VERBOSE,
)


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
    done = at_table.attempt(actions.Reopen(me, dice, operator=True))
    at_table.announce(done, preface=at_table.ruling("reopened"))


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
    if not request.words:
        request.misused()
    campaign = at_table.cast.campaign
    name = _new_name(request, request.words.removeprefix("to ").rstrip("."), at_table.table.kind)
    if (other := tables.named(request.room.id, name)) and other.id != campaign.id:
        raise RefusedError("table.campaign.taken", name=quoted(other.name))
    tables.rename(campaign.id, name, at_table.me)
    request.work.announce([request.room], Line("table.campaign.called", name=quoted(name)))


def delete(request: Request) -> None:
    if not request.store.tables.listing(request.room.id):
        raise RefusedError("table.none", room=request.room.name)
    if not request.words:
        request.misused()
    campaign = request.store.tables.named(request.room.id, request.words)
    if campaign is None:
        raise RefusedError("table.campaign.unknown", name=quoted(request.words, 40))
    me = (request.enrol() if request.is_operator else request.player()).decker_id
    at_table = TableRequest(request, Cast.of(request.work, request.room, campaign), me)
    _require_host(at_table)
    if campaign.table.is_open:
        raise RefusedError("table.campaign.close_first")
    at_table.confirm(Line("table.campaign.delete_question", name=quoted(campaign.name)))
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
    """Parse `[KIND] [DICE] [NAME]`. A campaign with no name is named after its kind."""
    text, dice = request.words.rstrip(".? "), None
    if kept := request.store.tables.named(request.room.id, text):
        return kept.table.kind, None, kept.name
    if found := _DICE.search(text):
        text, dice = f"{text[: found.start()]} {text[found.end() :]}".strip(), found["dice"]
    first, _, rest = text.rstrip("!").partition(" ")
    word = first.lower().rstrip(",:")
    started = next((name for name in _KINDS if word and name.startswith(word)), None)
    if kept := request.store.tables.named(request.room.id, text):
        kind, name = kept.table.kind, kept.name
    elif started:
        kind, name = _KINDS[started], re.sub(f"(?i)^{_FILLERS}", "", rest.strip())
    elif near := nearest(word, _KINDS):
        meant = f"{request.command.name} {near}"
        raise RefusedError("command.near_miss", word=quoted(first, 30), command=meant)
    elif dice:
        kind, name = Kind.CHECKS, text
    else:
        kept = _started_by(request, text)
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
    raise RefusedError("table.campaign.unknown", name=quoted(text, 40))


def _new_name(request: Request, text: str, kind: Kind) -> str:
    name = own_name(request, text)
    if not names.is_fit(name, limits.MAX_CAMPAIGN_NAME):
        raise misread(refusals.BadName(name, limits.MAX_CAMPAIGN_NAME))
    if _KINDS.get(names.key(name), kind) is not kind:
        raise RefusedError("table.campaign.taken", name=quoted(name))
    return name


def _require_host(at_table: TableRequest) -> None:
    if not (at_table.is_gm or at_table.request.is_operator):
        cast = at_table.cast
        gm, name = cast.listed(cast.table.gm), quoted(cast.campaign.name)
        raise RefusedError("table.not_last_gm", gm=gm, kind=name)


COMMANDS = [
    Command("table open", open_, aliases=("table start", "table reopen", "table new")),
    Command("table list", list_, aliases=("table campaigns",)),
    Command("table rename", rename, aliases=("table name",)),
    Command("table delete", delete),
]
