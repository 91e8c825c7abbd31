"""Telling a duel to its deckers, their rooms and its watchers, each in the place that suits."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from adapters.text import Part, Span, Text, bare, without
from bot.deckers.presence import is_here
from bot.engine import capacity
from bot.engine.outbox.message import Kind, Step, Terse
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork, call
from bot.features.duels.telling.placement import Place, features, is_featured, place_in
from bot.narration.line import Field, Line, joined, listed
from bot.narration.voice import in_rotation
from bot.store.live_duels import LiveDuel, Participant
from bot.store.people.deckers import Identity
from bot.store.store import Store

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


def is_busy(work: UnitOfWork, live: LiveDuel) -> bool:
    return any(capacity.is_busy(room.network) for room in rooms_of(work, live))


def fits(work: UnitOfWork, live: LiveDuel, text: Text) -> bool:
    """Whether it is one message wherever it is told."""
    return all(
        capacity.fits_one_message(room.network, _heading(work, live, room, text) + text)
        for room in rooms_of(work, live)
    )


def narrate(
    work: UnitOfWork,
    live: LiveDuel,
    text: Text,
    flourish: Text = (),
    heard_in: Room | None = None,
    said: Field = "",
    for_all: Field = "",
) -> set[str]:
    """Tell the deckers and spectators. Return the transaction ids that a clock waits for.

    A flourish goes wherever it has not been heard. `said` is what `text` was rendered from, for a
    network that has time only for the terse form. `for_all` is what a room hears of it even if
    the duel is told elsewhere, such as a result or a ruling.
    """
    if live.private:
        return whisper(work, live, live.challenger, text, said)
    telling = _Telling(work, live, text, flourish, heard_in, said)
    sent: set[str] = set()
    for room in rooms_of(work, live):
        place = place_in(work, live, room)
        if place is Place.THREAD and live.duel.result and str(room.id) not in live.threads:
            place = Place.ROOM  # it is too late to begin one
        if place.is_apart:
            sent |= telling.apart(room, place, for_all)
        else:
            sent.add(telling.in_room(room, is_brief=place is Place.BRIEF))
    for identity in map(work.store.deckers.identity, live.watchers):
        if is_here(work, identity.id):
            telling.to_person(identity, Kind.PRACTICE)
    return sent


@dataclass(slots=True)
class _Telling:
    """One message of a duel, on its way to each place where it is heard."""

    work: UnitOfWork
    live: LiveDuel
    text: Text
    flourish: Text
    heard_in: Room | None
    said: Field

    @property
    def step(self) -> Step:
        return Step(self.live.id, self.live.steps)

    def in_room(self, room: Room, *, is_brief: bool) -> str:
        work, live = self.work, self.live
        if not is_brief:
            self._introduce(room)
        heading = _heading(work, live, room, self.text)
        terse = partial(_headed, heading, tersely(work, live, self.said)) if self.said else None
        whole = terse() if terse and is_brief else heading + self._unheard_in(room)
        transaction = work.narrate(room, whole, terse, step=self.step, alone=is_brief)
        if not live.steps:  # the commitment comes before any bid
            work.speech.lead_with(room, None)
        return transaction

    def apart(self, room: Room, place: Place, for_all: Field) -> set[str]:
        """Tell the deckers in their own place, and the room what is meant for everyone."""
        work, live = self.work, self.live
        is_new = room.id not in live.moved_from and not live.duel.result
        if place is Place.PRIVATE:
            sent = self._in_private(room, is_new=is_new)
        elif str(room.id) in live.threads:
            sent = {self._in_thread(room)}
        else:
            sent, for_all = {self._open_thread(room)}, ""
        if is_new:
            live.moved_from.append(room.id)
            work.store.live_duels.save(live)
        if not work.world.settings(room.arena).threads and is_featured(work, live, room):
            self._introduce(room)
            heading = _heading(work, live, room, self.text)
            work.narrate(room, heading + without(Part.PROMPT, self._unheard_in(room)))
        elif for_all:
            brief = tersely(work, live, for_all)()
            work.narrate(room, _heading(work, live, room, brief) + brief, alone=True)
        return sent

    def to_person(self, identity: Identity, kind: Kind, patience: float = 0) -> set[str]:
        """Everyone gets the same words, so that one line can go to them all."""
        text = _label(self.live, self.text) + self.flourish + self.text
        return self.work.whisper(identity, text, kind=kind, patience=patience, step=self.step)

    def _in_private(self, room: Room, *, is_new: bool) -> set[str]:
        work, live, sent = self.work, self.live, set[str]()
        players = [each for each in live.people if each.room_id == room.id]
        if is_new:
            key = "telling.moved" if live.steps else "telling.private"
            notice = Line(key, names=_calls(work, players), number=str(live.id))
            work.nudge(room, render(work, live, notice))
        due = list(map(live.participant, live.duel.due))
        for player in players:
            patience = live.grace_seconds if player in due else 0
            sent |= self.to_person(identity_of(work, player), Kind.NARRATION, patience)
        return sent

    def _in_thread(self, room: Room) -> str:
        """It has its label, since some clients show threads among the room's other messages."""
        thread, text = self.live.threads[str(room.id)], self._unheard_in(room)
        return self.work.narrate(
            room, _label(self.live, text) + text, thread=thread, step=self.step
        )

    def _open_thread(self, room: Room) -> str:
        work, live = self.work, self.live
        note = render(work, live, [" ", Line("telling.thread")])
        text = _label(live, self.text) + self._unheard_in(room) + note
        live.threads[str(room.id)] = transaction = work.narrate(room, text, opens_thread=True)
        work.store.live_duels.save(live)
        if not live.steps:
            work.speech.lead_with(room, None)
        return transaction

    def _introduce(self, room: Room) -> None:
        """Say once which duel a crowded room is hearing."""
        work, live = self.work, self.live
        if room.id in live.featured_in or live.duel.result or not features(work, live, room):
            return
        live.featured_in.append(room.id)
        challenger, defender = map(listed, live.handles.values())
        line = Line(
            "telling.featured", number=str(live.id), challenger=challenger, defender=defender
        )
        work.nudge(room, render(work, live, line))

    def _unheard_in(self, room: Room) -> Text:
        return self.text if room is self.heard_in else self.flourish + self.text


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
    """For one decker's room alone, and not worth repeating after a restart.

    If it calls on someone, it is dropped once the duel has moved on.
    """
    text = render(work, live, said)
    if live.private:
        work.whisper(identity_of(work, participant), text, kind=Kind.PRACTICE)
    elif room := work.world.rooms.get(participant.room_id):
        in_thread = place_in(work, live, room) is Place.THREAD
        thread = live.threads.get(str(room.id)) if in_thread else None
        wanted = partial(_is_at, work.store, live.id, live.steps)
        label = _label_in(work, live, room, text)
        work.nudge(room, label + text, thread, wanted if any(s.person for s in text) else None)


