"""What a correction or a replacement does to the matches."""

from collections.abc import Collection
from dataclasses import replace

from rules.tournament.actions import Correct
from rules.tournament.state import Format, Match, Tournament, Verdict

_AUTOMATIC = (None, Verdict.BYE, Verdict.EMPTY, Verdict.WITHDRAWAL)
_NO_SHOW = (Verdict.WALKOVER, Verdict.BOTH_ABSENT)


def later(tournament: Tournament, match: Match) -> list[Match]:
    """The matches whose players depend on this one's result, earliest first."""
    if tournament.is_open:
        return [each for each in tournament.matches if each.round > match.round]
    if tournament.format is Format.ROUNDROBIN:
        return []
    rounds = tournament.rounds
    at = rounds[match.round - 1].index(match)
    return [matches[at >> steps] for steps, matches in enumerate(rounds[match.round :], 1)]


def obstacle(tournament: Tournament, match: Match, live: Collection[int]) -> Match | None:
    """The last of the later matches to have begun. One that is only called has not."""
    begun = (
        each
        for each in reversed(later(tournament, match))
        if each.number in live or each.played or each.verdict not in _AUTOMATIC
    )
    return next(begun, None)


def corrected(tournament: Tournament, match: Match, action: Correct) -> Tournament:
    """With the new result, and with the later matches undone unless one of them has begun."""
    fresh = Match(match.number, match.round, match.players, is_final=match.is_final)
    if action.verdict:
        fresh = replace(match, verdict=action.verdict, winner=action.winner)
        fresh = replace(fresh, duel=None, corrected=True, unearned=False)
    undone = [] if obstacle(tournament, match, action.live) else later(tournament, match)
    changed = {each.number: Match(each.number, each.round) for each in undone}
    matches = [(changed | {match.number: fresh}).get(m.number, m) for m in tournament.matches]
    withdrawn = tournament.withdrawn
    if tournament.is_open:
        del matches[len(matches) - len(undone) :]
        if match.verdict in _NO_SHOW and tournament.format is Format.SWISS:
            # That is what took them out of the pairings.
            back = set(match.losers) - set(tournament.expelled)
            withdrawn = tuple(who for who in withdrawn if who not in back)
    return replace(tournament, matches=tuple(matches), withdrawn=withdrawn, cut_short=False)


def replaced(tournament: Tournament, old: int, new: int) -> Tournament:
    """`new` has the place of `old`, with its seed and its results."""

    def swap(ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(new if who == old else who for who in ids)

    def handed_over(match: Match) -> Match:
        if match.verdict is None:
            return replace(match, players=swap(match.players), called=False)
        return replace(
            match,
            players=swap(match.players),
            winner=new if match.winner == old else match.winner,
            played_by=match.played_by or match.players,
        )

    return replace(
        tournament,
        entrants=swap(tournament.entrants),
        matches=tuple(handed_over(m) if old in m.players else m for m in tournament.matches),
        withdrawn=tuple(who for who in tournament.withdrawn if who != old),
        expelled=tuple(who for who in tournament.expelled if who != old),
        aside=tuple(who for who in tournament.aside if who != old),
        line=swap(tournament.line),
    )
