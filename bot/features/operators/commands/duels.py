"""Operators' commands over duels, live and finished."""

from dataclasses import replace

from bot.chat import lookup
from bot.chat.arguments import LENGTH, REASON, SECOND, WHO, one_of, pattern
from bot.chat.grammar import Usage, optional
from bot.chat.request import Request
from bot.chat.rights import announce, check_impartial, enter
from bot.deckers import enrolment
from bot.durations import DAY, show_duration
from bot.features.duels import clock_kinds
from bot.features.duels.challenge import challenges, terms
from bot.features.duels.clock_kinds import turn_clock
from bot.features.duels.commands.status import clock_line
from bot.features.duels.play import flow
from bot.features.duels.play.duel_lookup import (
    DUEL,
    NUMBER,
    duel_number,
    find_live_duel,
    stored_duel,
)
from bot.features.duels.telling import audience
from bot.features.operators.ref import ref
from bot.narration.line import Field, Line, RefusedError, joined, listed, signed
from bot.store.challenges import Challenge, Friendly
from bot.store.live_duels import LiveDuel
from bot.store.people.deckers import Decker
from rules.duel.actions import Abort, Forfeit

_MOST_LISTED = 10
_EXTRA = replace(LENGTH, shown="2m")
_LOSER = replace(DUEL, shown="WHO")
_WHICH = replace(pattern("#NUMBER", r"#\d+", str), is_marked=True)
_FRIENDLY = one_of("friendly", unrated="friendly")
_ONE_DUEL = Usage(DUEL, text=REASON)


def show_list(request: Request) -> None:
    work, arena_id = request.work, request.arena.id
    duels: list[Field] = [
        Line(
            "ref.listed_duel",
            number=str(live.id),
            challenger=listed(live.challenger.handle),
            defender=listed(live.defender.handle),
            turn=live.duel.turns,
            clock=clock_line(work, live),
        )
        for live in request.store.live_duels.in_arena(arena_id, _MOST_LISTED + 1)
    ]
    waiting = request.store.challenges.in_arena(arena_id)[: _MOST_LISTED + 1]
    request.reply(
        Line(
            "ref.list",
            duels=_some(duels),
            challenges=_some([challenges.describe(work, each) for each in waiting]),
            closed=Line("ref.is_closed") if request.store.places.is_closed(arena_id) else "",
        )
    )
    if queued := sum(each.challenge.arena_id == arena_id for each in request.store.queue.all()):
        request.reply(Line("queue.listed", count=queued))


def pause(request: Request) -> None:
    work, live = request.work, _ruled_on(request, request.arg(DUEL))
    if live.paused:
        raise RefusedError("ref.already_paused", number=str(live.id))
    clock_kinds.pause(work, live)
    announce(
        request, Line("ref.paused", duel=_named(live)), request.text, audience.rooms_of(work, live)
    )


def feature(request: Request) -> None:
    live = find_live_duel(request, request.arg(DUEL))
    if live.slow:
        raise RefusedError("ref.slow_feature")
    request.store.live_duels.feature(live)
    deed = Line("ref.featured", duel=_named(live))
    announce(request, deed, request.text, audience.rooms_of(request.work, live))


def resume(request: Request) -> None:
    live = _ruled_on(request, request.arg(DUEL))
    if not live.paused:
        raise RefusedError("ref.not_paused", number=str(live.id))
    seconds = clock_kinds.unpause(request.work, live)
    _restart(
        request, live, enter(request, Line("ref.resumed", duel=_named(live)), request.text), seconds
    )


def extend(request: Request) -> None:
    who, extra, reason = request.arg(DUEL), request.arg(_EXTRA), request.text
    work, live = request.work, _ruled_on(request, who)
    live.extended_by += extra
    if extra > DAY:
        raise RefusedError("ref.too_long")
    deed = Line("ref.extended", duel=_named(live), time=show_duration(extra))
    if live.paused_with is not None:
        live.paused_with += extra
        request.store.live_duels.save(live)
        announce(request, deed, reason, audience.rooms_of(work, live))
    elif clock := turn_clock(work, live):
        _restart(request, live, enter(request, deed, reason), work.world.clocks.left(clock) + extra)
    else:
        raise RefusedError("ref.no_clock", number=str(live.id))


def abort(request: Request) -> None:
    live = _ruled_on(request, request.arg(DUEL))
    deed = Line("ref.aborted", duel=_named(live))
    announce(request, deed, request.text, audience.rooms_of(request.work, live))
    flow.take(request.work, live, Abort())


