"""`!tourney`, `!bracket` and `!standings`: how it stands, and for the asker above all."""

from math import ceil

from bot.chat.arguments import PAGE, after, pattern
from bot.chat.grammar import Usage, optional
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers.enrolment import spoken_name
from bot.durations import show_duration
from bot.engine.capacity import has_many_lines
from bot.engine.unit_of_work import UnitOfWork
from bot.features.tournaments import calls, narrate, waits
from bot.features.tournaments.commands import latest_tourney
from bot.narration.line import Field, Line, RefusedError, joined, listed, listing
from bot.store.people.deckers import Identity
from bot.store.store import Store
from bot.store.tournaments import Tourney
from rules import tournament
from rules.tournament import Format, Match, Tournament, Verdict

_MOST_MATCHES, _MOST_ROWS = 8, 10
_ROUND = after("round", pattern("ROUND", r"\d+", int), or_alone=True)


def show(request: Request) -> None:
    work, tourney = request.work, latest_tourney(request)
    who, draw = _asker(request), tourney.draw
    parts: list[Field]
    if draw is None:
        parts = _sign_up(work, tourney, who)
    elif draw.finished:
        parts = [narrate.crowning(work.store, tourney, draw), _place(draw, who)]
    else:
        playing = [_listed(work.store, match) for match in draw.in_play]
        matches = listing(narrate.first_few(playing, 4)) or Line("ref.none")
        parts = [
            _place(draw, who),
            _prospect(work, tourney, draw, who),
            _time_left(work, tourney, draw),
            Line("tourney.under_way", tourney=narrate.title(tourney), matches=matches),
            waits.waiting_for(work, tourney, draw),
        ]
    _answer(request, tourney, parts)


def situation(request: Request) -> Field:
    """For someone who asks a question: the tournament that is on, and their part in it."""
    work, tourney = request.work, request.store.tournaments.live(request.arena.id)
    if tourney is None:
        return ""
    who, draw = _asker(request), tourney.draw
    if not tourney.slow and calls.duel_of(work, tourney, who):  # that is all that matters now
        return ""
    paused = Line("tourney.is_paused") if tourney.paused else ""
    if draw is None:
        return joined([paused, *_sign_up(work, tourney, who)], " ")
    if draw.format is Format.MELEE:
        own = [_place(draw, who), _prospect(work, tourney, draw, who)]
        return joined([paused, Line("melee.is_on"), _time_left(work, tourney, draw), *own], " ")
    left = sum(match.verdict is None for match in draw.matches)
    on = (
        ""
        if draw.remains(who)
        else Line("tourney.is_on", tourney=narrate.title(tourney), count=left)
    )
    return joined([paused, on, _place(draw, who), _prospect(work, tourney, draw, who)], " ")


def show_standings(request: Request) -> None:
    """One page of the table, and the asker's own row if it is on another."""
    store, tourney, who = request.store, latest_tourney(request), _asker(request)
    draw = tourney.draw
    if draw is None:
        _answer(request, tourney, _sign_up(request.work, tourney, who))
        return
    if draw.format is Format.KNOCKOUT and not draw.finished:  # it has no table yet
        _answer(request, tourney, [narrate.standings(store, draw, _MOST_ROWS), _place(draw, who)])
        return
    rows, page = tournament.standings(draw), request.get(PAGE) or 1
    pages, first = ceil(len(rows) / _MOST_ROWS), (page - 1) * _MOST_ROWS
    if page > pages:
        raise RefusedError("tourney.no_page", most=pages)
    own = next((row for row in rows if row.who == who), None)
    parts: list[Field] = [narrate.standings(store, draw, _MOST_ROWS, first)]
    if own and own not in rows[first:][:_MOST_ROWS]:
        parts.append(Line("tourney.own_row", row=narrate.row_of(store, draw, own)))
    if page < pages:
        parts.append(Line("tourney.next_page", page=page + 1))
    _answer(request, tourney, parts)


