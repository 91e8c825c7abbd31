"""Operators' commands over a decker's RP, and their bans and mutes."""

from itertools import chain
from math import ceil

from bot.chat import lookup
from bot.chat.arguments import LENGTH, PAGE, REASON, WHO, number, one_of
from bot.chat.grammar import FreeText, Usage, optional
from bot.chat.request import Request
from bot.chat.rights import (
    announce,
    check_impartial,
)
from bot.deckers import erasure, expiry
from bot.durations import show_duration
from bot.features.duels.challenge import challenges, queue
from bot.features.operators.ref import ONE_DECKER, check_outside, ref
from bot.narration.line import Line, RefusedError, joined, listed, quoted, signed
from bot.store.ledger import Cause
from bot.store.people.deckers import Decker
from bot.store.people.discipline import Ban, Sanctions
from rules.duel.ruleset import CEILING
from rules.tournament import Format

# The sign is required, so that `500` is never taken for "set it to 500".
_CHANGE = number("+500", sign="[+-]")
_HOST = one_of("host")
_MOST_LISTED = 10


def adjust_rp(request: Request) -> None:
    who, change, reason = request.arg(WHO), request.arg(_CHANGE), request.text
    if not 0 < abs(change) <= CEILING:
        request.misused()
    decker, store = _ruled_on(request, who), request.store
    season_id = store.places.season(request.arena.id).id
    rp = store.ledger.pay(season_id, decker.id, change, Cause.ADJUSTMENT, request.work.now)
    announce(
        request, Line("ref.adjusted", name=decker.handle, change=signed(change), rp=rp), reason
    )


def _read_sanction(request: Request) -> tuple[Decker, Ban]:
    decker, seconds = _sanctioned(request), request.get(LENGTH)
    return decker, Ban(seconds and request.work.now + seconds, request.text)


def _effect(request: Request) -> Line:
    decker, sanction = _read_sanction(request)
    return Line("ref.would_sanction", name=decker.handle, length=_length_of(request, sanction))


def _length_of(request: Request, sanction: Ban) -> Line:
    if sanction.until is None:
        return Line("ref.for_good")
    return Line("decker.ban_length", time=show_duration(sanction.until - request.work.now))


def ban(request: Request) -> None:
    work, (decker, sanction) = request.work, _read_sanction(request)
    tourney = request.store.tournaments.live(request.arena.id)
    entered_in = tourney if tourney and tourney.holds(decker.id) else None
    if entered_in:
        check_outside(request, entered_in)
    if request.get(_HOST):
        sanction = _with_whole_host(request, decker, sanction)
    _impose(request, request.store.bans, decker, sanction)
    for challenge in request.store.challenges.involving(decker.id):
        if challenge.arena_id != request.arena.id:
            continue
        if not challenge.tournament_id:
            challenges.drop(work, challenge)
        elif party := challenge.party(decker.id):
            party.ready = False  # or the opponent's answer would start their duel
            request.store.challenges.save(challenge)
    length = [_length_of(request, sanction), Line("ref.with_host") if sanction.whole_host else ""]
    deed = Line("ref.banned", name=decker.handle, length=length)
    announce(request, deed, sanction.reason)
    if entered_in:  # a drop cannot always be undone, so it is left to the operator
        key = "melee.banned_stays" if entered_in.format is Format.MELEE else "tourney.banned_stays"
        work.announce([request.room], Line(key, name=decker.handle))
    queue.turn_away(work, decker.id)


def _with_whole_host(request: Request, decker: Decker, sanction: Ban) -> Ban:
    """Widen a guest's ban to their host. If that would catch anyone else here, ask first."""
    origins = {(i.network_id, i.origin) for i in request.store.deckers.identities(decker.id)}
    hosts = {(network_id, origin.rpartition("@")[2]) for network_id, origin in origins if origin}
    if not hosts:
        raise RefusedError("ref.not_a_guest", name=decker.handle)
    others = sorted(
        {
            person.name
            for room in request.arena.rooms
            for person in room.network.adapter.members(room.name)
            if not person.account
            and (origin := person.origin)
            and (room.network.id, origin.rpartition("@")[2]) in hosts
            and (room.network.id, origin) not in origins
        }
    )
    if others:
        names = joined(map(listed, others[:_MOST_LISTED]))
        request.confirm(Line("ref.host_question", count=len(others), names=names), others)
    return sanction._replace(whole_host=True)


