"""Who hears of a duel: the room of each decker or, for a private practice, the decker alone."""

from collections.abc import Callable
from functools import partial

from adapters.text import Span, Text, bare
from bot.engine import capacity
from bot.engine.outbox.message import Kind, Terse
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork, call
from bot.narration.line import Field
from bot.narration.voice import in_rotation
from bot.store.deckers import Identity
from bot.store.live_duels import LiveDuel, Participant

SPACE = (Span(" "),)


def identity_of(work: UnitOfWork, participant: Participant) -> Identity:
    if participant.identity_id is None:
        raise ValueError("the house has no identity")
    return work.store.deckers.identity(participant.identity_id)


def call_on(work: UnitOfWork, participant: Participant) -> Field:
    return participant.handle if participant.house else call(identity_of(work, participant))


def rooms_of(work: UnitOfWork, live: LiveDuel) -> list[Room]:
    """Those that the config still has."""
    known, first, second = work.world.rooms, live.challenger.room_id, live.defender.room_id
    rooms = [known[first]] if first in known else []
    if second != first and second in known:
        rooms.append(known[second])
    return rooms


def is_reachable(work: UnitOfWork, live: LiveDuel) -> bool:
    for participant in (live.challenger, live.defender):
        room = work.world.rooms.get(participant.room_id)
        if room is None or not room.is_up or participant.absence == "cut off":
            return False
    return True


def render(work: UnitOfWork, live: LiveDuel, said: Field) -> Text:
    voice = work.world.voice_in(live.arena_id, live.voice)
    return voice.render(said, in_rotation(live.flavour, live.told))


def tersely(work: UnitOfWork, live: LiveDuel, said: Field) -> Terse:
    return work.tersely(live.arena_id, work.world.voice(live.voice), said)


def fits(work: UnitOfWork, live: LiveDuel, text: Text) -> bool:
    """Whether it is one message wherever it is told."""
    return all(
        capacity.fits_one_message(room.network, _tag(work, live, room, text) + text)
        for room in rooms_of(work, live)
    )


def narrate(
    work: UnitOfWork,
    live: LiveDuel,
    text: Text,
    flourish: Text = (),
    heard_in: Room | None = None,
    said: Field = "",
) -> set[str]:
    """Return the transaction ids. A flourish goes wherever it has not been heard.

    `said` is what `text` was rendered from, for a network that has time only for the terse form.
    """
    if live.private:
        return whisper(work, live, live.challenger, text, said)
    sent, terse = set(), tersely(work, live, said) if said else None
    for room in rooms_of(work, live):
        tag = _tag(work, live, room, text)
        whole = tag + text if room is heard_in else tag + flourish + text
        thread, opens = _thread(live, room), _opens_thread(work, live, room)
        shortly = terse and partial(_tagged, tag, terse)
        transaction = work.narrate(room, whole, shortly, thread=thread, opens_thread=opens)
        if opens:
            live.threads[str(room.id)] = transaction
        if not live.steps:  # the commitment comes before any bid
            work.speech.lead_with(room, thread)
        sent.add(transaction)
    return sent


def whisper(
    work: UnitOfWork,
    live: LiveDuel,
    participant: Participant,
    text: Text,
    said: Field = "",
    wanted: Callable[[], bool] | None = None,
) -> set[str]:
    """Return what a clock waits for: within the grace, and never in a slow duel.

    One that is `wanted` for only a while also gives way to the next such.
    """
    return work.whisper(
        identity_of(work, participant),
        text,
        tersely(work, live, said) if said else None,
        kind=Kind.PRACTICE if live.private else Kind.PROMPT,
        patience=0 if live.slow else live.grace_seconds,
        topic=wanted and ("prompt", live.id),
        wanted=wanted,
    )


def aside(work: UnitOfWork, live: LiveDuel, participant: Participant, said: Field) -> None:
    """For one decker's room alone, and not worth repeating after a restart."""
    text = render(work, live, said)
    if live.private:
        work.whisper(identity_of(work, participant), text, kind=Kind.PRACTICE)
    elif room := work.world.rooms.get(participant.room_id):
        work.nudge(room, _tag(work, live, room, text) + text, _thread(live, room))


def _thread(live: LiveDuel, room: Room) -> str | None:
    """The result is for everyone."""
    return None if live.duel.result else live.threads.get(str(room.id))


def _opens_thread(work: UnitOfWork, live: LiveDuel, room: Room) -> bool:
    if live.steps or str(room.id) in live.threads or not room.network.adapter.has_threads:
        return False
    return work.world.settings(room.arena).threads


def _tag(work: UnitOfWork, live: LiveDuel, room: Room, text: Text) -> Text:
    """Which duel a line is of, where there are several and the line does not start by saying."""
    if live.private or _thread(live, room):
        return ()
    if not (live.slow or work.store.live_duels.places_taken(room.id) > 1):
        return ()
    return () if f"#{live.id}." in bare(text)[:20] else (Span(f"[#{live.id}] "),)


def _tagged(tag: Text, terse: Terse) -> Text:
    return tag + terse()