def to_both(work: UnitOfWork, live: LiveDuel, room: Room, said: Field) -> None:
    """Add a note for the deckers from this room to their duel, which is told apart from it."""
    players = [each for each in live.people if each.room_id == room.id]
    if place_in(work, live, room) is Place.THREAD:
        aside(work, live, players[0], said)
        return
    text, step = render(work, live, said), Step(live.id, live.steps)
    for player in players:
        work.whisper(identity_of(work, player), text, kind=Kind.NARRATION, step=step)


def _is_at(store: Store, duel_id: int, steps: int) -> bool:
    live = store.live_duels.get(duel_id)
    return live is not None and live.steps == steps


def _calls(work: UnitOfWork, participants: list[Participant]) -> Field:
    return joined(call_on(work, each) for each in participants)


def _heading(work: UnitOfWork, live: LiveDuel, room: Room, text: Text) -> Text:
    """What a room's message starts with: which duel it is of and, for a result, whose."""
    label = _label_in(work, live, room, text)
    if live.private or not live.duel.result:
        return label
    return label + render(work, live, Line("telling.over", names=_calls(work, live.people)))


def _label_in(work: UnitOfWork, live: LiveDuel, room: Room, text: Text) -> Text:
    """A room needs a label only if it has several duels."""
    has_others = live.slow or work.store.live_duels.places_taken(room.id) > 1
    return _label(live, text) if has_others and not live.private else ()


def _label(live: LiveDuel, text: Text) -> Text:
    """Say which duel a line is of, unless the line starts by saying."""
    return () if f"#{live.id}." in bare(text)[:20] else (Span(f"[#{live.id}] ", part=Part.LABEL),)


def _headed(heading: Text, terse: Terse) -> Text:
    return heading + terse()
