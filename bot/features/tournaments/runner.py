"""A tournament runs itself: it takes each result, and goes on to whatever follows from it."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from bot.deckers.enrolment import recognise
from bot.engine.news import News, RoomMoved, Spoke
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.challenge import challenges, terms
from bot.features.duels.challenge.challenges import ChallengeLapsed
from bot.features.duels.play import flow
from bot.features.duels.play.settlement import DuelClosed
from bot.features.duels.telling import audience
from bot.features.tournaments import calls, entries, narrate
from bot.narration.line import Line, RefusedError
from bot.store.tournaments import Tourney
from rules import tournament
from rules.duel.actions import Abort, Forfeit
from rules.duel.state import End, Seat
from rules.tournament import Match, Stepped, Tournament, Verdict, actions, events, melee, swiss

_RETRY_SECONDS = 10


@dataclass(frozen=True)
class RoundPaired(News):
    tournament_id: int
    basis: Tournament  # it is of no use if anything has changed since
    pairing: actions.Pair | None  # None: the job failed


def rooms_of(work: UnitOfWork, tourney: Tourney) -> list[Room]:
    used = {party.room_id for party in tourney.entrants}
    arena = work.world.arenas.get(tourney.arena_id)
    rooms = list(arena.rooms) if arena else []
    return [room for room in rooms if room.id in used] or rooms[:1]


def room_moved(work: UnitOfWork, news: RoomMoved) -> None:
    if tourney := work.store.tournaments.live(news.room.arena.id):
        for party in tourney.entrants:
            if party.room_id == news.old_id:
                party.room_id = news.room.id
        work.store.tournaments.save(tourney)


def drawn(tourney: Tourney) -> Tournament:
    if tourney.draw is None:
        raise RefusedError("tourney.not_started")
    return tourney.draw


def start(work: UnitOfWork, tourney: Tourney) -> None:
    arena = work.world.arenas[tourney.arena_id]
    if left_out := entries.leave_out_the_gone(work, tourney):
        work.announce(rooms_of(work, tourney), left_out)
    # A stable sort, so equal RP is settled by who signed up first.
    ids = [party.decker_id for party in tourney.entrants]
    seeded = sorted(ids, key=lambda decker_id: -terms.rp_of(work, arena, decker_id))
    tourney.starts = None
    begun = tournament.start(tourney.format, seeded, tourney.rounds, has_final=tourney.has_final)
    _carry_out(work, tourney, begun)


def apply(
    work: UnitOfWork, tourney: Tourney, action: tournament.Action, watched_in: Collection[Room] = ()
) -> None:
    """Take a step and announce it. The rooms `watched_in` have seen its duel end already."""
    _carry_out(work, tourney, tournament.step(drawn(tourney), action), watched_in)


def _carry_out(
    work: UnitOfWork,
    tourney: Tourney,
    stepped: Stepped | tournament.Refusal,
    watched_in: Collection[Room] = (),
) -> None:
    if not isinstance(stepped, Stepped):
        raise RefusedError(f"tourney.refusal.{stepped}")
    draw = tourney.draw = stepped.state
    work.store.tournaments.save(tourney, ended=work.now if draw.finished else None)
    _stop_leftovers(work, tourney, draw)
    for event in stepped.events:
        for who in event.who if isinstance(event, events.Missed) else ():
            work.note_time(("set aside", who))
    for room in rooms_of(work, tourney):
        if news := narrate.news(work, tourney, stepped, watched=room in watched_in):
            work.announce([room], news)
    pair_if_due(work, tourney)
    calls.call_matches(work)


def pair_if_due(work: UnitOfWork, tourney: Tourney) -> None:
    """Pair a Swiss round in the worker, which keeps the matching library out of this process."""
    world, draw = work.world, tourney.draw
    if draw and draw.awaits_pairing and not tourney.paused:

        def done(pairing: actions.Pair | None) -> None:
            world.post(RoundPaired(tourney.id, draw, pairing))

        work.afterwards(lambda: world.worker.start(partial(swiss.pair, draw), done))


def round_paired(work: UnitOfWork, paired: RoundPaired) -> None:
    tourney = work.store.tournaments.get(paired.tournament_id)
    if tourney is None or tourney.draw != paired.basis or tourney.cancelled or tourney.paused:
        return
    if paired.pairing is None:
        work.later("pair again", _RETRY_SECONDS, pair_again)
    else:
        apply(work, tourney, paired.pairing)


def pair_again(work: UnitOfWork, cause: object = None) -> None:
    """Ask again for any pairing that is due, since one is lost if the worker stops."""
    for tourney in work.store.tournaments.all_live():
        pair_if_due(work, tourney)


def duel_closed(work: UnitOfWork, closed: DuelClosed) -> None:
    live, result = closed.live, closed.result
    players = {seat: live.participant(seat).decker_id or 0 for seat in Seat}
    found = _in_play(work, live.tournament_id, set(players.values()))
    # A melee may have ended this duel itself, and paired the same two again.
    if found is None or calls.duel_of(work, found[0], players[Seat.CHALLENGER]):
        calls.call_matches(work)
        return
    tourney, match = found
    action: tournament.Action
    if result.winner:
        unearned, missed = not melee.was_a_fight(live.duel), result.end is End.TIMEOUT
        action = actions.Win(match.number, players[result.winner], live.id, unearned, missed)
    elif result.end is End.DRAW:
        totals = sum(live.duel.challenger.stats), sum(live.duel.defender.stats)
        action = actions.Draw(match.number, totals, live.id)
    elif closed.quitters:
        action = _walkover(match, {players[seat] for seat in closed.quitters}, conceded=True)
    else:
        action = actions.Replay(match.number)
    apply(work, tourney, action, audience.rooms_of(work, live))


def spoke(work: UnitOfWork, news: Spoke) -> None:
    """Bring back someone whom a melee set aside, unless these very words were the cause."""
    live = work.store.tournaments.all_live()
    waiting = [(each, each.draw) for each in live if each.draw and each.draw.aside]
    news.network.hears_talk = bool(waiting)
    identity = recognise(work.store, news.network, news.person)
    if identity is None or work.seconds_since(("set aside", identity.decker_id)) < 1:
        return
    for tourney, draw in waiting:
        who, rooms = identity.decker_id, rooms_of(work, tourney)
        may_return = who in draw.aside and not draw.is_barred(who)
        if rooms and may_return and not entries.is_away(work, tourney, who):
            stepped = tournament.step(draw, actions.Join(who))
            if isinstance(stepped, Stepped):
                work.announce(rooms, Line("melee.back", name=identity.handle))
                _carry_out(work, tourney, stepped)


def challenge_lapsed(work: UnitOfWork, lapsed: ChallengeLapsed) -> None:
    players = {party.decker_id for party in lapsed.challenge.parties}
    if found := _in_play(work, lapsed.challenge.tournament_id, players):
        tourney, match = found
        apply(work, tourney, _walkover(match, set(lapsed.absent), conceded=not lapsed.expired))


def _walkover(match: Match, absent: set[int], *, conceded: bool) -> tournament.Action:
    if present := [who for who in match.players if who not in absent]:
        return actions.Walkover(match.number, present[0], conceded)
    return actions.BothAbsent(match.number)


def _in_play(
    work: UnitOfWork, tournament_id: int | None, players: set[int]
) -> tuple[Tourney, Match] | None:
    tourney = work.store.tournaments.get(tournament_id) if tournament_id else None
    if tourney is None or tourney.draw is None or tourney.cancelled:
        return None
    return next(((tourney, m) for m in tourney.draw.in_play if set(m.players) == players), None)


def _stop_leftovers(work: UnitOfWork, tourney: Tourney, draw: Tournament) -> None:
    """End the calls and duels of matches that were decided, or undone, from outside."""
    in_play = {frozenset(match.players) for match in draw.in_play}
    for players, called in calls.waiting(work, tourney).items():
        if players not in in_play:
            challenges.drop(work, called)
    for players, live in calls.fought(work, tourney).items():
        if players not in in_play and (match := draw.between(*players)):
            withdrew = match.verdict is Verdict.WITHDRAWAL
            flow.take(work, live, Forfeit(live.seat_of(match.losers[0])) if withdrew else Abort())
