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
        if (
            live.slow
            or prompts.was_asked_in_private(work, live)
            or not _can_read(work, participant)
        ):
            audience.aside(work, live, participant, warning)
        else:
            whisper(work, live, participant, [warning, " ", how_to_move_here(live, seat)])


def how_to_move_here(live: LiveDuel, seat: Seat) -> Line:
    example = "attack" if live.duel.actor else prompts.example_for(live, seat)
    return Line("clock.send_it_here", example=typed(example))


def ask_in_private_too(work: UnitOfWork, live: LiveDuel, seat: Seat, lead: Field = "") -> None:
    """Repeat in private a prompt that the room has had. No clock waits for it."""
    participant = live.participant(seat)
    asked = (
        how_to_move_here(live, seat)
        if live.duel.actor
        else prompts.bid_prompt(live, seat, call(audience.identity_of(work, participant)))
    )
    whisper(work, live, participant, [lead, " ", asked] if lead else asked)


def whisper(work: UnitOfWork, live: LiveDuel, participant: Participant, said: Field) -> None:
    """Say it ahead of other games' prompts, or not at all if it would wait for a limit."""
    identity = audience.identity_of(work, participant)
    if private_route(work, identity) in (Route.OPEN, Route.CLOSED):
        text = audience.render(work, live, said)
        work.whisper(identity, text, kind=Kind.PRIVATE_ANSWER, topic=("reminder", live.id))


def _can_read(work: UnitOfWork, participant: Participant) -> bool:
    route = private_route(work, audience.identity_of(work, participant))
    return route is Route.OPEN and not participant.no_private
