"""Entering a tournament, and leaving it."""

from bot.chat import lookup
from bot.chat.arguments import KNOWN
from bot.chat.grammar import Arg, Found, FreeText, Usage
from bot.chat.registry import Command, Offer
from bot.chat.request import Request
from bot.engine.places import Room
from bot.features.duels.challenge import challenges, terms
from bot.features.tournaments import calls, entries, narrate, runner, sign_ups
from bot.narration.line import Line, RefusedError
from bot.store.people.deckers import Decker, Identity
from bot.store.tournaments import Tourney
from rules.tournament import Format, actions


def live_tourney(request: Request) -> Tourney:
    tourney = request.store.tournaments.live(request.arena.id)
    if tourney is None:
        raise RefusedError("tourney.none")
    return tourney


def latest_tourney(request: Request) -> Tourney:
    """The one that is on, or else the one that finished last."""
    latest = request.store.tournaments.latest(request.arena.id, 1)
    if not latest or latest[0].cancelled:
        raise RefusedError("tourney.none")
    return latest[0]


def signing_up(request: Request) -> Tourney:
    tourney = live_tourney(request)
    if tourney.draw:
        raise RefusedError("tourney.already_started")
    return tourney


def offers(request: Request) -> list[Offer]:
    tourney = request.store.tournaments.live(request.arena.id)
    if tourney is None or (tourney.draw and not tourney.draw.is_open):
        return []
    if tourney.draw and request.identity and tourney.holds(request.identity.decker_id):
        return []
    is_in = request.identity is not None and tourney.holds(request.identity.decker_id)
    names, name = ("tourney", "tournament", *Format), "" if is_in else tourney.offer
    return [Offer("tourney join", is_open=True, names=names, name=name)]


def open_to_entries(request: Request) -> Tourney:
    tourney = live_tourney(request)
    return tourney if tourney.draw and tourney.draw.is_open else signing_up(request)


def enter(request: Request, tourney: Tourney, identity: Identity, room: Room) -> None:
    """Add a decker to the entrants, or refuse. The caller puts them in the draw."""
    own = identity.decker_id
    entered = tourney.draw.entrants if tourney.draw else ()
    linked = any(who != own and request.store.deckers.get(who).id == own for who in entered)
    if tourney.holds(own) or linked:
        raise RefusedError("tourney.already_in", name=identity.handle)
    if tourney.rated:
        terms.check_can_bid(request.work, request.arena, identity)
    others = [party for party in tourney.entrants if party.decker_id != own]
    tourney.entrants = [*others, challenges.party(identity, room)]


def sign_up(request: Request, tourney: Tourney, identity: Identity, room: Room) -> None:
    enter(request, tourney, identity, room)
    entries.check_room(request.work, tourney, identity)
    if tourney.draw:
        runner.apply(request.work, tourney, actions.Join(identity.decker_id))
    else:
        request.store.tournaments.save(tourney)


def withdraw(request: Request, tourney: Tourney, decker: Decker, *, expelled: bool = False) -> None:
    if tourney.draw:
        live = calls.duel_of(request.work, tourney, decker.id)
        forfeited = live.id if live and live.duel.binding else None
        runner.apply(request.work, tourney, actions.Withdraw(decker.id, expelled, forfeited))
    else:
        tourney.entrants = [party for party in tourney.entrants if party.decker_id != decker.id]
        request.store.tournaments.save(tourney)


def join(request: Request) -> None:
    tourney, identity = open_to_entries(request), request.player()
    if tourney.draw and identity.decker_id in tourney.draw.expelled:
        raise RefusedError("tourney.expelled")
    if tourney.draw and tourney.format is Format.MELEE:
        if tourney.draw.is_barred(identity.decker_id) and not tourney.holds(identity.decker_id):
            raise RefusedError.of(narrate.barred(request.store, identity.decker_id))
        # It comes before any duel that it leads to. A refusal takes it back.
        request.work.announce([request.room], Line("melee.joined", name=identity.handle))
        sign_up(request, tourney, identity, request.room)
        return
    sign_up(request, tourney, identity, request.room)
    if tourney.draw:
        said = Line("tourney.joined_late", name=identity.handle, number=tourney.draw.drawn + 1)
        request.work.announce([request.room], said)
    else:
        sign_ups.acknowledge(request.work, tourney, identity.decker_id)


def leave(request: Request) -> None:
    tourney, decker = live_tourney(request), request.enrol().decker
    if not (tourney.holds(decker.id) or (tourney.draw and decker.id in tourney.draw.aside)):
        raise RefusedError("tourney.not_in", name=decker.handle)
    live = calls.duel_of(request.work, tourney, decker.id)
    if live and live.duel.binding:
        raise RefusedError("challenge.binding")  # or it would be a jack-out out of turn
    if tourney.draw is None:
        request.work.announce([request.room], Line("tourney.withdrew", name=decker.handle))
    withdraw(request, tourney, decker)


def _read_another(request: Request, text: str) -> Found | None:
    found = KNOWN.read(request, text)
    named = lookup.candidates(request, found.value) if found else []
    is_own = (
        e.person == request.person or (e.decker and request.is_me(e.decker.id)) for e in named
    )
    return None if any(is_own) else found


_JOIN = Usage(
    text=FreeText(not_like=(Arg("WHO", _read_another),)),
    effect=lambda _: Line("tourney.only_yourself"),
)
# Any words, such as "after this round", are asked about, since a match may be lost by it.
_LEAVE = Usage(text=FreeText(needs_mark=True), effect=lambda _: Line("tourney.would_leave"))

COMMANDS = [
    Command("tourney join", join, ("tournament join",), _JOIN),
    Command("tourney leave", leave, ("tournament leave",), _LEAVE),
]
