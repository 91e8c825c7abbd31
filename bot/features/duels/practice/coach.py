"""Teaching the game while it is played."""

from bot.engine import capacity
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.practice import advice
from bot.features.duels.telling import audience, placement
from bot.narration.line import Field, Line, typed
from bot.store.live_duels import LiveDuel, Participant
from rules.duel import events as ev
from rules.duel.state import Seat

_FRESH_TURNS = 6
# These are stored, in `LiveDuel.taught`.
_LESSONS = {
    ev.Attacked: "attacked",
    ev.Moved: "moved",
    ev.Tricked: "tricked",
    ev.Taunted: "taunted",
    ev.Posed: "posed",
    ev.Reprogrammed: "reprogrammed",
    ev.Tapped: "tapped",
}


def prime(work: UnitOfWork, live: LiveDuel, events: tuple[ev.Event, ...]) -> None:
    """As a fight begins, explain the actions to its newcomers, unless their room just heard it."""
    if isinstance(events[-1], ev.FightBegan):
        for room_id, participant in _newcomers(work, live).items():
            room = None if live.private else work.world.rooms.get(room_id)
            if room and placement.place_in(work, live, room).is_apart:
                audience.to_both(work, live, room, Line("coach.primer"))
                continue
            if room and (_is_primed(work, live, room_id) or _was_primed_lately(work, room)):
                continue
            audience.aside(work, live, participant, Line("coach.primer"))
            if room:
                work.note_time(("primer", room.id))


def explain(live: LiveDuel, events: tuple[ev.Event, ...]) -> Field:
    """Return a lesson to add to this step's message. A coached practice gets each one once."""
    lesson = _lesson(live, events[-1]) if live.coached else None
    if lesson is None or lesson in live.taught:
        return ""
    live.taught.append(lesson)
    return [" ", Line("coach.says", lesson=Line(f"coach.{lesson}"))]


def advise(live: LiveDuel) -> Field:
    """Return advice to add to the prompt in a first lesson: which move to make now."""
    if live.defender.house != advice.LESSON or live.duel.actor is not Seat.CHALLENGER:
        return ""
    action = advice.for_a_learner(live.duel, Seat.CHALLENGER)
    return Line("coach.advice", command=typed(advice.as_command(action)))


def _newcomers(work: UnitOfWork, live: LiveDuel) -> dict[int, Participant]:
    """Return one decker who has never duelled for each room that has any, by room id."""
    played = work.store.careers.has_duelled
    new = (c for c in live.people if not (c.decker_id and played(c.decker_id)))
    return {participant.room_id: participant for participant in new}


def _is_primed(work: UnitOfWork, live: LiveDuel, room_id: int) -> bool:
    """Return whether a duel that has just begun in the room has had the same explanation."""
    return any(
        other.id != live.id
        and other.duel.actor
        and other.duel.turns < _FRESH_TURNS
        and room_id in _newcomers(work, other)
        for other in work.store.live_duels.in_room(room_id)
        if not other.private and room_id not in other.moved_from
    )


def _was_primed_lately(work: UnitOfWork, room: Room) -> bool:
    """Return whether the room heard the explanation too recently for a busy network."""
    return not capacity.is_worth_repeating(room.network, work.seconds_since(("primer", room.id)))


def _lesson(live: LiveDuel, event: ev.Event) -> str | None:
    match event:
        case ev.Attacked() | ev.Moved() | ev.Tricked() | ev.Taunted() | ev.Posed():
            margin, side = event.clash.margin, live.duel.side(event.clash.by)
            outcome = "lost" if margin < 0 else "won"
            if side.pose_margin and not side.tap_limit:
                outcome = "empty"
            return f"{_LESSONS[type(event)]}.{outcome}" if margin else "tie"
        case ev.BidShown():
            return "binding" if live.duel.binding else None
        case ev.BidSealed():
            return "sealed"
        case ev.FightBegan():
            return None if live.defender.house == advice.LESSON else "hints"
        case ev.Ended(result):
            return "ended" if result.winner else None
        case _:
            return _LESSONS[type(event)]
