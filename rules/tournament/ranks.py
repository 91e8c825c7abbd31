"""The standings and the champion."""

from collections import Counter
from dataclasses import dataclass, replace

from rules.tournament.state import Format, Match, Tournament, Verdict

WIN_POINTS = 2
DRAW_POINTS = 1


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    who: int
    seed: int
    wins: int
    """A walkover is a win. A bye is not, though in a Swiss it has the points of one."""
    draws: int
    losses: int
    points: int
    head_to_head: int
    """Points taken from the entrants who are level with this one."""
    reached: int
    """The latest round that they have a match in."""
    remains: bool
    withdrawn: bool
    byes: int
    buchholz: int
    """The sum of the points of those whom they have met, in matches that are decided."""


def standings(tournament: Tournament) -> tuple[Standing, ...]:
    """Everyone, best first.

    A round robin ranks by points, then head to head, then wins, then seed; those who withdrew come
    last. A knockout ranks those still in first, then by round reached; equals share a place.
    A Swiss is as a round robin, with Buchholz after points, and only the expelled come last.
    A melee ranks by points, then fewer losses, then Buchholz. A final decides the first two places.
    """
    rows = _rows(tournament)
    if tournament.format is not Format.KNOCKOUT:
        rows.sort(key=lambda r: (-r.head_to_head, -r.wins, r.seed))
        if tournament.is_open:
            is_melee, final = tournament.format is Format.MELEE, tournament.final
            rows.sort(key=lambda r: (-r.points, r.losses * is_melee, -r.buchholz))
            if final and final.winner:
                rows.sort(key=lambda r: (r.who != final.winner, r.who not in final.players))
            rows.sort(key=lambda r: r.who in tournament.expelled)
        else:
            rows.sort(key=lambda r: (r.withdrawn, -r.points))
        return tuple(replace(row, place=place) for place, row in enumerate(rows, 1))
    rows.sort(key=_progress, reverse=True)
    progress = [_progress(row) for row in rows]
    return tuple(replace(row, place=progress.index(_progress(row)) + 1) for row in rows)


def champion(tournament: Tournament) -> int | None:
    """None until the end, if nobody played, and if the last of a knockout all stayed away."""
    if not tournament.finished or not tournament.was_played:
        return None
    best = standings(tournament)[0]
    if tournament.is_open:
        return None if best.who in tournament.expelled else best.who
    return best.who if best.remains else None


def _progress(row: Standing) -> tuple[bool, int]:
    return row.remains, row.reached


def points_of(tournament: Tournament) -> Counter[int]:
    """Each entrant's points."""
    points: Counter[int] = Counter()
    for match in _counted(tournament):
        is_bye = match.verdict is Verdict.BYE and tournament.format is Format.SWISS
        for who in match.players:
            points[who] += WIN_POINTS if is_bye else _points(match, who)
    return points


def _counted(tournament: Tournament) -> list[Match]:
    """A final earns no points."""
    return [m for m in tournament.matches if not (m.is_final or tournament.is_void(m))]


def _points(match: Match, who: int) -> int:
    if match.verdict is Verdict.DRAW:
        return DRAW_POINTS
    return WIN_POINTS if match.winner == who and match.verdict is not Verdict.BYE else 0


def _rows(tournament: Tournament) -> list[Standing]:
    matches: dict[int, list[Match]] = {who: [] for who in tournament.entrants}
    for match in _counted(tournament):
        for who in match.players:
            matches[who].append(match)
    points = points_of(tournament)
    byes = Counter(m.winner for m in tournament.matches if m.verdict is Verdict.BYE)
    last = tournament.expelled if tournament.is_open else tournament.withdrawn
    level = {who: (points[who], who in last) for who in matches}
    rows = []
    for seed, (who, own) in enumerate(matches.items(), 1):
        scores = Counter(_points(match, who) for match in own)
        among_level = (m for m in own if all(level[each] == level[who] for each in m.players))
        met = (each for match in own if match.verdict for each in match.players)
        rows.append(
            Standing(
                place=seed,
                who=who,
                seed=seed,
                wins=scores[WIN_POINTS],
                draws=scores[DRAW_POINTS],
                losses=sum(who in match.losers for match in own),
                points=points[who],
                head_to_head=sum(_points(match, who) for match in among_level),
                reached=own[-1].round if own else 0,
                remains=tournament.remains(who),
                withdrawn=who in tournament.withdrawn,
                byes=byes[who],
                buchholz=sum(points[each] for each in met if each != who),
            )
        )
    return rows
