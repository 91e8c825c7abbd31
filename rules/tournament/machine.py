"""Every transition of a tournament."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from rules.tournament import actions as do
from rules.tournament import pairing
from rules.tournament.events import (
    Called,
    Decided,
    Event,
    Finished,
    Reopened,
    Started,
    Stepped,
    Withdrew,
)
from rules.tournament.ranking import champion
from rules.tournament.refusals import Refusal
from rules.tournament.state import MAX_ENTRANTS, MIN_ENTRANTS, Format, Match, Tournament, Verdict


def start(format: Format, seeded: Sequence[int]) -> Stepped | Refusal:
    """Make the draw for these entrants, best seed first."""
    entrants = tuple(seeded)
    if len(entrants) < MIN_ENTRANTS:
        return Refusal.TOO_FEW
    if len(entrants) > MAX_ENTRANTS:
        return Refusal.TOO_MANY
    if len(set(entrants)) < len(entrants):
        return Refusal.ENTERED_TWICE
    pair = pairing.knockout if format is Format.KNOCKOUT else pairing.round_robin
    matches = pair(entrants)
    started = Started(format, entrants, matches[-1].round)
    return _settle(Tournament(format, entrants, matches), started)


def step(tournament: Tournament, action: do.Action) -> Stepped | Refusal:
    """Apply one action, and every bye and walkover that follows from it."""
    if isinstance(action, do.Relink):
        return _relink(tournament, action)
    if tournament.finished:
        return Refusal.FINISHED
    if isinstance(action, do.Withdraw | do.Advance):
        return _on_entrant(tournament, action)
    if not 1 <= action.match <= len(tournament.matches):
        return Refusal.NO_SUCH_MATCH
    match = tournament.matches[action.match - 1]
    if not match.playable:
        return Refusal.ALREADY_DECIDED if match.verdict else Refusal.NO_OPPONENT_YET
    return _on_match(tournament, match, action)


def _on_entrant(tournament: Tournament, action: do.Withdraw | do.Advance) -> Stepped | Refusal:
    who = action.who
    if not tournament.remains(who):
        return Refusal.ALREADY_OUT if who in tournament.entrants else Refusal.NOT_ENTERED
    if isinstance(action, do.Withdraw):
        return _settle(replace(tournament, withdrawn=(*tournament.withdrawn, who)), Withdrew(who))
    match = pairing.current_match(tournament, who)
    if match is None:
        return Refusal.NO_MATCH_LEFT
    if not match.playable:
        return Refusal.NO_OPPONENT_YET
    return _decide(tournament, match, Verdict.ADVANCED, who)


def _on_match(
    tournament: Tournament, match: Match, action: do.Call | do.Replay | do.Result
) -> Stepped | Refusal:
    match action:
        case do.Call():
            if any(set(other.players) & set(match.players) for other in tournament.in_play):
                return Refusal.ALREADY_PLAYING
            match = replace(match, called=True)
            return Stepped(_with(tournament, match), (Called(match),))
        case do.Replay():
            if not match.called:
                return Refusal.NOT_CALLED
            match = replace(match, called=False)
            return Stepped(_with(tournament, match), (Reopened(match),))
        case do.Win() | do.Walkover():
            if action.winner not in match.players:
                return Refusal.NOT_IN_MATCH
            verdict = Verdict.WIN if isinstance(action, do.Win) else Verdict.WALKOVER
            return _decide(tournament, match, verdict, action.winner)
        case do.Draw():
            first, second = action.totals
            if tournament.format is Format.ROUNDROBIN:
                return _decide(tournament, match, Verdict.DRAW, None)
            verdict = Verdict.DRAW_ON_SEED if first == second else Verdict.DRAW_ON_STATS
            return _decide(tournament, match, verdict, match.players[0 if first >= second else 1])
        case do.BothAbsent():
            return _decide(tournament, match, Verdict.BOTH_ABSENT, None)
        case _:
            assert_never(action)


def _with(tournament: Tournament, match: Match) -> Tournament:
    matches = tuple(match if m.number == match.number else m for m in tournament.matches)
    return replace(tournament, matches=matches)


def _decide(tournament: Tournament, match: Match, verdict: Verdict, winner: int | None) -> Stepped:
    match = replace(match, verdict=verdict, winner=winner)
    return _settle(_with(tournament, match), Decided(match))


def _settle(tournament: Tournament, cause: Event) -> Stepped:
    """Move winners on, and decide each match that fewer than two players can turn up for."""
    events = [cause]
    matches: list[Match] = []
    # A knockout's matches are listed so that each later one is fed by the next two in the list.
    first_round = sum(match.round == 1 for match in tournament.matches)
    for at, match in enumerate(tournament.matches):
        feeders = []
        if tournament.format is Format.KNOCKOUT and at >= first_round:
            fed_from = 2 * (at - first_round)
            feeders = matches[fed_from : fed_from + 2]
            winners = (feeder.winner for feeder in feeders if feeder.winner is not None)
            match = replace(match, players=tuple(sorted(winners, key=tournament.seed)))
        present = [who for who in match.players if who not in tournament.withdrawn]
        if match.verdict is None and len(present) < 2 and all(f.verdict for f in feeders):
            winner = present[0] if present else None
            match = replace(match, verdict=_unplayed(match, present), winner=winner)
            if match.players:
                events.append(Decided(match))
        matches.append(match)
    tournament = replace(tournament, matches=tuple(matches))
    if tournament.finished:
        events.append(Finished(champion(tournament)))
    return Stepped(tournament, tuple(events))


def _unplayed(match: Match, present: list[int]) -> Verdict:
    if len(present) < len(match.players):
        return Verdict.WITHDRAWAL
    return Verdict.BYE if present else Verdict.EMPTY


def _relink(tournament: Tournament, action: do.Relink) -> Stepped | Refusal:
    old, new = action.old, action.new
    if old != new and {old, new} <= set(tournament.entrants):
        return Refusal.ENTERED_TWICE

    def renamed(ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(new if who == old else who for who in ids)

    matches = tuple(
        replace(m, players=renamed(m.players), winner=new if m.winner == old else m.winner)
        for m in tournament.matches
    )
    entrants, withdrawn = renamed(tournament.entrants), renamed(tournament.withdrawn)
    return Stepped(replace(tournament, entrants=entrants, matches=matches, withdrawn=withdrawn), ())
