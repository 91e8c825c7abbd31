"""Every transition of a tournament."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from rules.tournament import actions as do
from rules.tournament import amendments, pairing, swiss
from rules.tournament.events import Decided, Event, Missed, Rang, Started, Stepped, Withdrew
from rules.tournament.ranks import standings
from rules.tournament.refusals import Refusal
from rules.tournament.state import (
    MAX_ENTRANTS,
    MAX_ROUNDS,
    MIN_ENTRANTS,
    Format,
    Match,
    Tournament,
    Verdict,
)


def start(
    format: Format, seeded: Sequence[int], rounds: int | None = None, *, has_final: bool = False
) -> Stepped | Refusal:
    """Make the draw for these entrants, best seed first.

    A Swiss then awaits its first `Pair`, and a melee its first `Meet`.
    """
    entrants = tuple(seeded)
    if len(entrants) < MIN_ENTRANTS:
        return Refusal.TOO_FEW
    if len(entrants) > MAX_ENTRANTS:
        return Refusal.TOO_MANY
    if len(set(entrants)) < len(entrants):
        return Refusal.ENTERED_TWICE
    if format is Format.SWISS:
        planned = rounds or swiss.usual_rounds(len(entrants))
        unpaired = Tournament(format, entrants, (), planned=planned, has_final=has_final)
        return Stepped(unpaired, (Started(format, entrants, planned),))
    if format is Format.MELEE:
        unpaired = Tournament(format, entrants, (), has_final=True)
        return _settle(unpaired, Started(format, entrants, 0))
    pair = pairing.knockout if format is Format.KNOCKOUT else pairing.round_robin
    matches = pair(entrants)
    started = Started(format, entrants, matches[-1].round)
    return _settle(Tournament(format, entrants, matches), started)


def step(tournament: Tournament, action: do.Action) -> Stepped | Refusal:
    """Apply one action, and every bye and walkover that follows from it."""
    if tournament.finished and not isinstance(action, do.Correct):
        return Refusal.FINISHED
    if isinstance(action, do.OnTheWhole):
        return _on_the_whole(tournament, action)
    if isinstance(action, do.OnEntrant):
        return _on_entrant(tournament, action)
    if not 1 <= action.match <= len(tournament.matches):
        return Refusal.NO_SUCH_MATCH
    match = tournament.matches[action.match - 1]
    if isinstance(action, do.Correct):
        return _correct(tournament, match, action)
    if not match.playable:
        return Refusal.ALREADY_DECIDED if match.verdict else Refusal.NO_OPPONENT_YET
    return _on_match(tournament, match, action)


def _on_the_whole(tournament: Tournament, action: do.OnTheWhole) -> Stepped | Refusal:
    match action:
        case do.Pair():
            return _pair(tournament, action)
        case do.Join(who):
            return _join(tournament, who)
        case do.Replace():
            return _replace(tournament, action)
        case do.Plan():
            return _plan(tournament, action)
        case do.Meet() | do.Ring():
            if tournament.format is not Format.MELEE:
                return Refusal.NOT_MELEE
            return Refusal.BELL_RUNG if tournament.rung else _in_melee(tournament, action)
        case _:
            assert_never(action)


def _in_melee(tournament: Tournament, action: do.Meet | do.Ring) -> Stepped | Refusal:
    if isinstance(action, do.Ring):
        away = tuple(who for who in action.away if who in tournament.line)
        return _settle(_set_aside(replace(tournament, rung=True), away), Rang())
    players = action.challenger, action.defender
    if len(set(players) & set(tournament.line)) < 2:
        return Refusal.ALREADY_PLAYING
    match = Match(len(tournament.matches) + 1, 1, players)
    return _settle(replace(tournament, matches=(*tournament.matches, match)))


def _plan(tournament: Tournament, action: do.Plan) -> Stepped | Refusal:
    if tournament.format is not Format.SWISS:
        return Refusal.NOT_SWISS
    if tournament.final:
        return Refusal.FINAL_DRAWN
    if not max(1, tournament.drawn) <= action.rounds <= MAX_ROUNDS:
        return Refusal.BAD_ROUNDS
    return _settle(replace(tournament, planned=action.rounds, has_final=action.has_final))


def _on_entrant(tournament: Tournament, action: do.OnEntrant) -> Stepped | Refusal:
    who = action.who
    expels = isinstance(action, do.Withdraw) and action.expelled
    leaves = expels or (isinstance(action, do.Withdraw) and who in tournament.aside)
    if not (tournament.may_return(who) if leaves else tournament.remains(who)):
        return Refusal.ALREADY_OUT if who in tournament.entrants else Refusal.NOT_ENTERED
    match = pairing.current_match(tournament, who)
    if isinstance(action, do.Withdraw):
        if match and match.called:
            tournament = _with(tournament, replace(match, duel=action.duel))
        tournament = replace(tournament, aside=tuple(e for e in tournament.aside if e != who))
        if expels:
            tournament = replace(tournament, expelled=(*tournament.expelled, who))
        return _settle(_without(tournament, (who,)), Withdrew(who))
    if match is None:
        return Refusal.NO_MATCH_LEFT
    if not match.playable:
        return Refusal.NO_OPPONENT_YET
    return _decide(tournament, replace(match, interrupted=action.interrupts), Verdict.ADVANCED, who)


def _pair(tournament: Tournament, action: do.Pair) -> Stepped | Refusal:
    if not tournament.awaits_pairing:
        return Refusal.NOT_DUE
    if not action.players:
        return _settle(replace(tournament, cut_short=True))
    numbered = enumerate(action.players, len(tournament.matches) + 1)
    fresh = (Match(number, tournament.drawn + 1, players) for number, players in numbered)
    return _settle(replace(tournament, matches=(*tournament.matches, *fresh)))


def _join(tournament: Tournament, who: int) -> Stepped | Refusal:
    if not tournament.is_open:
        return Refusal.NOT_OPEN
    if tournament.remains(who):
        return Refusal.ENTERED_TWICE
    if tournament.final:
        return Refusal.FINAL_DRAWN
    # Someone who has points can still come back for the final.
    if not (tournament.has_final and who in tournament.entrants):
        if tournament.rung:
            return Refusal.BELL_RUNG
        if tournament.planned and tournament.drawn == tournament.planned:
            return Refusal.LAST_ROUND
    entrants = tuple(dict.fromkeys((*tournament.entrants, who)))
    if len(entrants) > MAX_ENTRANTS:
        return Refusal.TOO_MANY
    joined = replace(
        tournament,
        entrants=entrants,
        withdrawn=tuple(each for each in tournament.withdrawn if each != who),
        expelled=tuple(each for each in tournament.expelled if each != who),
        aside=tuple(each for each in tournament.aside if each != who),
    )
    return _settle(joined)


def _replace(tournament: Tournament, action: do.Replace) -> Stepped | Refusal:
    if not tournament.may_return(action.who):
        return Refusal.ALREADY_OUT if action.who in tournament.entrants else Refusal.NOT_ENTERED
    if action.by in tournament.entrants:
        return Refusal.ENTERED_TWICE
    return _settle(amendments.replaced(tournament, action.who, action.by))


def _correct(tournament: Tournament, match: Match, action: do.Correct) -> Stepped | Refusal:
    if match.verdict is None or len(match.players) < 2:
        return Refusal.NOT_DECIDED
    if action.verdict is Verdict.DRAW and _needs_a_winner(tournament, match):
        return Refusal.NO_DRAWS
    if action.verdict is Verdict.WIN and action.winner not in match.players:
        return Refusal.NOT_IN_MATCH
    if (action.verdict, action.winner) == (match.verdict, match.winner) and not match.unearned:
        return Refusal.SAME_RESULT
    # A Swiss or a melee can change a score under later matches, which then stand.
    only_scores = tournament.is_open and action.verdict
    if not only_scores and amendments.obstacle(tournament, match, action.live):
        return Refusal.LATER_BEGUN
    return _settle(amendments.corrected(tournament, match, action))


def _on_match(
    tournament: Tournament, match: Match, action: do.Call | do.Replay | do.Result
) -> Stepped | Refusal:
    match action:
        case do.Call():
            if any(set(other.players) & set(match.players) for other in tournament.in_play):
                return Refusal.ALREADY_PLAYING
            return Stepped(_with(tournament, replace(match, called=True)), ())
        case do.Replay():
            if not match.called:
                return Refusal.NOT_CALLED
            if tournament.format is Format.MELEE and not match.is_final:
                return _decide(tournament, match, Verdict.ABORTED, None)
            return Stepped(_with(tournament, replace(match, called=False)), ())
        case do.Win() | do.Walkover():
            return _win(tournament, match, action)
        case do.Draw():
            first, second = action.totals
            match = replace(match, duel=action.duel)
            if not _needs_a_winner(tournament, match):
                return _decide(tournament, match, Verdict.DRAW, None)
            verdict = Verdict.DRAW_ON_SEED if first == second else Verdict.DRAW_ON_STATS
            return _decide(tournament, match, verdict, match.players[0 if first >= second else 1])
        case do.BothAbsent():
            return _decide(tournament, match, Verdict.BOTH_ABSENT, None, missed=True)
        case _:
            assert_never(action)


def _win(tournament: Tournament, match: Match, action: do.Win | do.Walkover) -> Stepped | Refusal:
    if action.winner not in match.players:
        return Refusal.NOT_IN_MATCH
    is_melee = tournament.format is Format.MELEE
    if isinstance(action, do.Walkover):
        missed = is_melee or not action.conceded
        return _decide(tournament, match, Verdict.WALKOVER, action.winner, missed=missed)
    unearned = is_melee and action.unearned and not match.is_final
    match = replace(match, duel=action.duel, unearned=unearned)
    return _decide(tournament, match, Verdict.WIN, action.winner, missed=is_melee and action.missed)


def _needs_a_winner(tournament: Tournament, match: Match) -> bool:
    return match.is_final or tournament.format is Format.KNOCKOUT


def _set_aside(tournament: Tournament, away: tuple[int, ...]) -> Tournament:
    fresh = tuple(who for who in away if who not in tournament.withdrawn)
    return replace(_without(tournament, away), aside=tournament.aside + fresh)


def _with(tournament: Tournament, match: Match) -> Tournament:
    matches = tuple(match if m.number == match.number else m for m in tournament.matches)
    return replace(tournament, matches=matches)


def _without(tournament: Tournament, gone: tuple[int, ...]) -> Tournament:
    return replace(tournament, withdrawn=tuple(dict.fromkeys(tournament.withdrawn + gone)))


def _decide(
    tournament: Tournament,
    match: Match,
    verdict: Verdict,
    winner: int | None,
    *,
    missed: bool = False,
) -> Stepped:
    match = replace(match, verdict=verdict, winner=winner)
    tournament = _with(tournament, match)
    has_more = match.round < tournament.planned or (tournament.has_final and not match.is_final)
    missed = missed or any(map(tournament.is_barred, match.losers))
    if missed and has_more:  # or each later match would wait for them
        leave = _set_aside if tournament.format is Format.MELEE else _without
        return _settle(leave(tournament, match.losers), Decided(match), Missed(match.losers))
    return _settle(tournament, Decided(match))


def _settle(tournament: Tournament, *causes: Event) -> Stepped:
    """Move winners on, and decide each match that fewer than two players can turn up for."""
    events = list(causes)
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
    tournament = _with_line(_with_final(replace(tournament, matches=tuple(matches))))
    return Stepped(tournament, tuple(events))


def _with_line(tournament: Tournament) -> Tournament:
    """In a melee, whoever has come free goes to the back of the line."""
    if tournament.format is not Format.MELEE:
        return tournament
    playing = {who for match in tournament.matches if not match.verdict for who in match.players}
    everyone = dict.fromkeys((*tournament.line, *tournament.entrants))
    free = (who for who in everyone if tournament.remains(who) and who not in playing)
    return replace(tournament, line=tuple(free))


def _with_final(tournament: Tournament) -> Tournament:
    """Once all else is over, the best two who have a result and are still in meet, if any."""
    is_due = tournament.has_final and tournament.finished and not tournament.final
    if not is_due or not tournament.was_played:
        return tournament
    rows = standings(tournament)
    best = tuple(r.who for r in rows if r.remains and r.wins + r.draws + r.losses)[:2]
    final = Match(len(tournament.matches) + 1, tournament.drawn + 1, best, is_final=True)
    return replace(tournament, matches=(*tournament.matches, final)) if best[1:] else tournament


def _unplayed(match: Match, present: list[int]) -> Verdict:
    if len(present) < len(match.players):
        return Verdict.WITHDRAWAL
    return Verdict.BYE if present else Verdict.EMPTY
