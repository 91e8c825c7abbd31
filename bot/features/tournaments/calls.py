"""Calling matches as places come free: all that can be, in one message."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from bot.chat.lookup import whereabouts
from bot.engine.places import Arena, Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import capacity, challenges, terms
from bot.features.duels.play import flow
from bot.features.tournaments import entries, narrate
from bot.narration.line import Line, listing
from bot.store.challenges import Challenge, Friendly, Party, Summons
from bot.store.live_duels import LiveDuel
from bot.store.store import Store
from bot.store.tournaments import Tourney
from rules import tournament
from rules.tournament import Format, Match, Stepped, Tournament, actions, melee

_PATIENCE_SECONDS = 30  # for which two who have just met wait for someone else


def call_matches(work: UnitOfWork, *, impatient: bool = False) -> None:
    """Call every match, in any tournament, whose players and rooms are free.

    This runs in the commit that frees a place, so a tournament always gets it first. With
    `impatient`, a melee may pair two who have just met.
    """
    for tourney in work.store.tournaments.all_live():
        arena = work.world.arenas.get(tourney.arena_id)
        if arena is None or tourney.draw is None:
            continue
        for room in arena.rooms if tourney.draw.aside else ():
            room.network.hears_talk = True
        if tourney.paused:
            continue
        if tourney.format is Format.MELEE:
            _pair_melee(work, arena, tourney, tourney.draw, impatient=impatient)
        else:
            _call_all(work, arena, tourney, tourney.draw)


def is_about_to_call(store: Store, arena: Arena) -> bool:
    """Whether a round is being paired, so that the arena's free places are spoken for."""
    live = store.tournaments.live(arena.id)
    return bool(live and live.draw and live.draw.awaits_pairing and not (live.paused or live.slow))


def waiting(work: UnitOfWork, tourney: Tourney) -> dict[frozenset[int], Challenge]:
    """The calls that wait for an answer, by their players."""
    return {
        frozenset(party.decker_id for party in called.parties): called
        for called in work.store.challenges.in_arena(tourney.arena_id)
        if called.tournament_id == tourney.id
    }


def fought(work: UnitOfWork, tourney: Tourney) -> dict[frozenset[int], LiveDuel]:
    """Its live duels, by their players."""
    duels = map(work.store.live_duels.get, work.store.tournaments.live_duel_ids(tourney.id))
    return {frozenset(p.decker_id or 0 for p in live.people): live for live in duels if live}


def duel_of(work: UnitOfWork, tourney: Tourney, decker_id: int) -> LiveDuel | None:
    return next((live for both, live in fought(work, tourney).items() if decker_id in both), None)


def is_busy(work: UnitOfWork, tourney: Tourney, decker_id: int) -> bool:
    """Whether a decker is in a duel, or called to one, that their match has to wait for.

    A friendly or a practice gives way, and a slow match runs beside anything.
    """
    if tourney.slow:
        return False
    live = work.store.live_duels.of(decker_id)
    return bool(live and not _gives_way(live)) or terms.is_called(work, decker_id)


def _pair_melee(
    work: UnitOfWork, arena: Arena, tourney: Tourney, draw: Tournament, *, impatient: bool
) -> None:
    """Start a duel, with no call, for each pair that there is a place for."""
    if tourney.ends is not None and work.now >= tourney.ends and not draw.rung:
        return  # the bell is about to go
    waiting = [*draw.line, *(who for match in tournament.ready(draw) for who in match.players)]
    away = {who for who in waiting if is_busy(work, tourney, who)}
    for who in draw.line:
        room = work.world.rooms[_party(work, arena, tourney, who).room_id]
        if not room.is_up or entries.is_away(work, tourney, who):
            away.add(who)
    matches = []
    while found := _next_in_melee(draw, away, impatient=impatient):
        paired, match = found
        called = _find_a_place(work, arena, tourney, paired, match)
        if called is None:
            away |= set(match.players)
            continue
        draw = tourney.draw = _after(paired, actions.Call(match.number))
        work.store.tournaments.save(tourney)
        if match.is_final:
            one, other = (work.store.deckers.get(who).handle for who in match.players)
            work.announce(arena.rooms, Line("melee.final", first=one, second=other))
        work.store.challenges.add(called)
        matches.append(called)
    for called in matches:  # only now is it known whether they will crowd their room
        challenges.fight(work, arena, called)
    plan = f"pair {tourney.id}"
    if len(set(draw.line) - away) < 2 or draw.rung:
        work.cancel(plan)
    elif not work.is_planned(plan):
        work.later(plan, _PATIENCE_SECONDS, partial(call_matches, impatient=True))


