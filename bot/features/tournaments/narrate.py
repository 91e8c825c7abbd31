"""A tournament in words."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.durations import DAY, show_duration
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Field, Line, joined, listed, listing, quoted
from bot.store.store import Store
from bot.store.tournaments import Tourney
from rules import tournament
from rules.tournament import MOST_SPOILT, Format, Match, Standing, Tournament, Verdict, events

_MOST_NAMES, _MOST_RESULTS, _MOST_FINAL_ROWS = 12, 4, 8
_SEEN = (Verdict.WIN, Verdict.DRAW, Verdict.ABORTED)  # by a room that watched the duel


def title(tourney: Tourney) -> Line:
    stakes = Line("status.rated" if tourney.rated else "status.friendly")
    stakes = Line("tourney.slow") if tourney.slow else stakes
    kind = Line(f"tourney.{tourney.format}", number=str(tourney.id), stakes=stakes)
    return Line("tourney.named", name=quoted(tourney.name), kind=kind) if tourney.name else kind


def plan(tourney: Tourney) -> list[Field]:
    """Return what was chosen of a tournament's length: its time, its rounds and its final."""
    terms: list[Field] = [
        Line("melee.length", time=show_duration(tourney.seconds)) if tourney.seconds else "",
        Line("tourney.rounds", count=tourney.rounds) if tourney.rounds else "",
        Line("tourney.with_final") if tourney.has_final else "",
    ]
    return list(filter(None, terms))


def link(work: UnitOfWork, tourney: Tourney) -> str:
    site = work.world.site_of(tourney.arena_id)
    return f"{site}/tournaments/{tourney.id}" if site else ""


def when(work: UnitOfWork, starts: float) -> Line:
    wait = starts - work.now
    shape = "%H:%M" if wait < DAY / 2 else "%Y-%m-%d %H:%M"
    at = datetime.fromtimestamp(starts, UTC).strftime(shape)
    return Line("tourney.when", wait=show_duration(wait), time=at)


def some(items: Sequence[Field], most: int = _MOST_NAMES, between: str = ", ") -> list[Field]:
    return joined(first_few(items, most), between)


def first_few(items: Sequence[Field], most: int) -> list[Field]:
    """Return at most so many items, and then a count of the rest."""
    more = Line("tourney.and_more", count=len(items) - most) if len(items) > most else ""
    return [*items[:most], more]


def name(store: Store, decker_id: int) -> Field:
    return listed(store.deckers.get(decker_id).handle)


def names(store: Store, decker_ids: Sequence[int]) -> list[Field]:
    return some([name(store, each) for each in decker_ids])


def stage(draw: Tournament, number: int) -> Line:
    if (kind := draw.stage(number)) != "round":
        return Line("melee.stage" if kind == "melee" else f"tourney.{kind}")
    if draw.format is Format.SWISS:
        return Line("tourney.round_of", number=number, rounds=draw.planned)
    return Line("tourney.round", number=number)


def standings(store: Store, draw: Tournament, most: int, first: int = 0) -> Line:
    rows = tournament.standings(draw)
    if draw.format is Format.KNOCKOUT and not draw.finished:
        still_in = [row.who for row in rows if row.remains]
        return Line("tourney.still_in", names=names(store, still_in))
    return Line(
        "tourney.standings", rows=listing(row_of(store, draw, r) for r in rows[first:][:most])
    )


def row_of(store: Store, draw: Tournament, row: Standing) -> Line:
    who = name(store, row.who)
    if draw.format is Format.KNOCKOUT:
        return Line("tourney.placing", place=row.place, name=who)
    is_swiss = draw.format is Format.SWISS
    gone = row.who in draw.expelled if draw.is_open else row.withdrawn
    said = Line(
        "tourney.gone" if gone else "tourney.swiss_standing" if is_swiss else "tourney.standing",
        place=row.place,
        name=who,
        points=row.points,
        buchholz=row.buchholz,
        wins=row.wins,
        losses=row.losses,
        draws=row.draws,
    )
    final = draw.final
    if final and final.winner and row.who in final.players:  # which outranks their points
        return Line(
            "tourney.won_final" if row.who == final.winner else "tourney.lost_final", row=said
        )
    return said


