"""Clocks run only while the referee and the deckers can hear each other."""

from adapters.events import Left, Person, PrivateBlocked
from bot.deckers.enrolling import recognise
from bot.duels import audience, prompts, refereeing
from bot.engine.moment import Moment
from bot.engine.places import Network, Room
from bot.narration.line import Line
from bot.store.bouts import Absence, Bout, Corner
from bot.store.deckers import Identity


def hold_all(moment: Moment) -> None:
    """After a start or a fault, every duel is cut off until its rooms are heard from."""
    for duel_id in moment.store.bouts.ids():
        if not moment.clock(refereeing.owner(duel_id)):
            refereeing.hold(moment, duel_id)


def room_down(moment: Moment, room: Room) -> None:
    for bout in moment.store.bouts.in_room(room.id):
        refereeing.hold(moment, bout.id)


def room_up(moment: Moment, room: Room) -> None:
    for bout in moment.store.bouts.in_room(room.id):
        here = [corner for corner in bout.people if corner.room_id == room.id]
        locate = room.network.adapter.locate
        gone = [c for c in here if not locate(audience.identity_of(moment, c).key)]
        # If nobody is left, whatever took the referee away took them too. One who is missing
        # alone has merely left, or a loser could quit during an outage and pay nothing.
        absence: Absence = "cut off" if len(gone) == len(bout.people) else "left"
        for corner in here:
            _mark(moment, bout, corner, (corner.absence or absence) if corner in gone else None)
        _wake(moment, bout)


def left(moment: Moment, network: Network, event: Left) -> None:
    if found := _seated(moment, recognise(moment.store, network, event.person)):
        bout, corner = found
        _mark(moment, bout, corner, "cut off" if event.netsplit else "left")
        if event.netsplit and not bout.paused:
            refereeing.hold(moment, bout.id)
            split = audience.render(moment, bout, Line("clock.split", name=corner.handle))
            audience.narrate(moment, bout, split)


def arrived(moment: Moment, network: Network, person: Person) -> None:
    found = _seated(moment, recognise(moment.store, network, person))
    if found and found[1].absence:
        bout, corner = found
        was_cut_off = corner.absence == "cut off"
        _mark(moment, bout, corner, None)
        if was_cut_off:
            _wake(moment, bout)
        elif corner in map(bout.corner, bout.duel.due):
            prompts.ask_for_bids(moment, bout)


def blocked(moment: Moment, network: Network, event: PrivateBlocked) -> None:
    """Hint in the room, once a duel, with no secret in it."""
    found = _seated(moment, moment.store.deckers.identify(network.id, event.person))
    if found is None or found[0].private or found[0].duel.actor:
        return
    bout, corner = found
    if not corner.had_hint:
        corner.had_hint = True
        hint = Line(
            "prompt.invited" if event.invited else "prompt.blocked",
            name=audience.call_on(moment, corner),
            otherwise=Line("prompt.or_here") if bout.duel.rules.bidding == "staged" else "",
        )
        audience.aside(moment, bout, corner, hint)
        moment.store.bouts.save(bout)


def _seated(moment: Moment, identity: Identity | None) -> tuple[Bout, Corner] | None:
    if identity and (bout := moment.store.bouts.of(identity.decker_id)):
        corner = bout.corner(bout.seat_of(identity.decker_id))
        return (bout, corner) if corner.identity_id == identity.id else None
    return None


def _mark(moment: Moment, bout: Bout, corner: Corner, absence: Absence | None) -> None:
    if corner.absence != absence:
        corner.absence = absence
        moment.store.bouts.save(bout)


def _wake(moment: Moment, bout: Bout) -> None:
    """Start afresh, with a new prompt, unless a move has already done so."""
    if not audience.is_reachable(moment, bout):
        refereeing.hold(moment, bout.id)
        return
    if bout.paused or refereeing.turn_clock(moment, bout):
        return
    rooms = audience.rooms_of(moment, bout)
    unheard = {t for t in bout.recalled_by for r in rooms if r.network.outbox.holds(r.name, t)}
    if unheard:  # or a link that flaps would pile up prompts
        refereeing.await_move(moment, bout, bout.seconds, unheard)
        prompts.ask_for_bids(moment, bout)
        return
    challenger, defender = bout.handles.values()
    back = Line("clock.back", number=str(bout.id), challenger=challenger, defender=defender)
    bout.recalled_by = sorted(refereeing.resume(moment, bout, back))
    moment.store.bouts.save(bout)
