"""`!ref tourney`: opening one, starting it, holding it and calling it off."""

import re
from dataclasses import replace

from bot.chat.arguments import LENGTH, REASON, WHO, after, either, one_of, pattern
from bot.chat.grammar import FreeText, Usage, optional
from bot.chat.request import Request
from bot.chat.rights import announce, enter
from bot.durations import show_duration
from bot.features.duels.challenge import challenges
from bot.features.operators import limits
from bot.features.operators.ref import check_outside, family, ref
from bot.features.tournaments import (
    bell,
    calls,
    commands,
    estimate,
    narrate,
    pause,
    runner,
    schedule,
)
from bot.features.tournaments.start_time import WHEN
from bot.narration.line import Field, Line, RefusedError, joined
from bot.store.tournaments import Tourney
from rules.tournament import MAX_ROUNDS, Format, actions

LONGEST_NAME = 40

_FORMAT = one_of(*Format)
_ROUNDS = pattern("ROUNDS", r"\d+(?: ?rounds?)?", lambda text: int(text.lower().rstrip(" rounds")))
_TERMS = one_of("rated", "slow", friendly="friendly", unrated="friendly", ranked="rated")
_FINAL = after("with a|with|and a", pattern("final", "finals?", str), or_alone=True)
_LENGTH = replace(LENGTH, shown="20m")
_SWITCH = one_of("on", "off", yes="on", no="off")
_START = either(WHEN, one_of("manually"))


def _asked_for(request: Request) -> Tourney:
    kind, rounds, terms = Format(request.arg(_FORMAT)), request.get(_ROUNDS), request.get(_TERMS)
    seconds, has_final = request.get(_LENGTH), bool(request.get(_FINAL))
    if kind is Format.MELEE:
        seconds = bell.USUAL_SECONDS if seconds is None else seconds
        if rounds is not None or terms == "slow" or not 60 <= seconds <= bell.LONGEST_SECONDS:
            raise RefusedError("melee.bad_length")
    elif seconds is not None:
        raise RefusedError("melee.only_length", time=show_duration(seconds))
    elif rounds is not None and not (kind is Format.SWISS and 1 <= rounds <= MAX_ROUNDS):
        raise RefusedError("tourney.bad_rounds", most=MAX_ROUNDS)
    elif has_final and kind is Format.ROUNDROBIN:
        raise RefusedError("tourney.refusal.not_swiss")
    if request.store.tournaments.live(request.arena.id):
        raise RefusedError("tourney.one_at_a_time")
    name = request.text.rstrip(".") if len(request.text) <= LONGEST_NAME else ""
    arena_id, now = request.arena.id, request.work.now
    tourney = Tourney(arena_id, kind, terms == "rated", now, name=name, slow=terms == "slow")
    tourney.rounds, tourney.seconds = rounds, seconds or 0
    tourney.has_final = has_final and kind is Format.SWISS
    return tourney


def _would_open(request: Request) -> Line:
    tourney, starts = _asked_for(request), request.get(WHEN)
    terms: list[Field] = ["slow" if tourney.slow else "rated" if tourney.rated else "friendly"]
    terms += narrate.plan(tourney)
    if starts:
        terms.append(Line("tourney.to_start", when=narrate.when(request.work, starts)))
    return Line("tourney.would_open", format=tourney.format.value, terms=joined(terms))


def open_tourney(request: Request) -> None:
    work, tourney = request.work, _asked_for(request)
    request.store.tournaments.add(tourney)
    terms: list[Field] = [narrate.title(tourney)]
    terms += narrate.plan(tourney)
    if starts := request.get(WHEN):
        terms.append(Line("tourney.to_start", when=_schedule(request, tourney, starts)))
    deed = Line("ref.tourney_opened", tourney=joined(terms))
    said = [enter(request, deed, "" if tourney.name else request.text), Line("tourney.invitation")]
    work.announce(request.arena.rooms, joined([said, narrate.link(work, tourney)], " "))
    work.speech.offer(tourney.offer)
    for room in request.arena.rooms:
        if advice := limits.sign_up_advice(room):
            work.announce([room], advice)
    request.reply(estimate.length(work, request.arena, tourney))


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
        schedule.start(work, tourney)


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