def show_bracket(request: Request) -> None:
    """One round: the one that is asked for, or else the earliest that is not over."""
    tourney = latest_tourney(request)
    draw = tourney.draw
    if draw is None:
        _answer(request, tourney, _sign_up(request.work, tourney, _asker(request)))
        return
    if not draw.matches:
        raise RefusedError(_unpaired(tourney).key)
    number = next((match.round for match in draw.matches if not match.verdict), draw.drawn)
    if (asked := request.get(_ROUND)) is not None:
        if not 1 <= asked <= draw.drawn:
            raise RefusedError("tourney.no_round", most=draw.drawn)
        number = asked
    matches = [match for match in draw.rounds[number - 1] if match.players]
    if draw.format is Format.MELEE:
        matches = [match for match in reversed(matches) if not draw.is_void(match)]
    matches.sort(key=lambda match: _asker(request) not in match.players)
    rows = [_listed(request.store, each) for each in matches]
    shown = listing(narrate.first_few(rows, _MOST_MATCHES))
    stage = narrate.stage(draw, number)
    said = Line("tourney.bracket", stage=stage, matches=shown or Line("ref.none"))
    _answer(request, tourney, [said])


def _asker(request: Request) -> int:
    return request.identity.decker_id if request.identity else 0


def next_step(work: UnitOfWork, identity: Identity) -> Line | None:
    """Say where an entrant stands who is still in, or only set aside."""
    for arena_id in work.world.arenas:
        tourney = work.store.tournaments.live(arena_id)
        if tourney and tourney.draw and tourney.draw.remains(identity.decker_id):
            return _next_match(work, tourney, tourney.draw, identity.decker_id)
        if tourney and tourney.draw and identity.decker_id in tourney.draw.aside:
            return Line("melee.you_aside")
    return None


def _answer(request: Request, tourney: Tourney, parts: list[Field]) -> None:
    paused = Line("tourney.is_paused") if tourney.paused and not tourney.is_over else ""
    said: Field = joined([paused, *parts, narrate.link(request.work, tourney)], " ")
    # A crowd must know who "you" is. Where messages have many lines, every answer says.
    if not (request.private or has_many_lines(request.network)) and tourney.entrant(
        _asker(request)
    ):
        said = Line(
            "command.to",
            name=spoken_name(request.store, request.identity, request.person),
            line=said,
        )
    request.reply(said)


def _sign_up(work: UnitOfWork, tourney: Tourney, who: int) -> list[Field]:
    entrants = narrate.names(work.store, [party.decker_id for party in tourney.entrants])
    title, starts = narrate.title(tourney), tourney.starts
    if not starts:
        start = Line("tourney.starts_by_hand")
    elif tourney.paused and starts <= work.now:
        start = Line("tourney.starts_on_resume")
    else:
        start = Line("tourney.starts", when=narrate.when(work, starts))
    key = "tourney.signed_up" if tourney.holds(who) else "tourney.signing_up"
    return [
        Line("tourney.you.entered") if tourney.holds(who) else "",
        Line(key, tourney=title, names=entrants or Line("ref.none")),
        start,
    ]


def _time_left(work: UnitOfWork, tourney: Tourney, draw: Tournament) -> Field:
    if draw.format is not Format.MELEE or not (draw.rung or work.world.timed):
        return ""
    time = show_duration(tourney.seconds_left(work.now))
    return Line("melee.rung") if draw.rung else Line("melee.time_left", time=time)


def _place(draw: Tournament, who: int) -> Field:
    row = next((row for row in tournament.standings(draw) if row.who == who), None)
    if row is None:
        return ""
    if draw.format is not Format.KNOCKOUT:
        if not any(match.verdict for match in draw.matches):
            return ""
        count = len(draw.entrants)
        return Line("tourney.you.place", place=row.place, count=count, points=row.points)
    if row.remains:
        return "" if draw.finished else Line("tourney.you.still_in", seed=row.seed)
    return Line("tourney.you.out", stage=narrate.stage(draw, row.reached))


