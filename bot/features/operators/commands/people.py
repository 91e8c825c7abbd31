"""Operators' commands over a decker's RP, and their bans and mutes."""

from bot.chat import lookup
from bot.chat.arguments import LENGTH, REASON, WHO, number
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
from bot.narration.line import Line, RefusedError, signed
from bot.store.deckers import Decker
from bot.store.discipline import Ban, Sanctions
from bot.store.ledger import Cause
from rules.duel.ruleset import CEILING

# The sign is required, so that `500` is never taken for "set it to 500".
_CHANGE = number("+500", sign="[+-]")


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
    decker, seconds = _ruled_on(request, request.arg(WHO)), request.get(LENGTH)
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
    _impose(request, request.store.bans, decker, sanction)
    for challenge in request.store.challenges.involving(decker.id):
        if challenge.arena_id != request.arena.id:
            continue
        if not challenge.tournament_id:
            challenges.drop(work, challenge)
        elif party := challenge.party(decker.id):
            party.ready = False  # or the opponent's answer would start their duel
            request.store.challenges.save(challenge)
    deed = Line("ref.banned", name=decker.handle, length=_length_of(request, sanction))
    announce(request, deed, sanction.reason)
    if entered_in:  # a drop cannot always be undone, so it is left to the operator
        work.announce([request.room], Line("tourney.banned_stays", name=decker.handle))
    queue.turn_away(work, decker.id)


def unban(request: Request) -> None:
    who, reason = request.arg(WHO), request.text
    decker = _ruled_on(request, who)
    if not request.store.bans.lift(request.arena.id, decker.id):
        raise RefusedError("ref.not_banned", name=decker.handle)
    announce(request, Line("ref.unbanned", name=decker.handle), reason)


def mute(request: Request) -> None:
    decker, sanction = _read_sanction(request)
    _impose(request, request.store.mutes, decker, sanction)
    deed = Line("ref.muted", name=decker.handle, length=_length_of(request, sanction))
    announce(request, deed, sanction.reason)


def unmute(request: Request) -> None:
    who, reason = request.arg(WHO), request.text
    decker = _ruled_on(request, who)
    if not request.store.mutes.lift(request.arena.id, decker.id):
        is_banned = request.arena.id in request.store.bans.of(decker.id)
        raise RefusedError("ref.muted_by_ban" if is_banned else "ref.not_muted", name=decker.handle)
    announce(request, Line("ref.unmuted", name=decker.handle), reason)


def _impose(request: Request, sanctions: Sanctions, decker: Decker, sanction: Ban) -> None:
    sanctions.add(request.arena.id, decker.id, sanction)
    expiry.sweep(request.work)
    erasure.reword_waiting(request.work, arena_id=request.arena.id)


def _ruled_on(request: Request, who: str) -> Decker:
    decker = lookup.as_decker(request, lookup.find(request, who))
    check_impartial(request, decker.id)
    return decker


_SANCTION = Usage(WHO, optional(LENGTH), text=REASON, effect=_effect)

COMMANDS = [
    ref("rp", adjust_rp, Usage(WHO, _CHANGE, text=FreeText("REASON", is_needed=True))),
    ref("ban", ban, _SANCTION),
    ref("unban", unban, ONE_DECKER),
    ref("mute", mute, _SANCTION),
    ref("unmute", unmute, ONE_DECKER),
]
