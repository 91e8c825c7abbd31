"""`!ref tourney`."""

import re

from bot.commands.request import Request
from bot.deckers import enrolling, finding
from bot.duels import challenges, terms
from bot.narration.line import Line, RefusedError
from bot.operators.arena import show_commands
from bot.operators.office import announce, check_outside, enter, ref, take_args
from bot.store.deckers import Decker
from bot.store.tournaments import Tourney
from bot.tournaments import entering, running, telling
from rules import tournament
from rules.tournament import Format, actions

_OPENING = re.compile(
    r"(knock[ -]?out|round[ -]?robin)\b ?(?:(rated|friendly)\b ?)?(.*)", re.I | re.A
)


def open_tourney(request: Request) -> None:
    asked = _OPENING.fullmatch(" ".join(request.args))
    if asked is None:
        request.misused()
    kind, stakes, reason = asked.groups("")
    if request.store.tournaments.live(request.arena.id):
        raise RefusedError("tourney.one_at_a_time")
    tourney = Tourney(
        request.arena.id,
        Format(re.sub("[ -]", "", kind.lower())),
        stakes.lower() == "rated",
        request.moment.now,
    )
    request.store.tournaments.add(tourney)
    deed = Line("ref.tourney_opened", tourney=telling.title(tourney))
    said = enter(request, deed, reason[:200])
    request.moment.announce(request.arena.rooms, [said, Line("tourney.invitation")])


def start(request: Request) -> None:
    moment, tourney = request.moment, entering.signing_up(request)
    # A stable sort, so equal RP is settled by who signed up first.
    ids = [party.decker_id for party in tourney.entrants]
    seeded = sorted(ids, key=lambda decker_id: -terms.rp_of(moment, request.arena, decker_id))
    started = tournament.start(tourney.format, seeded)
    if not isinstance(started, tournament.Stepped):
        raise RefusedError(f"tourney.refusal.{started}")
    deed = Line("ref.tourney_started", tourney=telling.title(tourney))
    announce(request, deed, take_args(request, 0)[1])
    running.carry_out(moment, tourney, started)


def cancel(request: Request) -> None:
    moment, tourney = request.moment, entering.live(request)
    check_outside(request, tourney)
    tourney.cancelled = True
    request.store.tournaments.save(tourney, ended=moment.now)
    for called in request.store.challenges.called_in(tourney.arena_id):
        challenges.drop(moment, called)
    deed = Line("ref.tourney_cancelled", tourney=telling.title(tourney))
    announce(request, deed, take_args(request, 0)[1], running.rooms_of(moment, tourney))
    running.call_matches(moment)


def add(request: Request) -> None:
    (who,), reason = take_args(request, 1)
    tourney = entering.signing_up(request)
    identity, room = finding.present(request, finding.find(request, who))
    enrolling.admit(request.moment, request.arena, identity)
    entering.sign_up(request, tourney, identity, room)
    announce(request, Line("ref.tourney_added", name=identity.handle), reason, [room])


def drop(request: Request) -> None:
    tourney, decker, reason = _entrant(request)
    announce(request, Line("ref.tourney_dropped", name=decker.handle), reason)
    entering.withdraw(request, tourney, decker)


def advance(request: Request) -> None:
    tourney, decker, reason = _entrant(request)
    if tourney.draw is None:
        raise RefusedError("tourney.not_started")
    announce(request, Line("ref.tourney_advanced", name=decker.handle), reason)
    running.apply(request.moment, tourney, actions.Advance(decker.id))


def _entrant(request: Request) -> tuple[Tourney, Decker, str]:
    (who,), reason = take_args(request, 1)
    tourney = entering.live(request)
    someone = finding.find(request, who, lambda each: tourney.holds(each.id))
    if someone.decker is None or not tourney.holds(someone.decker.id):
        raise RefusedError("tourney.not_in", name=someone.name)
    check_outside(request, tourney)
    return tourney, someone.decker, reason


COMMANDS = [
    ref("tourney", show_commands),
    ref("tourney open", open_tourney),
    ref("tourney start", start),
    ref("tourney cancel", cancel),
    ref("tourney add", add),
    ref("tourney drop", drop),
    ref("tourney advance", advance),
]
