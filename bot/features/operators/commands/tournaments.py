"""`!ref tourney`: opening one, starting it, holding it and calling it off."""

import re

from bot.chat.request import Request
from bot.chat.rights import announce, enter, take_args
from bot.features.duels.challenge import challenges
from bot.features.operators.ref import check_outside, is_only_names, ref, show_commands
from bot.features.tournaments import calls, commands, narrate, parse, pause, runner, schedule
from bot.narration.line import Field, Line, RefusedError, joined
from bot.store.tournaments import Tourney


def open_tourney(request: Request) -> None:
    work = request.work
    asked = parse.opening(" ".join(request.args), work.now)
    if asked is None:
        request.misused()
    if request.store.tournaments.live(request.arena.id):
        raise RefusedError("tourney.one_at_a_time")
    is_name = len(asked.words) <= parse.LONGEST_NAME
    tourney = Tourney(
        request.arena.id,
        asked.format,
        asked.rated,
        work.now,
        name=asked.words if is_name else "",
        slow=asked.slow,
        rounds=asked.rounds,
    )
    request.store.tournaments.add(tourney)
    terms: list[Field] = [narrate.title(tourney)]
    if asked.rounds:
        terms.append(Line("tourney.rounds", count=asked.rounds))
    if asked.starts:
        terms.append(Line("tourney.to_start", when=_schedule(request, tourney, asked.starts)))
    deed = Line("ref.tourney_opened", tourney=joined(terms))
    said = [enter(request, deed, "" if is_name else asked.words), Line("tourney.invitation")]
    work.announce(request.arena.rooms, joined([said, narrate.link(work, tourney)], " "))


def rename(request: Request) -> None:
    tourney, name = commands.latest_tourney(request), parse.unquoted(" ".join(request.args))
    if not 0 < len(name) <= parse.LONGEST_NAME:
        request.misused()
    tourney.name = name
    request.store.tournaments.rewrite(tourney)
    deed = Line("ref.tourney_named", tourney=narrate.title(tourney))
    announce(request, deed, "", runner.rooms_of(request.work, tourney))


def start(request: Request) -> None:
    work, tourney = request.work, commands.signing_up(request)
    title, reason = narrate.title(tourney), take_args(request, 0)[1]
    if reason.lower().partition(" ")[0] in ("manually", "manual"):
        schedule.set_start(work, tourney, None)
        deed = Line("ref.tourney_unscheduled", tourney=title)
        announce(request, deed, reason.partition(" ")[2], request.arena.rooms)
    elif parse.names_a_time(reason):
        starts, reason = parse.start_time(reason, work.now)
        if parse.hints_at_a_time(reason):
            raise RefusedError("tourney.bad_time")
        when = _schedule(request, tourney, starts)
        deed = Line("ref.tourney_scheduled", tourney=title, when=when)
        announce(request, deed, reason, request.arena.rooms)
    elif parse.hints_at_a_time(reason):
        raise RefusedError("tourney.bad_time")
    elif tourney.paused:
        raise RefusedError("tourney.already_paused")
    else:
        deed = Line("ref.tourney_started", tourney=title)
        announce(request, deed, reason, runner.rooms_of(work, tourney))
        runner.start(work, tourney)


def hold(request: Request) -> None:
    tourney = _ruled_on(request, "paused")
    if tourney.paused:
        raise RefusedError("tourney.already_paused")
    pause.pause(request.work, tourney)


def resume(request: Request) -> None:
    tourney = _ruled_on(request, "resumed")
    if not tourney.paused:
        raise RefusedError("tourney.not_paused")
    if re.match(r"(?i)(in|at) ", request.words) and parse.hints_at_a_time(request.words):
        request.misused()  # or clocks would run on people who expect a longer break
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
    tourney, reason = commands.live_tourney(request), take_args(request, 0)[1]
    check_outside(request, tourney)
    if is_only_names(request, reason):
        raise RefusedError("tourney.whole_event")
    deed = Line(f"ref.tourney_{act}", tourney=narrate.title(tourney))
    announce(request, deed, reason, runner.rooms_of(request.work, tourney))
    return tourney


def _schedule(request: Request, tourney: Tourney, starts: float) -> Line:
    if not request.work.world.timed:
        raise RefusedError("tourney.no_clocks")
    schedule.set_start(request.work, tourney, starts)
    return narrate.when(request.work, starts)


COMMANDS = [
    ref("tourney", show_commands),
    ref("tourney open", open_tourney),
    ref("tourney name", rename),
    ref("tourney start", start),
    ref("tourney pause", hold),
    ref("tourney resume", resume),
    ref("tourney cancel", cancel),
]
