"""Giving a guest their decker back when they reconnect, and giving it to nobody else.

A client whose nick is still taken picks one like it, so `pixel` returns as `pixel_`, from the same
user@host. That is the same person unless the two connections were both active at once. If the old
one is still on the server, it is first asked whether it is alive.
"""

from dataclasses import dataclass
from functools import partial

from adapters import events as net
from adapters.events import Person
from adapters.text import Text
from bot.deckers import enrolment, nicks
from bot.deckers.merger import Merger
from bot.deckers.presence import players_in
from bot.durations import show_duration
from bot.engine.news import Arrived, News
from bot.engine.outbox.message import Kind
from bot.engine.places import Network, Room
from bot.engine.unit_of_work import Job, UnitOfWork
from bot.engine.visits import set_aside
from bot.narration.line import Field, Line, listed, typed
from bot.store.people.deckers import Identity

ANSWER_SECONDS = 30  # for a lingering connection to show that it is alive
_ASK_AGAIN_SECONDS = 120  # so that nobody can pester a guest by coming and going
_RECENT_SECONDS = 600


@dataclass(frozen=True)
class Returned(News):
    """A guest has their decker back, on a new connection. `Arrived` follows."""

    identity: Identity
    stand_in: Identity | None = None  # what they had been given as a stranger meanwhile


@dataclass(frozen=True)
class InDoubt(News):
    """A guest may have lost their connection. That will be known within `ANSWER_SECONDS`."""

    identity: Identity


def watch(network: Network, event: net.Event, now: float) -> list[Job]:
    """Note an event at once, and return the jobs that must run before it is acted on."""
    visits, jobs = network.visits, list[Job]()
    match event:
        case net.Said(person) | net.Arrived(person) | net.Alive(person) if person.mask:
            if visits.active(person.mask):
                jobs.append(partial(_came, network, person))
            return _wake(network, person) + jobs
        case net.Changed(before, after) if before.mask and after.mask:
            jobs = _wake(network, before)
            visits.renamed(before.mask, after.mask)
            if before.mask != after.mask:
                jobs.append(partial(_renamed, network, before, after))
        case net.Left(person, stays=stays) if person.mask:
            visits.left(person.mask, now, stays=stays)
            jobs.append(partial(_left, network, person.mask))
        case net.RoomUp(room):
            members = {each.mask: each for each in network.adapter.members(room) if each.mask}
            jobs += [partial(_found, network, members[mask]) for mask in visits.found(members)]
        case net.PrivateBlocked(key, delayed=False) if visits.get(key):
            jobs.append(partial(_stop_waiting, network, key))
    return jobs


def give_back(
    work: UnitOfWork,
    network: Network,
    guest: Identity,
    to: Person,
    stand_in: Identity | None = None,
) -> None:
    """Move a guest's identity to a new connection. A lingering one has it again if it stirs."""
    visits = network.visits
    if not network.locate(guest.key):
        work.afterwards(partial(visits.forget, guest.key))
    elif lingering := visits.get(guest.key):
        lingering.gave_up = guest.id
    _move(work, network, guest, to, stand_in)


def _move(
    work: UnitOfWork, network: Network, guest: Identity, to: Person, stand_in: Identity | None
) -> None:
    """Rekey an identity, and have its games take it up again."""
    visits = network.visits
    if visit := visits.get(to.key):
        visit.claims, visit.is_waiting = "", False
    work.store.deckers.rekey(guest, to)
    work.news += [Returned(work.store.deckers.identity(guest.id), stand_in), Arrived(network, to)]


def way_back(work: UnitOfWork, room: Room, person: Person) -> Line | None:
    """Tell a stranger how to get a decker back, if a player has gone whom they might be."""
    if not (mask := person.mask):
        return None
    network = room.network
    if network.visits.is_waiting(mask):
        return Line("guest.checking", name=listed(person.name))
    lost = [
        each
        for each in players_in(work, room)
        if each.origin and each.key != mask and not network.visits.are_two(each.key, mask)
        if nicks.are_alike(each.key, mask) or not network.locate(each.key)
    ]
    if not lost:
        return None
    guest = max(
        lost, key=lambda each: (nicks.are_alike(each.key, mask), each.origin == person.origin)
    )
    attach: Field = [typed(f"ref attach {person.name}"), " ", guest.handle]
    if guest.origin == person.origin and not network.locate(guest.key):
        return Line(
            "guest.take_nick", name=guest.handle, nick=nicks.nick_in(guest.key), attach=attach
        )
    return Line("guest.ask_operator", name=guest.handle, attach=attach)


