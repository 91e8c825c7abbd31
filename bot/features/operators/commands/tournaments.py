"""`!ref tourney`: opening one, starting it, holding it and calling it off."""

from bot.chat.arguments import (
    REASON,
    WHO,
    either,
    one_of,
    pattern,
)
from bot.chat.grammar import FreeText, Usage, optional
from bot.chat.request import Request
from bot.chat.rights import announce, enter
from bot.features.duels.challenge import challenges
from bot.features.operators import limits
from bot.features.operators.ref import check_outside, family, ref
from bot.features.tournaments import calls, commands, narrate, pause, runner, schedule
from bot.features.tournaments.start_time import WHEN
from bot.narration.line import Field, Line, RefusedError, joined
from bot.store.tournaments import Tourney
from rules.tournament import MAX_ROUNDS, Format

LONGEST_NAME = 40

_FORMAT = one_of(*Format)
_ROUNDS = pattern("ROUNDS", r"\d+(?: ?rounds?)?", lambda text: int(text.lower().rstrip(" rounds")))
_TERMS = one_of("rated", "slow", friendly="friendly", unrated="friendly", ranked="rated")
_START = either(WHEN, one_of("manually"))


def _asked_for(request: Request) -> Tourney:
    kind, rounds, terms = Format(request.arg(_FORMAT)), request.get(_ROUNDS), request.get(_TERMS)
    if rounds is not None and not (kind is Format.SWISS and 1 <= rounds <= MAX_ROUNDS):
        raise RefusedError("tourney.bad_rounds", most=MAX_ROUNDS)
    if request.store.tournaments.live(request.arena.id):
        raise RefusedError("tourney.one_at_a_time")
    name = request.text.rstrip(".") if len(request.text) <= LONGEST_NAME else ""
    arena_id, now = request.arena.id, request.work.now
    return Tourney(
        arena_id, kind, terms == "rated", now, name=name, slow=terms == "slow", rounds=rounds
    )


def _would_open(request: Request) -> Line:
    tourney, starts = _asked_for(request), request.get(WHEN)
    terms: list[Field] = ["slow" if tourney.slow else "rated" if tourney.rated else "friendly"]
    if tourney.rounds:
        terms.append(Line("tourney.rounds", count=tourney.rounds))
    if starts:
        terms.append(Line("tourney.to_start", when=narrate.when(request.work, starts)))
    return Line("tourney.would_open", format=tourney.format.value, terms=joined(terms))


def open_tourney(request: Request) -> None:
    work, tourney = request.work, _asked_for(request)
    request.store.tournaments.add(tourney)
    terms: list[Field] = [narrate.title(tourney)]
    if tourney.rounds:
        terms.append(Line("tourney.rounds", count=tourney.rounds))
    if starts := request.get(WHEN):
        terms.append(Line("tourney.to_start", when=_schedule(request, tourney, starts)))
    deed = Line("ref.tourney_opened", tourney=joined(terms))
    said = [enter(request, deed, "" if tourney.name else request.text), Line("tourney.invitation")]
    work.announce(request.arena.rooms, joined([said, narrate.link(work, tourney)], " "))
    work.speech.offer(tourney.offer)
    for room in request.arena.rooms:
        if advice := limits.sign_up_advice(room):
            work.announce([room], advice)


def rename(request: Request) -> None:
    tourney, name = commands.latest_tourney(request), request.text.rstrip(".")
    if not 0 < len(name) <= LONGEST_NAME:
        request.misused()
    tourney.name = name
    request.store.tournaments.rewrite(tourney)
    deed = Line("ref.tourney_named", tourney=narrate.title(tourney))
    announce(request, deed, "", runner.rooms_of(request.work, tourney))


def start(request: Request) -> None:
    work, tourney = request.work, commands.signing_up(request)
    title, reason, starts = narrate.title(tourney), request.text, request.get(_START)
    if isinstance(starts, str):
        schedule.set_start(work, tourney, None)
        announce(
            request, Line("ref.tourney_unscheduled", tourney=title), reason, request.arena.rooms
        )
    elif starts:
        when = _schedule(request, tourney, starts)
        deed = Line("ref.tourney_scheduled", tourney=title, when=when)
        announce(request, deed, reason, request.arena.rooms)
    elif tourney.paused:
        raise RefusedError("tourney.already_paused")
    else:
        deed = Line("ref.tourney_started", tourney=title)
        announce(request, deed, reason, runner.rooms_of(work, tourney))
        runner.start(work, tourney)


def _would_start(request: Request) -> Line:
    starts = request.get(_START)
    if isinstance(starts, float):
        return Line("tourney.would_start", when=narrate.when(request.work, starts))
    return Line("tourney.would_wait" if starts else "tourney.would_start_now")


def hold(request: Request) -> None:
    tourney = _ruled_on(request, "paused")
    if tourney.paused:
        raise RefusedError("tourney.already_paused")
    pause.pause(request.work, tourney)


def resume(request: Request) -> None:
    tourney = _ruled_on(request, "resumed")
    if not tourney.paused:
        raise RefusedError("tourney.not_paused")
    pause.resume(request.work, tourney)


def cancel(request: Request) -> None:
    work, tourney = request.work, _ruled_on(request, "cancelled")
    tourney.cancelled = True
    pause.release_duels(work, tourney)
    request.store.tournaments.save(tourney, ended=work.now)
    for called in calls.waiting(work, tourney).values():
        challenges.drop(work, called)
    calls.call_matches(work)


def _ruled_on(request: Request, act: str) -> Tourney:
    """Announces the act, which a refusal afterwards takes back."""
    tourney, reason = commands.live_tourney(request), request.text
    check_outside(request, tourney)
    deed = Line(f"ref.tourney_{act}", tourney=narrate.title(tourney))
    announce(request, deed, reason, runner.rooms_of(request.work, tourney))
    return tourney


def _schedule(request: Request, tourney: Tourney, starts: float) -> Line:
    if not request.work.world.timed:
        raise RefusedError("tourney.no_clocks")
    schedule.set_start(request.work, tourney, starts)
    return narrate.when(request.work, starts)


_OPEN = Usage(
    _FORMAT,
    optional(_ROUNDS),
    optional(_TERMS),
    optional(WHEN),
    text=FreeText("NAME"),
    effect=_would_open,
)
_WHOLE_EVENT = Usage(
    text=FreeText("REASON", not_like=(WHO, WHEN)), effect=lambda _: Line("tourney.whole_event")
)

COMMANDS = [
    family("tourney"),
    ref("tourney open", open_tourney, _OPEN),
    ref("tourney name", rename, Usage(text=FreeText("NAME", is_needed=True))),
    ref("tourney start", start, Usage(optional(_START), text=REASON, effect=_would_start)),
    ref("tourney pause", hold, _WHOLE_EVENT),
    ref("tourney resume", resume, _WHOLE_EVENT),
    ref("tourney cancel", cancel, _WHOLE_EVENT),
]
