"""Operators' commands over deckers."""

import re

from bot.commands.request import Request
from bot.deckers import enrolling, finding
from bot.deckers.merging import Merger, check_unoccupied
from bot.duels import challenges, presence
from bot.durations import show_duration
from bot.narration.line import Line, RefusedError, quoted, signed
from bot.operators.office import (
    announce,
    check_impartial,
    check_outside,
    ref,
    take_args,
    take_duration,
)
from bot.store.deckers import Decker, Identity
from bot.store.discipline import Ban
from bot.store.ledger import Cause
from rules.duel.ruleset import CEILING


def adjust_rp(request: Request) -> None:
    (who, amount), reason = take_args(request, 2)
    # The sign is required, so that `500` is never taken for "set it to 500".
    if not reason or not re.fullmatch(r"[+-][0-9][0-9,]{0,24}", amount):
        request.misused()
    change = int(amount.replace(",", ""))
    if not 0 < abs(change) <= CEILING:
        request.misused()
    decker, store = _ruled_on(request, who), request.store
    season_id = store.places.season(request.arena.id).id
    rp = store.ledger.pay(season_id, decker.id, change, Cause.ADJUSTMENT, request.moment.now)
    announce(
        request, Line("ref.adjusted", name=decker.handle, change=signed(change), rp=rp), reason
    )


def ban(request: Request) -> None:
    (who,), rest = take_args(request, 1)
    seconds, reason = take_duration(rest)
    # "3" or "1 month" must not become a ban of seconds, nor "1y" one for good.
    length = rest.removesuffix(reason).strip()
    if length[-1:].isdigit() or (not seconds and re.match(r"(for )?[0-9]", rest)):
        request.misused()
    moment, decker = request.moment, _ruled_on(request, who)
    tourney = request.store.tournaments.live(request.arena.id)
    if tourney and tourney.holds(decker.id):
        check_outside(request, tourney)
    request.store.bans.add(
        request.arena.id, decker.id, Ban(seconds and moment.now + seconds, reason)
    )
    for challenge in request.store.challenges.involving(decker.id):
        if challenge.arena_id == request.arena.id and not challenge.tournament_id:
            challenges.drop(moment, challenge)
    time = (
        Line("decker.ban_length", time=show_duration(seconds)) if seconds else Line("ref.for_good")
    )
    announce(request, Line("ref.banned", name=decker.handle, length=time), reason)


def unban(request: Request) -> None:
    (who,), reason = take_args(request, 1)
    decker = _ruled_on(request, who)
    if not request.store.bans.lift(request.arena.id, decker.id):
        raise RefusedError("ref.not_banned", name=decker.handle)
    announce(request, Line("ref.unbanned", name=decker.handle), reason)


def attach(request: Request) -> None:
    """Deckers are shared by all arenas, so this must not be a way to take someone's over."""
    (who, handle), reason = take_args(request, 2)
    store = request.store
    # Their old handle is very likely their nick, so only people who are here are meant.
    members = [each for each in finding.candidates(request, who) if each.person]
    someone = members[0] if len(members) == 1 else finding.find(request, who)
    room, person = someone.room, someone.person
    if room is None or person is None:
        raise RefusedError("who.absent", name=someone.name)
    decker = store.deckers.by_handle(handle.replace("\u200b", "").removeprefix("handle:"))
    if decker is None:
        raise RefusedError("who.nobody", word=quoted(handle, 60))
    if someone.decker == decker:
        raise RefusedError("ref.attached_already", name=person.name, handle=decker.handle)
    if room.network is request.network and person == request.person and not request.is_admin:
        raise RefusedError("ref.own_affair")
    if bout := store.bouts.of(decker.id):
        check_impartial(request, *(corner.decker_id for corner in bout.people))
    lost = _lost_identity(request, decker, room.network.id)
    if stand_in := enrolling.recognise(store, room.network, person):
        check_impartial(request, stand_in.decker_id)
        check_unoccupied(request.moment, stand_in.decker)
        if store.history.has_duelled(stand_in.decker_id, rated=True):
            raise RefusedError("ref.attach_has_played", name=stand_in.handle)
        Merger.of(store, decker, stand_in.decker).carry_out(request.moment)
    store.deckers.rekey(lost, person)
    announce(request, Line("ref.attached", name=person.name, handle=decker.handle), reason)
    presence.arrived(request.moment, room.network, person)


def _lost_identity(request: Request, decker: Decker, network_id: int) -> Identity:
    store, world = request.store, request.moment.world
    identities = store.deckers.identities(decker.id)
    if not all(each.origin and each.network_id == network_id for each in identities):
        raise RefusedError("ref.attach_not_a_guest", handle=decker.handle)
    if any(world.networks[network_id].adapter.locate(each.key) for each in identities):
        raise RefusedError("ref.attach_still_here", handle=decker.handle)
    for arena_id in store.history.arenas_of(decker.id) - {request.arena.id}:
        other = world.arenas.get(arena_id)
        if not (other and other.has_admin(request.network, request.person)):
            raise RefusedError("ref.attach_elsewhere", handle=decker.handle)
    return identities[0]


def _ruled_on(request: Request, who: str) -> Decker:
    decker = finding.as_decker(request, finding.find(request, who))
    check_impartial(request, decker.id)
    return decker


COMMANDS = [ref("rp", adjust_rp), ref("ban", ban), ref("unban", unban), ref("attach", attach)]