def _next_in_melee(
    draw: Tournament, away: set[int], *, impatient: bool
) -> tuple[Tournament, Match] | None:
    """Return the final if it is due, or else a new match, with the draw that holds it."""
    if due := tournament.ready(draw, away):
        return draw, due[0]
    if meeting := melee.next_pair(draw, away, impatient=impatient):
        draw = _after(draw, meeting)
        return draw, draw.matches[-1]
    return None


def _after(draw: Tournament, action: tournament.Action) -> Tournament:
    stepped = tournament.step(draw, action)
    assert isinstance(stepped, Stepped), stepped
    return stepped.state


def _call_all(work: UnitOfWork, arena: Arena, tourney: Tourney, draw: Tournament) -> None:
    busy = {who for who in draw.entrants if is_busy(work, tourney, who)}
    alike = defaultdict(list)
    for match in tournament.ready(draw, busy):
        if called := _find_a_place(work, arena, tourney, draw, match):
            draw = tourney.draw = _after(draw, actions.Call(match.number))
            offer = challenges.enter(work, arena, called)
            rooms = tuple(challenges.rooms_of(work, called))
            alike[rooms, match.round, offer.stakes.key].append((called, offer))
    if alike:
        work.store.tournaments.save(tourney)
    for (rooms, number, _), together in alike.items():
        said = _wording(narrate.stage(draw, number), [offer for _, offer in together])
        sent = work.announce(rooms, said)
        for called, _ in together:
            challenges.start_clock(work, arena, called, sent)


def _find_a_place(
    work: UnitOfWork, arena: Arena, tourney: Tourney, draw: Tournament, match: Match
) -> Challenge | None:
    """Return the challenge for a match, or None if a room that it needs is down or stays full."""
    first, second = parties = [_party(work, arena, tourney, who) for who in match.players]
    both = [work.store.deckers.identity(party.identity_id) for party in parties]
    friendly = (
        terms.why_friendly(work, arena, both, summoned=True) if tourney.rated else Friendly.TOURNEY
    )
    is_final = draw.stage(match.round) == "final"
    summons = Summons(tourney.id, "tourney.concede_question", is_final, tourney.slow, match.number)
    called = Challenge(arena.id, first, second, friendly, paired=True, summons=summons)
    rooms = challenges.rooms_of(work, called)
    if not all(room.is_up for room in rooms):
        return None
    return called if tourney.slow or _make_way(work, draw, match, rooms) else None


def _wording(stage: Line, offers: list[challenges.Offer]) -> Line:
    if len(offers) == 1:
        return Line("tourney.call", stage=stage, **offers[0]._asdict())
    pairs = (Line("tourney.pair", challenger=o.challenger, defender=o.defender) for o in offers)
    return Line(
        "tourney.calls",
        stage=stage,
        pairs=listing(pairs),
        stakes=offers[0].stakes,
        clock=offers[0].clock,
    )


def _make_way(work: UnitOfWork, draw: Tournament, match: Match, rooms: list[Room]) -> bool:
    """Stop the players' friendlies, and others' if need be. Return whether the match now fits."""
    own = list(_side_games(work, match.players))
    for room in rooms:
        if capacity.has_place(work, room, summoned=True):
            continue
        sharing = [room] if capacity.has_set_limit(work, room) else room.network.rooms.values()
        others = _side_games(work, [who for who in draw.entrants if draw.remains(who)])
        for live in [*own, *(live for live in others if live not in own)]:
            if not live.private and any(live.challenger.room_id == each.id for each in sharing):
                flow.abort(work, live, Line("tourney.place_needed", name=live.challenger.handle))
                if capacity.has_place(work, room, summoned=True):
                    break
        else:
            return False
    for who in match.players:
        for live in _side_games(work, [who]):
            name = live.participant(live.seat_of(who)).handle
            flow.abort(work, live, Line("tourney.side_duel_over", name=name))
    return True


def _side_games(work: UnitOfWork, decker_ids: Sequence[int]) -> Iterator[LiveDuel]:
    duels = map(work.store.live_duels.of, decker_ids)
    return (live for live in duels if live and _gives_way(live))


def _gives_way(live: LiveDuel) -> bool:
    return not (live.rated or live.summons)


def _party(work: UnitOfWork, arena: Arena, tourney: Tourney, decker_id: int) -> Party:
    """Seat an entrant in the room where they are now, or else where they signed up."""
    if found := whereabouts(work, arena, decker_id):
        return challenges.party(*found)
    entrant = next(party for party in tourney.entrants if party.decker_id == decker_id)
    room = next((room for room in arena.rooms if room.id == entrant.room_id), arena.rooms[0])
    return Party(decker_id, entrant.identity_id, room.id)