def _came(network: Network, person: Person, work: UnitOfWork) -> None:
    if person.account:
        return
    own = work.store.deckers.identify(network.id, person.key)
    aside = work.store.deckers.identify(network.id, set_aside(person.key))
    if aside and network.visits.are_two(aside.key, person.key):
        return
    if aside and (own is None or _is_playing(work, network, aside)):
        _welcome(work, network, aside, person)
    elif own is None and not _claim(work, network, person):
        _hint(work, network, person)


def _found(network: Network, person: Person, work: UnitOfWork) -> None:
    """They came while the referee was away."""
    if not (person.account or work.store.deckers.identify(network.id, person.key)):
        _claim(work, network, person)


def _renamed(network: Network, before: Person, after: Person, work: UnitOfWork) -> None:
    """Keep an absent guest's decker from whoever takes their mask, unless that is they."""
    store, mask = work.store, after.mask or ""
    own = enrolment.recognise(store, network, before)
    absent = store.deckers.identify(network.id, mask)
    absent = absent or store.deckers.identify(network.id, set_aside(mask))
    if absent is None:
        if own is None and not after.account:
            _claim(work, network, after)
    elif network.visits.are_two(set_aside(mask), mask) or (
        own and not _is_a_stand_in(work, network, own, absent)
    ):
        store.deckers.rekey(absent, Person(after.name, mask=set_aside(mask)))
    else:
        if own:
            _absorb(work, absent, own)
        store.deckers.rekey(absent, Person(after.name, mask=mask))
        work.afterwards(partial(network.visits.forget, set_aside(mask)))
        work.news.append(Returned(absent, own))


def _left(network: Network, mask: str, work: UnitOfWork) -> None:
    """The server has settled whether a lingering connection was dead."""
    guest = work.store.deckers.identify(network.id, mask)
    if guest and not network.locate(mask):
        _settle(network, guest, work, only_waiting=False)


def _claim(work: UnitOfWork, network: Network, person: Person) -> bool:
    """Give a stranger the decker of a guest whose nick theirs is a spare for, if there is one."""
    visits, mask = network.visits, person.key
    guests = [
        each
        for each in work.store.deckers.guests_at(network.id, person.origin or "")
        if _is_a_spare(work, network, each.key, mask) and not visits.are_two(each.key, mask)
    ]
    if not guests:
        return False

    def likelihood(guest: Identity) -> tuple[bool, bool, int]:
        last, is_gone = visits.get(guest.key), not network.locate(guest.key)
        return _is_playing(work, network, guest), is_gone, last.active if last else 0

    guest = max(guests, key=likelihood)
    if not network.locate(guest.key):
        _welcome(work, network, guest, person)
    elif visit := visits.get(mask):
        visit.claims = guest.key
        was_asked = work.seconds_since(("asked if alive", guest.id)) < _ASK_AGAIN_SECONDS
        if not (was_asked or _is_banned(work, network, guest)):
            visit.is_waiting = True
            _ask_if_alive(work, network, guest, person)
    return True


def _ask_if_alive(work: UnitOfWork, network: Network, guest: Identity, newcomer: Person) -> None:
    """Ask both the client and the person, since not every client answers by itself."""
    work.note_time(("asked if alive", guest.id))
    time = show_duration(ANSWER_SECONDS)
    question = _render(
        work, network, Line("guest.still_there", nick=listed(newcomer.name), time=time)
    )
    sent = work.whisper(guest, question, kind=Kind.PRIVATE_ANSWER, patience=ANSWER_SECONDS)

    def probe(work: UnitOfWork) -> None:
        work.afterwards(partial(network.adapter.probe, guest.key))
        settle = partial(_settle, network, guest)
        work.later(_plan(guest.key), ANSWER_SECONDS, settle, rooms, awaits_answer=True)

    rooms = [room for room in network.rooms.values() if room.is_up]
    work.later(_plan(guest.key), 0, probe, rooms, after=sent)
    _tell(work, network, newcomer, Line("guest.checking", name=listed(newcomer.name)))
    work.news.append(InDoubt(guest))


def _settle(
    network: Network, guest: Identity, work: UnitOfWork, *, only_waiting: bool = True
) -> None:
    """Give the decker to whoever claims it, unless its own connection has been active since."""
    visits, store = network.visits, work.store
    for mask in (
        visits.claiming(guest.key) if store.deckers.identity(guest.id).key == guest.key else ()
    ):
        visit, person = visits.get(mask), network.locate(mask)
        if not (visit and person) or visits.are_two(guest.key, mask):
            continue
        own = enrolment.recognise(store, network, person)
        if (only_waiting and not visit.is_waiting) or (
            own and not _is_a_stand_in(work, network, own, guest)
        ):
            continue
        if own:
            _absorb(work, guest, own)
        _welcome(work, network, guest, person, own)
        break
    _stop_waiting(network, guest.key, work)


