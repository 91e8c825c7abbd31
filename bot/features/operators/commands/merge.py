"""`!ref merge` and `unmerge`: rulings on which deckers are one person."""

from bot.chat import lookup
from bot.chat.arguments import REASON, SECOND, WHO
from bot.chat.grammar import Usage
from bot.chat.request import Request
from bot.chat.rights import admins_only, announce
from bot.deckers import enrolment
from bot.deckers.merger import Merger, check_unoccupied, part, split_off
from bot.engine.relayed import is_relayed
from bot.features.operators.ref import ONE_DECKER, ref
from bot.features.profile.commands.link import question
from bot.narration.line import Line, RefusedError
from bot.store.people.deckers import Decker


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
        room, person = named.room, named.person
        own = enrolment.recognise(store, room.network, person) if room and person else None
        other = split_off(work, own or identities[0])
    else:
        raise RefusedError("ref.not_merged", name=keeper.handle)
    announce(request, Line("ref.unmerged", name=keeper.handle, other=other.handle), request.text)


def _within_reach(request: Request, who: str) -> Decker:
    """Return a decker whom the sender may merge or part. That has effect in every arena."""
    decker = lookup.as_decker(request, lookup.find(request, who))
    check_unoccupied(request.work, decker)
    if any(is_relayed(each.key) for each in request.store.deckers.identities(decker.id)):
        raise RefusedError("ref.attach_relayed", name=decker.handle)
    check_admin_wherever_played(request, decker)
    return decker


def check_admin_wherever_played(request: Request, decker: Decker, but: int | None = None) -> None:
    """Refuse a sender who is not an admin of every arena that the decker has duelled in."""
    store, arenas = request.store, request.work.world.arenas.values()
    own = {arena.id for arena in arenas if arena.has_admin(request.network, request.person)}
    others = store.places.names("arena").keys() - own - {but}
    if store.careers.has_duelled_in(others, decker.id):
        raise RefusedError("ref.attach_elsewhere", handle=decker.handle)


COMMANDS = [
    ref("merge", merge, Usage(WHO, SECOND, text=REASON), admins_only),
    ref("unmerge", unmerge, ONE_DECKER, admins_only),
]
