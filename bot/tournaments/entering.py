"""`!tourney`: entering, leaving, and seeing how it stands."""

from bot.commands.request import Request
from bot.commands.table import Command
from bot.duels import challenges, terms
from bot.engine.places import Room
from bot.narration.line import Field, Line, RefusedError, joined
from bot.store.deckers import Decker, Identity
from bot.store.tournaments import Tourney
from bot.tournaments import running, telling
from rules import tournament
from rules.tournament import MAX_ENTRANTS, actions


def live(request: Request) -> Tourney:
    tourney = request.store.tournaments.live(request.arena.id)
    if tourney is None:
        raise RefusedError("tourney.none")
    return tourney


def signing_up(request: Request) -> Tourney:
    tourney = live(request)
    if tourney.draw:
        raise RefusedError("tourney.already_started")
    return tourney


def sign_up(request: Request, tourney: Tourney, identity: Identity, room: Room) -> None:
    if tourney.entrant(identity.decker_id):
        raise RefusedError("tourney.already_in", name=identity.handle)
    if len(tourney.entrants) >= MAX_ENTRANTS:
        raise RefusedError("tourney.full", most=MAX_ENTRANTS)
    if tourney.rated:
        terms.check_can_bid(request.moment, request.arena, identity)
    tourney.entrants.append(challenges.party(identity, room))
    request.store.tournaments.save(tourney)


def withdraw(request: Request, tourney: Tourney, decker: Decker) -> None:
    if tourney.draw:
        running.apply(request.moment, tourney, actions.Withdraw(decker.id))
    else:
        tourney.entrants = [party for party in tourney.entrants if party.decker_id != decker.id]
        request.store.tournaments.save(tourney)


def join(request: Request) -> None:
    tourney, identity = signing_up(request), request.player()
    sign_up(request, tourney, identity, request.room)
    joined_line = Line("tourney.joined", name=identity.handle, count=len(tourney.entrants))
    request.moment.announce([request.room], joined_line)


def leave(request: Request) -> None:
    tourney, decker = live(request), request.enrol().decker
    if not tourney.holds(decker.id):
        raise RefusedError("tourney.not_in", name=decker.handle)
    bout = request.bout()
    if bout and bout.tournament_id == tourney.id and bout.duel.binding:
        raise RefusedError("challenge.binding")  # or it would be a jack-out out of turn
    if tourney.draw is None:
        request.moment.announce([request.room], Line("tourney.withdrew", name=decker.handle))
    withdraw(request, tourney, decker)


def show(request: Request) -> None:
    if request.args:
        request.misused()
    store = request.store
    latest = store.tournaments.latest(request.arena.id, 1)
    if not latest or latest[0].cancelled:
        raise RefusedError("tourney.none")
    tourney, draw = latest[0], latest[0].draw
    title = telling.title(tourney)
    if draw is None:
        entrants = telling.names(store, [party.decker_id for party in tourney.entrants])
        request.reply(Line("tourney.signing_up", tourney=title, names=entrants or Line("ref.none")))
        return
    parts: list[Field] = []
    if not draw.finished:
        playing: list[Field] = [
            [telling.stage(draw, match), ": ", telling.names(store, match.players)]
            for match in draw.in_play
        ]
        matches = telling.some(playing, 6, " · ") or Line("ref.none")
        parts.append(Line("tourney.under_way", tourney=title, matches=matches))
    else:
        parts.append(telling.crowning(store, tourney, draw))
    if not draw.finished or draw.format is tournament.Format.ROUNDROBIN:
        parts.append(telling.standings(store, draw))
    request.reply(joined(parts, " "))


COMMANDS = [
    Command("tourney", show, aliases=("tournament",)),
    Command("tourney join", join, aliases=("tournament join",), loud=True),
    Command("tourney leave", leave, aliases=("tournament leave",)),
]