def _stop_waiting(network: Network, mask: str, work: UnitOfWork) -> None:
    """Also if the question could not be put: silence then shows nothing, so the server decides."""
    work.cancel(_plan(mask))
    for each in network.visits.claiming(mask):
        if visit := network.visits.get(each):
            visit.is_waiting = False


def _wake(network: Network, person: Person) -> list[Job]:
    """A connection that was taken for dead has its decker again as soon as it stirs."""
    visit = network.visits.get(person.mask or "")
    if visit is None or (identity_id := visit.gave_up) is None:
        return []
    visit.gave_up = None

    def restore(work: UnitOfWork) -> None:
        guest = work.store.deckers.identity(identity_id)
        if guest.key and guest.origin:  # unless it has been forgotten, or gone to an account
            _move(work, network, guest, Person(person.name, mask=person.mask), None)

    return [restore]


def _welcome(
    work: UnitOfWork,
    network: Network,
    guest: Identity,
    to: Person,
    stand_in: Identity | None = None,
) -> None:
    give_back(work, network, guest, to, stand_in)
    if not _is_banned(work, network, guest):
        _tell(work, network, to, Line("guest.welcome_back", name=guest.handle))


def _hint(work: UnitOfWork, network: Network, person: Person) -> None:
    """Offer the way back unasked, to one whose nick or address is that of a missing player."""
    deckers, mask = work.store.deckers, person.key
    neighbours = deckers.guests_at(network.id, person.origin or "")
    namesakes = deckers.guests_with(network.id, nicks.core(mask))
    likely = {each.id for each in neighbours if _left_lately(work, network, each.key)}
    likely |= {each.id for each in namesakes if nicks.are_alike(each.key, mask)}
    # Few arrivals resemble anyone, and finding the players means reading every live duel.
    for room in network.rooms.values() if likely else ():
        is_player = any(each.id in likely for each in players_in(work, room))
        if is_player and (hint := way_back(work, room, person)):
            _tell(work, network, person, hint)
            return


def _is_a_stand_in(work: UnitOfWork, network: Network, own: Identity, earlier: Identity) -> bool:
    """Whether a decker was made only for a spare nick: it has no past, and the earlier one has."""
    store = work.store

    def has_played(decker_id: int) -> bool:
        draws = (each.draw for each in store.tournaments.all_live())
        return (
            bool(store.live_duels.all_of(decker_id))
            or store.careers.has_duelled(decker_id)
            or any(draw and decker_id in draw.entrants for draw in draws)
        )

    is_alone = own.origin == earlier.origin and len(store.deckers.identities(own.decker_id)) == 1
    is_alone = is_alone and not store.tables.that_may_hold(own.decker_id)
    has_more = has_played(earlier.decker_id) or _is_playing(work, network, earlier)
    return is_alone and has_more and not has_played(own.decker_id)


def _absorb(work: UnitOfWork, guest: Identity, stand_in: Identity) -> None:
    """It is merged, not dropped, so that a ban on it holds and `!forget` reaches it."""
    Merger.of(work.store, guest.decker, stand_in.decker).carry_out(work)
    work.store.deckers.retire(stand_in)


def _is_banned(work: UnitOfWork, network: Network, guest: Identity) -> bool:
    arenas = {room.arena.id for room in network.rooms.values()}
    return all(work.store.bans.against(arena_id, guest, work.now) for arena_id in arenas)


def _is_playing(work: UnitOfWork, network: Network, guest: Identity) -> bool:
    return any(guest in players_in(work, room) for room in network.rooms.values())


def _is_a_spare(work: UnitOfWork, network: Network, earlier: str, later: str) -> bool:
    """Whether a client might have made the one nick from the other.

    `alex2` is as likely to be another Alex, so a digit counts only straight after a drop.
    """
    if nicks.differ_by_marks(earlier, later):
        return True
    is_fresh = bool(network.locate(earlier)) or _left_lately(work, network, earlier)
    return is_fresh and nicks.are_alike(earlier, later)


def _left_lately(work: UnitOfWork, network: Network, mask: str) -> bool:
    visit = network.visits.get(mask)
    left_at = visit.left_at if visit else None
    return left_at is not None and work.world.timers.monotonic() - left_at < _RECENT_SECONDS


def _plan(mask: str) -> str:
    return f"is {mask} alive"


def _render(work: UnitOfWork, network: Network, line: Line) -> Text:
    room = next(iter(network.rooms.values()), None)
    return (work.world.voice_of(room.arena) if room else work.world.voice("plain")).render(line)


def _tell(work: UnitOfWork, network: Network, person: Person, line: Line) -> None:
    work.reply(network, None, person.key, _render(work, network, line), topic="return")
