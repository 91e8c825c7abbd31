"""`!ref merge`, `unmerge` and `attach`: rulings on which deckers are one person."""

from bot.chat import lookup
from bot.chat.arguments import REASON, SECOND, WHO, after, any_word
from bot.chat.grammar import Arg, Usage
from bot.chat.request import Request
from bot.chat.rights import (
    admins_only,
    announce,
    check_impartial,
)
from bot.deckers import enrolment
from bot.deckers.merger import Merger, check_unoccupied, part, split_off
from bot.engine.news import Arrived
from bot.engine.relayed import is_relayed
from bot.features.operators.ref import ONE_DECKER, ref
from bot.features.profile.commands.link import question
from bot.narration.line import Line, RefusedError, quoted
from bot.store.deckers import Decker, Identity
from bot.store.words import owned_handle

_HANDLE = after("to", Arg[str]("HANDLE", any_word), or_alone=True)


def merge(request: Request) -> None:
    names, reason = (request.arg(WHO), request.arg(SECOND)), request.text
    store = request.store
    first, second = (_within_reach(request, name) for name in names)
    if first == second:
        raise RefusedError("ref.same_decker")
    merger = Merger.between(store, first, second)
    terms = question(request, merger, "ref.merge_terms")
    request.confirm(Line("ref.merge_question", question=terms), merger)
    keeper, absorbed = merger.keeper, merger.absorbed
    merger.carry_out(request.work)
    announce(request, Line("ref.merged", name=keeper.handle, other=absorbed.handle), reason)


def unmerge(request: Request) -> None:
    """Undo the latest merge or link or, where none is on record, split off the one who is named."""
    who, work, store = request.arg(WHO), request.work, request.store
    keeper, named = _within_reach(request, who), lookup.find(request, who)
    if done := store.merges.latest(keeper.id):
        other = part(work, done)
    elif len(identities := store.deckers.identities(keeper.id)) > 1:
        here = named.room and named.person
        own = here and named.room and enrolment.recognise(store, named.room.network, here)
        other = split_off(work, own or identities[0])
    else:
        raise RefusedError("ref.not_merged", name=keeper.handle)
    announce(request, Line("ref.unmerged", name=keeper.handle, other=other.handle), request.text)


def attach(request: Request) -> None:
    """Deckers are shared by all arenas, so this must not be a way to take someone's over."""
    who, handle, reason = request.arg(WHO), request.arg(_HANDLE), request.text
    store = request.store
    # Their old handle is very likely their nick, so only people who are here are meant.
    members = [each for each in lookup.candidates(request, who) if each.person]
    someone = members[0] if len(members) == 1 else lookup.find(request, who)
    room, person = someone.room, someone.person
    if room is None or person is None:
        raise RefusedError("who.absent", name=someone.name)
    if is_relayed(person.key):
        raise RefusedError("ref.attach_relayed", name=person.name)
    decker = store.deckers.by_handle(handle.removeprefix("handle:"))
    if decker is None or store.forgotten.has(decker.id):
        raise RefusedError("who.nobody", word=quoted(handle, 60))
    if someone.decker == decker:
        raise RefusedError("ref.attached_already", name=person.name, handle=decker.handle)
    if room.network is request.network and person == request.person and not request.is_admin:
        raise RefusedError("ref.own_affair")
    if live := store.live_duels.of(decker.id):
        check_impartial(request, *(participant.decker_id for participant in live.people))
    lost = _lost_identity(request, decker, room.network.id)
    if stand_in := enrolment.recognise(store, room.network, person):
        check_impartial(request, stand_in.decker_id)
        check_unoccupied(request.work, stand_in.decker)
        if store.careers.has_duelled(stand_in.decker_id, rated=True):
            raise RefusedError("ref.attach_has_played", name=stand_in.handle)
        Merger.of(store, decker, stand_in.decker).carry_out(request.work)
    store.deckers.rekey(lost, person)
    nick = owned_handle(decker.id, person.name)
    announce(request, Line("ref.attached", name=nick, handle=decker.handle), reason)
    request.work.news.append(Arrived(room.network, person))


def _lost_identity(request: Request, decker: Decker, network_id: int) -> Identity:
    store, world = request.store, request.work.world
    identities = store.deckers.identities(decker.id)
    if not all(each.origin and each.network_id == network_id for each in identities):
        raise RefusedError("ref.attach_not_a_guest", handle=decker.handle)
    if any(world.networks[network_id].locate(each.key) for each in identities):
        raise RefusedError("ref.attach_still_here", handle=decker.handle)
    _check_admin_wherever_played(request, decker, but=request.arena.id)
    return identities[0]


def _within_reach(request: Request, who: str) -> Decker:
    """A merge gives each person the other's decker, in every arena."""
    decker = lookup.as_decker(request, lookup.find(request, who))
    check_unoccupied(request.work, decker)
    if any(is_relayed(each.key) for each in request.store.deckers.identities(decker.id)):
        raise RefusedError("ref.attach_relayed", name=decker.handle)
    _check_admin_wherever_played(request, decker)
    return decker


def _check_admin_wherever_played(request: Request, decker: Decker, but: int | None = None) -> None:
    """Refuse a sender who is not an admin of every arena that the decker has duelled in."""
    store, arenas = request.store, request.work.world.arenas.values()
    own = {arena.id for arena in arenas if arena.has_admin(request.network, request.person)}
    others = store.places.names("arena").keys() - own - {but}
    if store.careers.has_duelled_in(others, decker.id):
        raise RefusedError("ref.attach_elsewhere", handle=decker.handle)


COMMANDS = [
    ref("merge", merge, Usage(WHO, SECOND, text=REASON), admins_only),
    ref("unmerge", unmerge, ONE_DECKER, admins_only),
    ref("attach", attach, Usage(WHO, _HANDLE, text=REASON)),
]