def _prospect(work: UnitOfWork, tourney: Tourney, draw: Tournament, who: int) -> Field:
    if draw.remains(who):
        return _next_match(work, tourney, draw, who)
    if draw.format is Format.MELEE and not draw.rung and who not in draw.expelled:
        if draw.is_barred(who):
            return narrate.barred(work.store, who)
        return Line("melee.you_aside" if who in draw.aside else "melee.you_may_join")
    may_join = draw.drawn < draw.planned and who not in draw.expelled
    return Line("tourney.you.may_join") if may_join else ""


def _next_match(work: UnitOfWork, tourney: Tourney, draw: Tournament, who: int) -> Line:
    """Whom they meet next, and what that waits for."""
    match = tournament.current_match(draw, who)
    if match is None:
        left = sum(each.verdict is None for each in draw.matches)
        if draw.format is Format.MELEE and not draw.rung:
            return Line("melee.you_wait")
        if draw.has_final and not draw.final and draw.drawn >= draw.planned:
            return Line("tourney.you.before_final", count=left)
        if draw.drawn >= draw.planned:
            return Line("tourney.you.done", count=left)
        if not left:
            return _unpaired(tourney)
        return Line("tourney.you.next_round", number=draw.drawn + 1, count=left)
    stage = narrate.stage(draw, match.round)
    if not match.playable:
        at = 2 * draw.rounds[match.round - 1].index(match)
        feeder = next(m for m in draw.rounds[match.round - 2][at : at + 2] if not m.verdict)
        if not feeder.playable:
            return Line("tourney.you.opponent_unknown", stage=stage)
        return Line("tourney.you.meet_winner", stage=stage, match=_listed(work.store, feeder))
    other = next(each for each in match.players if each != who)
    name, wait = narrate.name(work.store, other), _wait(work, tourney, draw, who, other)
    return Line("tourney.you.meet", stage=stage, name=name, wait=wait)


def _unpaired(tourney: Tourney) -> Line:
    return Line("tourney.paired_on_resume" if tourney.paused else "tourney.being_paired")


def _wait(work: UnitOfWork, tourney: Tourney, draw: Tournament, who: int, other: int) -> Line:
    both = frozenset((who, other))
    if live := calls.fought(work, tourney).get(both):
        return Line("tourney.wait.live", number=str(live.id))
    if called := calls.waiting(work, tourney).get(both):
        own = called.party(who)
        return Line("tourney.wait.their_accept" if own and own.ready else "tourney.wait.accept")
    if tourney.paused:
        return Line("tourney.wait.resume")
    if calls.is_busy(work, tourney, who):
        return Line("tourney.wait.own_duel")
    if calls.is_busy(work, tourney, other) or any(other in m.players for m in draw.in_play):
        return Line("tourney.wait.their_duel")
    return Line("tourney.wait.place")


def _listed(store: Store, match: Match) -> Field:
    seated = zip(match.players, match.played_by or match.players, strict=True)
    names = {who: listed(store.deckers.get(really).handle) for who, really in seated}
    first, *second = names.values()
    if not second:
        return Line(f"tourney.listed.{'bye' if match.winner else 'alone'}", name=first)
    if match.winner:
        how = "won" if match.played else "unplayed"
        return Line(
            f"tourney.listed.{how}", winner=names[match.winner], loser=names[match.losers[0]]
        )
    how = "open" if not match.verdict else "draw" if match.verdict is Verdict.DRAW else "nobody"
    return Line(f"tourney.listed.{how}", first=first, second=second[0])


COMMANDS = [
    Command(
        "tourney", show, aliases=("tournament", "tourney status"), usage=Usage(), for_newcomers=True
    ),
    Command(
        "bracket",
        show_bracket,
        aliases=("pairings", "tourney bracket"),
        usage=Usage(optional(_ROUND)),
    ),
    Command(
        "standings", show_standings, aliases=("tourney standings",), usage=Usage(optional(PAGE))
    ),
]
