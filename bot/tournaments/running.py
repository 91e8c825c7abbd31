"""A tournament runs itself: it calls matches as places come free, and takes their results."""

from bot.deckers.finding import whereabouts
from bot.duels import challenges, refereeing, terms
from bot.duels.challenges import ChallengeLapsed
from bot.duels.settling import BoutClosed
from bot.engine.moment import Moment
from bot.engine.places import Arena, Room
from bot.narration.line import Line, RefusedError
from bot.store.challenges import Challenge, Party
from bot.store.tournaments import Tourney
from bot.tournaments import telling
from rules import tournament
from rules.duel.actions import Abort, Forfeit
from rules.duel.state import End, Seat
from rules.tournament import Match, Verdict, actions, events


def rooms_of(moment: Moment, tourney: Tourney) -> list[Room]:
    used = {party.room_id for party in tourney.entrants}
    return [room for room in moment.world.rooms.values() if room.id in used]


def apply(moment: Moment, tourney: Tourney, action: tournament.Action) -> None:
    if tourney.draw is None:
        raise RefusedError("tourney.not_started")
    stepped = tournament.step(tourney.draw, action)
    if not isinstance(stepped, tournament.Stepped):
        raise RefusedError(f"tourney.refusal.{stepped}")
    carry_out(moment, tourney, stepped)


def carry_out(moment: Moment, tourney: Tourney, stepped: tournament.Stepped) -> None:
    tourney.draw = stepped.state
    moment.store.tournaments.save(tourney, ended=moment.now if stepped.state.finished else None)
    for event in stepped.events:
        if isinstance(event, events.Decided) and event.match.called:
            _stop_playing(moment, tourney, event.match)
    if news := telling.news(moment.store, tourney, stepped):
        moment.announce(rooms_of(moment, tourney), news)
    if not isinstance(stepped.events[0], events.Called):
        call_matches(moment)


def call_matches(moment: Moment) -> None:
    """This runs in the commit that frees a place, so a tournament always gets it first."""
    for tourney in moment.store.tournaments.all_live():
        arena = moment.world.arenas.get(tourney.arena_id)
        if arena is None or tourney.draw is None:
            continue
        busy = {who for who in tourney.draw.entrants if _is_busy(moment, who)}
        for match in tournament.ready(tourney.draw, busy):
            first, second = (_party(moment, arena, tourney, who) for who in match.players)
            rooms = {moment.world.rooms[party.room_id] for party in (first, second)}
            if not all(room.is_up and terms.has_place(moment, room) for room in rooms):
                continue
            for practice in filter(None, map(moment.store.bouts.of, match.players)):
                refereeing.abort(moment, practice, Line("tourney.practice_over"))
            both = [moment.store.deckers.identity(party.identity_id) for party in (first, second)]
            friendly = terms.why_friendly(moment, arena, both) if tourney.rated else "tourney"
            stage = telling.stage(tourney.draw, match)
            apply(moment, tourney, actions.Call(match.number))
            called = Challenge(arena.id, first, second, friendly, True, tourney.id)
            challenges.issue(moment, arena, called, "tourney.call", stage=stage)


def bout_closed(moment: Moment, closed: BoutClosed) -> None:
    bout, result = closed.bout, closed.result
    players = {seat: bout.corner(seat).decker_id or 0 for seat in Seat}
    found = _in_play(moment, bout.tournament_id, set(players.values()))
    if found is None:
        call_matches(moment)
        return
    tourney, match = found
    action: tournament.Action
    if result.winner:
        action = actions.Win(match.number, players[result.winner])
    elif result.end is End.DRAW:
        totals = sum(bout.duel.challenger.stats), sum(bout.duel.defender.stats)
        action = actions.Draw(match.number, totals)
    elif closed.quitters:
        action = _walkover(match, {players[seat] for seat in closed.quitters})
    else:
        action = actions.Replay(match.number)
    apply(moment, tourney, action)


def challenge_lapsed(moment: Moment, lapsed: ChallengeLapsed) -> None:
    players = {party.decker_id for party in lapsed.challenge.parties}
    if found := _in_play(moment, lapsed.challenge.tournament_id, players):
        tourney, match = found
        apply(moment, tourney, _walkover(match, set(lapsed.absent)))


def _is_busy(moment: Moment, decker_id: int) -> bool:
    """A practice gives way, or one in private could hold up a tournament unseen."""
    bout = moment.store.bouts.of(decker_id)
    return bool(bout and not bout.defender.house) or terms.is_called(moment, decker_id)


def _walkover(match: Match, absent: set[int]) -> tournament.Action:
    present = [who for who in match.players if who not in absent]
    return (
        actions.Walkover(match.number, present[0]) if present else actions.BothAbsent(match.number)
    )


def _in_play(
    moment: Moment, tournament_id: int | None, players: set[int]
) -> tuple[Tourney, Match] | None:
    tourney = moment.store.tournaments.get(tournament_id) if tournament_id else None
    if tourney is None or tourney.draw is None or tourney.cancelled:
        return None
    return next(((tourney, m) for m in tourney.draw.in_play if set(m.players) == players), None)


def _party(moment: Moment, arena: Arena, tourney: Tourney, decker_id: int) -> Party:
    """Where they are now, or else where they signed up, or else anywhere: they can still answer."""
    if found := whereabouts(moment, arena, decker_id):
        return challenges.party(*found)
    entrant = next(party for party in tourney.entrants if party.decker_id == decker_id)
    room = next((room for room in arena.rooms if room.id == entrant.room_id), arena.rooms[0])
    return Party(decker_id, entrant.identity_id, room.id)


def _stop_playing(moment: Moment, tourney: Tourney, match: Match) -> None:
    """End what is left of a match that was decided from outside."""
    for called in moment.store.challenges.involving(match.players[0]):
        if called.tournament_id == tourney.id:
            challenges.drop(moment, called)
    bout = moment.store.bouts.of(match.players[0])
    if bout and bout.tournament_id == tourney.id:
        withdrew = match.verdict is Verdict.WITHDRAWAL
        refereeing.take(
            moment, bout, Forfeit(bout.seat_of(match.losers[0])) if withdrew else Abort()
        )
