"""Reminding a decker of the move that is due, by the route that their prompt did not take.

A room can drop their lines or scroll past, and a private message can be blocked or go unseen.
"""

from adapters.interface import Route
from bot.deckers.presence import private_route
from bot.durations import show_duration
from bot.engine.outbox.message import Kind
from bot.engine.unit_of_work import UnitOfWork, call
from bot.features.duels.clock_kinds import DuelOwner
from bot.features.duels.telling import audience, prompts
from bot.features.duels.telling.placement import is_told_privately
from bot.narration.line import Field, Line, typed
from bot.store.live_duels import LiveDuel, Participant
from rules.duel.state import Seat


def waited_for(live: LiveDuel) -> list[Seat]:
    return [seat for seat in live.duel.due if not live.participant(seat).house]


def warn(work: UnitOfWork, owner: DuelOwner, seconds: float) -> None:
    """Tell whoever is due how little time they have left."""
    live = work.store.live_duels.get(owner.duel_id)
    if live is None:
        return
    for seat in waited_for(live):
        participant = live.participant(seat)
        warning = Line(
            "clock.warning" if live.duel.actor else "clock.bid_warning",
            name=audience.call_on(work, participant),
            time=show_duration(seconds),
        )
        how: Field = [" ", _how_to_move_here(live, seat)]
        if live.slow or live.private:
            audience.aside(work, live, participant, warning)
        elif prompts.was_asked_in_private(work, live) or not _can_read(work, participant):
            audience.aside(
                work, live, participant, [warning, "" if live.duel.awaits_sealed_bids else how]
            )
        else:
            whisper(work, live, participant, [warning, how])


def _how_to_move_here(live: LiveDuel, seat: Seat) -> Line:
    example = "attack" if live.duel.actor else prompts.example_for(live, seat)
    return Line("clock.send_it_here", example=typed(example))


def ask_by_the_other_route(work: UnitOfWork, live: LiveDuel, seat: Seat, lead: Field) -> None:
    """Repeat a prompt that has just been told. No clock waits for this one."""
    participant = live.participant(seat)
    name, here = call(audience.identity_of(work, participant)), _how_to_move_here(live, seat)
    if not is_told_privately(work, live, participant):
        asked = here if live.duel.actor else prompts.bid_prompt(live, seat, name)
        whisper(work, live, participant, [lead, " ", asked])
    elif not live.private:
        asked = Line("prompt.sealed") if live.duel.awaits_sealed_bids else here
        audience.aside(work, live, participant, Line("clock.waiting_for", name=name, how=asked))


def say_missed(work: UnitOfWork, live: LiveDuel, participant: Participant) -> None:
    """Tell a decker of the turn that was played for them, where their duel is not told."""
    said = Line("clock.you_missed", name=audience.call_on(work, participant), number=str(live.id))
    if not is_told_privately(work, live, participant):
        whisper(work, live, participant, said)
    elif not live.private:
        audience.aside(work, live, participant, said)


def whisper(work: UnitOfWork, live: LiveDuel, participant: Participant, said: Field) -> None:
    """Say it ahead of other games' prompts, or not at all if it would wait for a limit."""
    identity = audience.identity_of(work, participant)
    if private_route(work, identity) in (Route.OPEN, Route.CLOSED):
        text = audience.render(work, live, said)
        work.whisper(identity, text, kind=Kind.PRIVATE_ANSWER, topic=("reminder", live.id))


def _can_read(work: UnitOfWork, participant: Participant) -> bool:
    route = private_route(work, audience.identity_of(work, participant))
    return route is Route.OPEN and not participant.no_private