def end(request: Request) -> None:
    tourney = _ruled_on(request, "ended")
    draw = runner.drawn(tourney)
    if not draw.is_open:
        raise RefusedError("tourney.cannot_end")
    if draw.format is Format.MELEE:
        bell.ring(request.work, tourney)
    else:
        runner.apply(request.work, tourney, actions.Plan(max(1, draw.drawn), draw.has_final))


def extend(request: Request) -> None:
    work, tourney, seconds = request.work, commands.live_tourney(request), request.arg(_LENGTH)
    check_outside(request, tourney)
    bell.extend(work, tourney, seconds)
    time, left = show_duration(seconds), show_duration(tourney.seconds)
    deed = Line("ref.tourney_extended", tourney=narrate.title(tourney), time=time, left=left)
    announce(request, deed, request.text, runner.rooms_of(work, tourney))


def set_rounds(request: Request) -> None:
    tourney = commands.live_tourney(request)
    tourney.rounds = request.arg(_ROUNDS)
    _plan(request, tourney)


def set_final(request: Request) -> None:
    tourney = commands.live_tourney(request)
    tourney.has_final = request.get(_SWITCH) != "off"
    tourney.rounds = tourney.draw.planned if tourney.draw else tourney.rounds
    _plan(request, tourney)


def _plan(request: Request, tourney: Tourney) -> None:
    work, rounds = request.work, tourney.rounds
    if tourney.format is not Format.SWISS:
        raise RefusedError("tourney.refusal.not_swiss")
    if rounds is not None and not 1 <= rounds <= MAX_ROUNDS:
        raise RefusedError("tourney.refusal.bad_rounds")
    check_outside(request, tourney)
    plan = joined([*narrate.plan(tourney), "" if tourney.has_final else Line("tourney.no_final")])
    deed = Line("ref.tourney_planned", tourney=narrate.title(tourney), plan=plan)
    announce(request, deed, request.text, runner.rooms_of(work, tourney))
    if tourney.draw and rounds:
        runner.apply(work, tourney, actions.Plan(rounds, tourney.has_final))
    else:
        request.store.tournaments.save(tourney)


def cancel(request: Request) -> None:
    work, tourney = request.work, _ruled_on(request, "cancelled")
    tourney.cancelled = True
    pause.release_duels(work, tourney)
    request.store.tournaments.save(tourney, ended=work.now)
    for called in calls.waiting(work, tourney).values():
        challenges.drop(work, called)
    calls.call_matches(work)


def _ruled_on(request: Request, act: str) -> Tourney:
    """Return the tournament, and announce the act. A later refusal takes that back."""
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


# As in "The Neon Cup", unless the word before it may be its own, as in "Slow Burn Cup".
_PLAINLY_A_NAME = re.compile(r"(?<!Slow )(?<!Rated )(?:[A-Z][^\s\d]* )*(?:Cup|Open|League)$")
_OPEN = Usage(
    _FORMAT,
    optional(_LENGTH),
    optional(_ROUNDS),
    optional(_FINAL),
    optional(_TERMS),
    optional(WHEN),
    text=FreeText("NAME", plainly=_PLAINLY_A_NAME),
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
    ref("tourney end", end, _WHOLE_EVENT),
    ref("tourney extend", extend, Usage(_LENGTH, text=REASON)),
    ref("tourney rounds", set_rounds, Usage(_ROUNDS, text=REASON)),
    ref("tourney final", set_final, Usage(optional(_SWITCH), text=REASON)),
    ref("tourney cancel", cancel, _WHOLE_EVENT),
]
