"""`!ref tourney`: who is in it, and the results of their matches."""

from bot.chat import lookup
from bot.chat.arguments import REASON, SECOND, WHO, after, one_of, read_person
from bot.chat.grammar import Arg, Usage
from bot.chat.request import Request
from bot.chat.rights import announce, check_impartial
from bot.deckers import enrolment
from bot.features.operators.ref import ONE_DECKER, check_outside, ref
from bot.features.tournaments import calls, commands, narrate, runner
from bot.narration.line import Line, RefusedError
from bot.store.people.deckers import Decker
from bot.store.tournaments import Tourney
from rules import tournament
from rules.tournament import Match, Tournament, Verdict, actions

_OUTCOMES = {"beat": Verdict.WIN, "draw": Verdict.DRAW, "replay": None}
_OUTCOME = one_of(*_OUTCOMES, beats="beat", over="beat", drew="draw", draws="draw", tie="draw")
_OLD = Arg[str]("OLD", read_person)
_NEW = after("with|by", Arg[str]("NEW", read_person), or_alone=True)


def add(request: Request) -> None:
    tourney = commands.open_to_entries(request)
    check_outside(request, tourney)
    identity, room = lookup.present(request, lookup.find(request, request.arg(WHO)))
    enrolment.admit(request.work, request.arena, identity)
    if tourney.draw:
        check_impartial(request, identity.decker_id)
    rooms = [room, *(runner.rooms_of(request.work, tourney) if tourney.draw else ())]
    announce(request, Line("ref.tourney_added", name=identity.handle), request.text, rooms)
    commands.sign_up(request, tourney, identity, room)


def drop(request: Request) -> None:
    tourney = commands.live_tourney(request)
    decker = _entrant(request, tourney, request.arg(WHO))
    _announce(request, tourney, Line("ref.tourney_dropped", name=decker.handle), request.text)
    commands.withdraw(request, tourney, decker, expelled=True)


def advance(request: Request) -> None:
    tourney = commands.live_tourney(request)
    decker = _entrant(request, tourney, request.arg(WHO))
    live = calls.duel_of(request.work, tourney, decker.id)
    _announce(request, tourney, Line("ref.tourney_advanced", name=decker.handle), request.text)
    interrupts = bool(live and live.duel.binding)
    runner.apply(request.work, tourney, actions.Advance(decker.id, interrupts))


def replace(request: Request) -> None:
    work, tourney = request.work, commands.live_tourney(request)
    old = _entrant(request, tourney, request.arg(_OLD))
    if live := calls.duel_of(work, tourney, old.id):
        raise RefusedError("tourney.replace_live", name=old.handle, number=str(live.id))
    new, room = lookup.present(request, lookup.find(request, request.arg(_NEW)))
    enrolment.admit(work, request.arena, new)
    commands.enter(request, tourney, new, room)
    party = tourney.entrants.pop()
    tourney.entrants = [party if each.decker_id == old.id else each for each in tourney.entrants]
    deed = Line("ref.tourney_replaced", old=old.handle, new=new.handle)
    _announce(request, tourney, deed, request.text)
    if tourney.draw:
        check_impartial(request, new.decker_id)
        runner.apply(work, tourney, actions.Replace(old.id, new.decker_id))
    else:
        request.store.tournaments.save(tourney)


def correct(request: Request) -> None:
    work, tourney = request.work, commands.latest_tourney(request)
    names, outcome = (request.arg(WHO), request.arg(SECOND)), request.arg(_OUTCOME)
    if outcome == "beat" and [arg for arg, _ in request.reading.values] != [WHO, _OUTCOME, SECOND]:
        request.misused()  # only the order says who won
    draw = runner.drawn(tourney)
    first, second = (_entrant(request, tourney, name) for name in names)
    match = draw.between(first.id, second.id, decided=True) if first != second else None
    if match is None:
        raise RefusedError("tourney.never_met", first=first.handle, second=second.handle)
    fought, verdict = calls.fought(work, tourney), _OUTCOMES[outcome]
    live = frozenset(m.number for m in draw.in_play if frozenset(m.players) in fought)
    action = actions.Correct(match.number, verdict, first.id if outcome == "beat" else None, live)
    blocker = tournament.obstacle(draw, match, live)
    stepped = tournament.step(draw, action)
    if blocker and stepped is tournament.Refusal.LATER_BEGUN:
        raise _in_the_way(request, draw, blocker)
    if isinstance(stepped, tournament.Stepped) and not stepped.state.finished:
        for decker in (first, second):
            if request.store.forgotten.has(decker.id) and stepped.state.remains(decker.id):
                raise RefusedError("tourney.forgotten", name=decker.handle)
    stage = narrate.stage(draw, match.round)
    deed = Line(f"ref.tourney_{outcome}", stage=stage, first=first.handle, second=second.handle)
    _announce(request, tourney, deed, request.text)
    rooms = [request.room, *runner.rooms_of(work, tourney)]
    if blocker:
        key = "tourney.final_stands" if blocker.is_final else "tourney.pairings_stand"
        work.announce(rooms, Line(key, number=blocker.round))
    elif called := [each for each in tournament.later(draw, match) if each.called]:
        work.announce(rooms, Line("tourney.calls_off", stage=narrate.stage(draw, called[0].round)))
    duel = request.store.history.get(match.duel) if match.duel else None
    if duel and duel.counts:
        work.announce([request.room], Line("tourney.rp_stands", number=str(duel.id)))
    runner.apply(work, tourney, action)


def _in_the_way(request: Request, draw: Tournament, blocker: Match) -> RefusedError:
    if draw.is_open and not blocker.is_final:
        return RefusedError("tourney.round_begun", number=blocker.round)
    first, second = (request.store.deckers.get(who).handle for who in blocker.players)
    key = "tourney.blocked_by_result" if blocker.verdict else "tourney.blocked_by_duel"
    return RefusedError(key, stage=narrate.stage(draw, blocker.round), first=first, second=second)


def _entrant(request: Request, tourney: Tourney, word: str) -> Decker:
    entered = {party.decker_id for party in tourney.entrants}
    gone = map(request.store.deckers.get, filter(request.store.forgotten.has, entered))
    named = [lookup.Someone(each) for each in gone if each.handle.lower() == word.lower()]
    someone = named[0] if named else lookup.find(request, word, lambda each: each.id in entered)
    if someone.decker is None or someone.decker.id not in entered:
        raise RefusedError("tourney.not_in", name=someone.name)
    check_outside(request, tourney)
    if tourney.draw:
        check_impartial(request, someone.decker.id)
    return someone.decker


def _announce(request: Request, tourney: Tourney, deed: Line, reason: str) -> None:
    announce(request, deed, reason, runner.rooms_of(request.work, tourney))


COMMANDS = [
    ref("tourney add", add, ONE_DECKER),
    ref("tourney drop", drop, ONE_DECKER),
    ref("tourney replace", replace, Usage(_OLD, _NEW, text=REASON)),
    ref("tourney advance", advance, ONE_DECKER),
    ref("tourney correct", correct, Usage(WHO, _OUTCOME, SECOND, text=REASON)),
]