def forfeit(request: Request) -> None:
    who, reason = request.arg(_LOSER), request.text
    if duel_number(who) is not None:
        raise RefusedError("ref.name_the_loser")
    loser = lookup.as_decker(
        request,
        lookup.find(request, who, lambda each: request.store.live_duels.is_fighting(each.id)),
    )
    live = _ruled_on(request, request.get(_WHICH) or who)
    if loser.id not in (each.decker_id for each in live.people):
        raise RefusedError("ref.not_in_that_duel", name=loser.handle, number=str(live.id))
    deed = Line("ref.forfeited", name=loser.handle, duel=_named(live))
    announce(request, deed, reason, audience.rooms_of(request.work, live))
    flow.take(request.work, live, Forfeit(live.seat_of(loser.id)))


def match(request: Request) -> None:
    names, reason = (request.arg(WHO), request.arg(SECOND)), request.text
    work, arena = request.work, request.arena
    terms.check_open(work, arena)
    found = [lookup.present(request, lookup.find(request, name)) for name in names]
    both = [identity for identity, _ in found]
    if both[0].decker_id == both[1].decker_id:
        raise RefusedError("ref.same_decker")
    asked = request.get(_FRIENDLY)
    friendly = Friendly.ASKED if asked else terms.why_friendly(work, arena, both)
    for identity in both:
        enrolment.admit(work, arena, identity)
        terms.check_free(work, identity)
        if not friendly:
            terms.check_can_bid(work, arena, identity)
    first, second = (challenges.party(identity, room) for identity, room in found)
    announce(request, Line("ref.matched", first=both[0].handle, second=both[1].handle), reason)
    paired = Challenge(arena.id, first, second, friendly, paired=True)
    challenges.issue(work, arena, paired, "challenge.paired")


def void(request: Request) -> None:
    store, now, reason = request.store, request.work.now, request.text
    number = duel_number(request.arg(NUMBER)) or 0
    duel = stored_duel(request, number)
    check_impartial(request, *(seated.decker_id for seated in duel.seats.values()))
    if not duel.counts:
        why = "live" if not duel.end else "again" if duel.voided else "nothing"
        raise RefusedError(f"ref.void_{why}", number=str(number))
    if duel.season_id != store.places.season(duel.arena_id).id:
        raise RefusedError("ref.void_old_season", number=str(number))
    deckers = [store.deckers.get(seated.decker_id or 0) for seated in duel.seats.values()]
    for decker in deckers:
        if store.ledger.linked_since(duel, decker.id):
            raise RefusedError("ref.void_reset", name=decker.handle)

    def rp(decker: Decker) -> int:
        return store.ledger.standing(duel.season_id, decker.id).rp

    before = list(map(rp, deckers))
    store.ledger.void(duel, now)
    changes = (
        Line("duel.pay.total", name=decker.handle, rp=rp(decker), change=signed(rp(decker) - had))
        for decker, had in zip(deckers, before, strict=True)
    )
    announce(request, Line("ref.voided", number=str(number), changes=joined(changes)), reason)
    tourney = store.tournaments.get(duel.tournament_id) if duel.tournament_id else None
    if tourney and tourney.draw and any(each.duel == duel.id for each in tourney.draw.matches):
        request.work.announce([request.room], Line("tourney.result_stands"))


def _ruled_on(request: Request, who: str) -> LiveDuel:
    live = find_live_duel(request, who)
    check_impartial(request, *(participant.decker_id for participant in live.people))
    return live


def _named(live: LiveDuel) -> Line:
    challenger, defender = live.handles.values()
    return Line("ref.duel", number=str(live.id), challenger=challenger, defender=defender)


def _restart(request: Request, live: LiveDuel, announcement: Field, seconds: float | None) -> None:
    if request.room not in audience.rooms_of(request.work, live):
        request.work.announce([request.room], announcement)
    flow.resume(request.work, live, announcement, seconds, ruling=True)


def _some(items: list[Field]) -> Field:
    more = Line("ref.and_more") if len(items) > _MOST_LISTED else ""
    return joined([*items[:_MOST_LISTED], more], " · ") or Line("ref.none")


def _stakes(request: Request) -> Line:
    return Line("challenge.would_be", terms="friendly" if request.get(_FRIENDLY) else "rated")


_MATCH = Usage(WHO, SECOND, optional(_FRIENDLY), text=REASON, effect=_stakes)

COMMANDS = [
    ref("list", show_list, Usage()),
    ref("feature", feature, _ONE_DUEL),
    ref("pause", pause, _ONE_DUEL),
    ref("resume", resume, _ONE_DUEL),
    ref("extend", extend, Usage(DUEL, _EXTRA, text=REASON)),
    ref("abort", abort, _ONE_DUEL),
    ref("forfeit", forfeit, Usage(_LOSER, optional(_WHICH), text=REASON)),
    ref("match", match, _MATCH),
    ref("void", void, Usage(NUMBER, text=REASON)),
]