def show_bans(request: Request) -> None:
    """In private, where the operator may see the names that a ban hides from the room."""
    store, rows = request.store, []
    for kind, sanctions in (("ban", store.bans), ("mute", store.mutes)):
        for decker_id, held in sanctions.in_force(request.arena.id, request.work.now).items():
            row = Line(
                f"ref.listed_{kind}",
                name=listed(str(store.deckers.get(decker_id).handle)),
                number=str(decker_id),
                length=[
                    _length_of(request, held),
                    Line("ref.with_host") if held.whole_host else "",
                ],
                reason=Line("ref.because", reason=quoted(held.reason)) if held.reason else "",
            )
            rows.append(row)
    if not rows:
        raise RefusedError("ref.no_bans")
    page, pages = request.get(PAGE) or 1, ceil(len(rows) / _MOST_LISTED)
    if page > pages:
        request.misused()
    more = Line("ref.more_bans", page=page + 1) if page < pages else ""
    shown = rows[(page - 1) * _MOST_LISTED : page * _MOST_LISTED]
    request.reply(joined([*shown, more], " · "), privately=True)


def unban(request: Request) -> None:
    decker, reason = _sanctioned(request), request.text
    if not request.store.bans.lift(request.arena.id, decker.id):
        raise RefusedError("ref.not_banned", name=decker.handle)
    announce(request, Line("ref.unbanned", name=decker.handle), reason)


def mute(request: Request) -> None:
    decker, sanction = _read_sanction(request)
    _impose(request, request.store.mutes, decker, sanction)
    deed = Line("ref.muted", name=decker.handle, length=_length_of(request, sanction))
    announce(request, deed, sanction.reason)


def unmute(request: Request) -> None:
    decker, reason = _sanctioned(request), request.text
    if not request.store.mutes.lift(request.arena.id, decker.id):
        is_banned = request.arena.id in request.store.bans.of(decker.id)
        raise RefusedError("ref.muted_by_ban" if is_banned else "ref.not_muted", name=decker.handle)
    announce(request, Line("ref.unmuted", name=decker.handle), reason)


def _impose(request: Request, sanctions: Sanctions, decker: Decker, sanction: Ban) -> None:
    sanctions.add(request.arena.id, decker.id, sanction)
    expiry.sweep(request.work)
    erasure.reword_waiting(request.work, arena_id=request.arena.id)


def _sanctioned(request: Request) -> Decker:
    """Return whom a ban or mute is for. One who was forgotten is found, and stays forgotten."""
    store, who, now = request.store, request.arg(WHO), request.work.now
    held = (each.in_force(request.arena.id, now) for each in (store.bans, store.mutes))
    return lookup.even_if_forgotten(request, who, chain(*held)) or _ruled_on(request, who)


def _ruled_on(request: Request, who: str) -> Decker:
    decker = lookup.as_decker(request, lookup.find(request, who))
    check_impartial(request, decker.id)
    return decker


_BAN = Usage(WHO, optional(_HOST), optional(LENGTH), text=REASON, effect=_effect)
_SANCTION = Usage(WHO, optional(LENGTH), text=REASON, effect=_effect)

COMMANDS = [
    ref("rp", adjust_rp, Usage(WHO, _CHANGE, text=FreeText("REASON", is_needed=True))),
    ref("ban", ban, _BAN),
    ref("bans", show_bans, Usage(optional(PAGE))),
    ref("unban", unban, ONE_DECKER),
    ref("mute", mute, _SANCTION),
    ref("unmute", unmute, ONE_DECKER),
]