def crowning(store: Store, tourney: Tourney, draw: Tournament) -> Line:
    if champion := tournament.champion(draw):
        handle = store.deckers.get(champion).handle
        return Line("tourney.champion", name=handle, tourney=title(tourney))
    key = "tourney.no_champion" if draw.was_played else "tourney.nobody_played"
    return Line(key, tourney=title(tourney))


def news(
    work: UnitOfWork, tourney: Tourney, stepped: tournament.Stepped, *, watched: bool
) -> list[Field]:
    """One message for all that one step decided. A room that `watched` a duel knows its result."""
    store, draw = work.store, stepped.state
    decided = [event.match for event in stepped.events if isinstance(event, events.Decided)]
    parts = [_cause(work, tourney, draw, event) for event in stepped.events]
    if watched and decided and decided[0].verdict in _SEEN and not decided[0].unearned:
        del decided[0]
    played = [_result(store, draw, match) for match in decided if match.verdict is not Verdict.BYE]
    parts += [some(played, _MOST_RESULTS, " ")] if played else []
    if byes := [match.players[0] for match in decided if match.verdict is Verdict.BYE]:
        parts.append(Line("tourney.byes", names=names(store, byes)))
    for missed in (event for event in stepped.events if isinstance(event, events.Missed)):
        parts += _missed(store, draw, missed.who)
    if draw.finished:
        parts.append(Line("tourney.cut_short", number=draw.drawn + 1) if draw.cut_short else "")
        parts.append(crowning(store, tourney, draw))
        if draw.was_played:
            parts += [standings(store, draw, _MOST_FINAL_ROWS), link(work, tourney)]
    return joined(parts, " ")


def barred(store: Store, decker_id: int) -> Line:
    return Line("melee.barred", name=store.deckers.get(decker_id).handle, count=MOST_SPOILT)


def _missed(store: Store, draw: Tournament, who: Sequence[int]) -> list[Field]:
    if draw.format is not Format.MELEE:
        return [Line("tourney.missed")]
    aside = [store.deckers.get(each).handle for each in who if not draw.is_barred(each)]
    return [
        Line("melee.set_aside", names=joined(aside, Line("prompt.and"))) if aside else "",
        *(barred(store, each) for each in who if draw.is_barred(each)),
    ]


def _cause(work: UnitOfWork, tourney: Tourney, draw: Tournament, event: events.Event) -> Field:
    """Announce a start, a withdrawal or the bell. Other events are told elsewhere."""
    match event:
        case events.Started(Format.MELEE):
            time = Line("melee.for", time=show_duration(tourney.seconds))
            return Line("melee.started", time=time if work.world.timed else "")
        case events.Started(_, entrants, rounds):
            return Line("tourney.started", seeds=names(work.store, entrants), rounds=rounds)
        case events.Withdrew(who) if who not in draw.expelled:
            return Line("tourney.withdrew", name=work.store.deckers.get(who).handle)
        case events.Rang():
            more = Line("melee.after_bell") if draw.in_play else ""
            return joined([Line("melee.bell"), more], " ")
        case _:
            return ""


def _result(store: Store, draw: Tournament, match: Match) -> Line:
    handles = {who: store.deckers.get(who).handle for who in match.players}
    verdict = match.verdict if match.winner or match.verdict is Verdict.DRAW else "nobody"
    key = f"tourney.verdict.{verdict}"
    if draw.is_void(match):
        key = "melee.unearned" if match.unearned else "melee.unplayed"
    return Line(
        key,
        stage=stage(draw, match.round),
        winner=handles.get(match.winner or 0, ""),
        loser=joined((handles[who] for who in match.losers), Line("prompt.and")),
        both=joined(handles.values(), Line("prompt.and")),
    )
