"""`!ref attach`: giving a guest their decker back, when the referee cannot tell that it is they."""

from adapters.events import Person
from bot.chat import lookup
from bot.chat.arguments import REASON, WHO, after, any_word
from bot.chat.grammar import Arg, Usage
from bot.chat.request import Request
from bot.chat.rights import announce, check_impartial
from bot.deckers import enrolment, returns
from bot.deckers.merger import Merger
from bot.engine.places import Network, Room
from bot.engine.relayed import is_relayed
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.play import flow
from bot.features.operators.commands.merge import check_admin_wherever_played
from bot.features.operators.ref import ref
from bot.features.tournaments import entries, runner
from bot.narration.line import Line, RefusedError, quoted
from bot.store.people.deckers import Decker, Identity
from bot.store.people.words import owned_handle
from bot.store.tournaments import Tourney
from rules.duel.actions import Abort
from rules.tournament import Stepped, actions, step

_HANDLE = after("to", Arg[str]("HANDLE", any_word), or_alone=True)


def attach(request: Request) -> None:
    """Give a guest a lost decker. All arenas share deckers, so it must be no way to steal one."""
    work, store, handle = request.work, request.store, request.arg(_HANDLE)
    room, person = _member(request)
    decker = store.deckers.by_handle(handle.removeprefix("handle:"))
    if decker is None or store.forgotten.has(decker.id):
        raise RefusedError("who.nobody", word=quoted(handle, 60))
    stand_in = enrolment.recognise(store, room.network, person)
    if stand_in and stand_in.decker == decker:
        raise RefusedError("ref.attached_already", name=person.name, handle=decker.handle)
    if room.network is request.network and person == request.person and not request.is_admin:
        raise RefusedError("ref.own_affair")
    if live := store.live_duels.of(decker.id):
        check_impartial(request, *(participant.decker_id for participant in live.people))
    lost = _lost_identity(request, decker, room.network, person)
    nick = owned_handle(decker.id, person.name)
    announce(request, Line("ref.attached", name=nick, handle=decker.handle), request.text)
    if stand_in:
        check_impartial(request, stand_in.decker_id)
        if store.careers.has_duelled(stand_in.decker_id, rated=True):
            raise RefusedError("ref.attach_has_played", name=stand_in.handle)
        _free(work, stand_in, lost)
        Merger.of(store, decker, stand_in.decker).carry_out(work)
    returns.give_back(work, room.network, lost, person)


def _member(request: Request) -> tuple[Room, Person]:
    """Find WHO among those present, since their nick is very likely the lost decker's handle."""
    who = request.arg(WHO)
    members = [each for each in lookup.candidates(request, who) if each.person]
    someone = members[0] if len(members) == 1 else lookup.find(request, who)
    if someone.room is None or someone.person is None:
        raise RefusedError("who.absent", name=someone.name)
    if is_relayed(someone.person.key):
        raise RefusedError("ref.attach_relayed", name=someone.person.name)
    return someone.room, someone.person


def _lost_identity(request: Request, decker: Decker, network: Network, new: Person) -> Identity:
    """Return the decker's guest identity, or refuse if its connection is still active."""
    identities = request.store.deckers.identities(decker.id)
    if not all(each.origin and each.network_id == network.id for each in identities):
        raise RefusedError("ref.attach_not_a_guest", handle=decker.handle)
    for each in identities:
        if network.locate(each.key) and not network.visits.is_silent_since(each.key, new.mask):
            raise RefusedError("ref.attach_still_here", handle=decker.handle)
    check_admin_wherever_played(request, decker, but=request.arena.id)
    return identities[0]


def _free(work: UnitOfWork, stand_in: Identity, own: Identity) -> None:
    """End what someone began as a stranger, and give their own decker its tournament places."""
    store = work.store
    for live in store.live_duels.all_of(stand_in.decker_id):
        if not live.defender.house:
            raise RefusedError("decker.in_duel", name=stand_in.handle)
        flow.take(work, live, Abort())
    if queued := store.queue.of(stand_in.decker_id):
        store.queue.remove(queued)
    for tourney in store.tournaments.all_live():
        if tourney.draw is None:
            entries.hand_over(work, tourney, stand_in, own)
        elif tourney.holds(stand_in.decker_id):
            _take_place(work, tourney, stand_in, own)


def _take_place(work: UnitOfWork, tourney: Tourney, stand_in: Identity, own: Identity) -> None:
    draw = runner.drawn(tourney)
    if own.decker_id not in draw.entrants:
        entries.hand_over(work, tourney, stand_in, own)
        runner.apply(work, tourney, actions.Replace(stand_in.decker_id, own.decker_id))
        return
    back = actions.Join(own.decker_id)
    if draw.may_return(own.decker_id) and isinstance(step(draw, back), Stepped):
        runner.apply(work, tourney, back)
    runner.apply(work, tourney, actions.Withdraw(stand_in.decker_id))


COMMANDS = [ref("attach", attach, Usage(WHO, _HANDLE, text=REASON))]
