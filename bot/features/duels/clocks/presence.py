"""Stopping a duel's clock while the referee and the deckers cannot hear each other."""

from bot.deckers.enrolment import recognise
from bot.deckers.returns import ANSWER_SECONDS, InDoubt, Returned
from bot.engine.news import Arrived, Left, PrivateBlocked, Restarted, Restored, RoomDown, RoomUp
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.features.duels.clock_kinds import TURN, DuelOwner, hold, turn_clock
from bot.features.duels.play import flow
from bot.features.duels.telling import audience, prompts
from bot.narration.line import Field, Line
from bot.store.live_duels import Absence, LiveDuel, Participant
from bot.store.people.deckers import Identity

_RETURN_SECONDS = 30  # that one who comes back has to answer in, while their grace lasts


def hold_all(work: UnitOfWork, news: Restarted) -> None:
    """Treat every duel as cut off after a start or a fault, until its rooms are up again."""
    slow = work.store.live_duels.slow_ids()
    for duel_id in work.store.live_duels.ids():
        if duel_id not in slow and not work.clock(DuelOwner(duel_id)):
            hold(work, duel_id)


def abort_all(work: UnitOfWork, news: Restored) -> None:
    """Abort every live duel of a restored backup, since its dice may be public by now."""
    live_duels = work.store.live_duels
    for live in list(filter(None, map(live_duels.get, live_duels.ids()))):
        flow.abort(work, live, Line("clock.restored", number=str(live.id)))


def room_down(work: UnitOfWork, news: RoomDown) -> None:
    """Hold the room's duels. If the referee was put out, tell their deckers in private."""
    for live in work.store.live_duels.in_room(news.room.id):
        hold(work, live.id)
        if news.barred and not live.barred:
            live.barred = True
            work.store.live_duels.save(live)
            if not live.private:
                tell_both(
                    work, live, Line("clock.barred", number=str(live.id), room=news.room.name)
                )


def tell_both(work: UnitOfWork, live: LiveDuel, line: Line) -> None:
    """Tell the duel's deckers in private, for when its room cannot be used."""
    for participant in live.people:
        work.whisper(audience.identity_of(work, participant), audience.render(work, live, line))


def room_up(work: UnitOfWork, news: RoomUp) -> None:
    """Note which deckers are still there, and resume each duel that can go on."""
    room = news.room
    for live in work.store.live_duels.in_room(room.id):
        here = [participant for participant in live.people if participant.room_id == room.id]
        gone = [each for each in here if not _can_see(work, each, room)]
        # If nobody is left, whatever took the referee away took them too. One who is missing
        # alone has merely left, or a loser could quit during an outage and pay nothing.
        absence: Absence = "cut off" if len(gone) == len(live.people) else "left"
        for participant in here:
            _mark(
                work,
                live,
                participant,
                (participant.absence or absence) if participant in gone else None,
            )
        _wake(work, live)


def left(work: UnitOfWork, news: Left) -> None:
    """Note that a decker has gone. Their clock stops only if a netsplit took them."""
    if found := _seated(work, recognise(work.store, news.network, news.person)):
        live, participant = found
        _mark(work, live, participant, "cut off" if news.netsplit else "left")
        if news.netsplit and not live.paused:
            hold(work, live.id)
            split = audience.render(work, live, Line("clock.split", name=participant.handle))
            audience.narrate(work, live, split)


def arrived(work: UnitOfWork, news: Arrived) -> None:
    """Resume the duel of a decker who was cut off, or repeat the prompt that waits for them."""
    found = _seated(work, recognise(work.store, news.network, news.person))
    if found and found[1].absence:
        live, participant = found
        was_cut_off = participant.absence == "cut off"
        participant.no_private = False  # being away may have been the cause
        _mark(work, live, participant, None)
        if was_cut_off:
            _wake(work, live)
        else:
            _welcome(work, live, participant)


def returned(work: UnitOfWork, news: Returned) -> None:
    """Mark a guest who is back on a new connection as absent, so that `arrived` prompts again."""
    if found := _seated(work, news.identity):
        live, participant = found
        _mark(work, live, participant, participant.absence or "left")


def in_doubt(work: UnitOfWork, news: InDoubt) -> None:
    """Hold the clock of a guest while it is found out whether their connection is dead."""
    if found := _seated(work, news.identity):
        live, participant = found
        if participant in map(live.participant, live.duel.due):
            _lend(work, live, participant, ANSWER_SECONDS)


def _welcome(work: UnitOfWork, live: LiveDuel, participant: Participant) -> None:
    clock = turn_clock(work, live)
    if clock is None or participant not in map(live.participant, live.duel.due):
        return
    seconds = _lend(work, live, participant, _RETURN_SECONDS - work.world.clocks.left(clock))
    if work.seconds_since(("prompted again", live.id, live.steps)) < _RETURN_SECONDS:
        return  # so that a connection that flaps costs few lines
    work.note_time(("prompted again", live.id, live.steps))
    if live.duel.actor or live.asked_in_room:
        audience.aside(work, live, participant, prompts.whose_move(work, live, seconds))
    else:
        prompts.ask_for_bids(work, live)


def _lend(work: UnitOfWork, live: LiveDuel, participant: Participant, seconds: float) -> float:
    """Add to a running clock out of the decker's grace, and return what it then has left."""
    clock = turn_clock(work, live)
    left = work.world.clocks.left(clock) if clock else 0
    seconds = min(seconds, live.grace_left(participant))
    if clock is None or seconds <= 0:
        return left
    participant.lag_seconds += seconds
    work.store.live_duels.save(live)
    flow.await_move(work, live, left + seconds, set(clock.prompts))
    return left + seconds


def blocked(work: UnitOfWork, news: PrivateBlocked) -> None:
    """Ask in the room for a move whose private prompt is not getting through.

    The clock then starts with the room's prompt. Only a sealed bid's goes on waiting for the
    private one, and only while the referee's own limit is the cause.
    """
    found = _seated(work, work.store.deckers.identify(news.network.id, news.person))
    if found is None or found[0].private:
        return
    live, participant = found
    clock, is_first = turn_clock(work, live), not participant.had_hint
    unheard = clock.prompts & news.network.outbox.unheard_by(news.person) if clock else set()
    was_private = prompts.was_asked_in_private(work, live)
    participant.had_hint = True
    participant.no_private |= not (news.invited or news.delayed)
    is_asked = participant in map(live.participant, live.duel.due) and not live.paused
    is_sealed = live.duel.awaits_sealed_bids
    if is_sealed and news.delayed:
        unheard = set()
    if is_asked and (unheard or (is_first and was_private)):
        prompts.choose_route(work, live, in_room=True)
        left = work.world.clocks.left(clock) if clock else live.seconds
        why = "invited" if news.invited else "delayed" if news.delayed else "blocked"
        name = audience.call_on(work, participant) if is_sealed else participant.handle
        prompt = Line("prompt.sealed") if is_sealed else prompts.whose_move(work, live, left)
        said: Field = [Line(f"prompt.{why}", name=name), " ", prompt]
        sent = audience.narrate(work, live, audience.render(work, live, said))
        if clock and unheard:
            work.start_clock(
                TURN, DuelOwner(live.id), left, clock.rooms, clock.prompts - unheard | sent
            )
    work.store.live_duels.save(live)


def _can_see(work: UnitOfWork, participant: Participant, room: Room) -> bool:
    """Whether the decker is back. One who was cut off has to be in the duel's own room."""
    person = room.network.locate(audience.identity_of(work, participant).key)
    return person is not None and (participant.absence != "cut off" or room.holds(person))


def _seated(work: UnitOfWork, identity: Identity | None) -> tuple[LiveDuel, Participant] | None:
    """Return the duel that this identity is playing, and their part in it."""
    if identity and (live := work.store.live_duels.of(identity.decker_id)):
        participant = live.participant(live.seat_of(identity.decker_id))
        return (live, participant) if participant.identity_id == identity.id else None
    return None


def _mark(
    work: UnitOfWork, live: LiveDuel, participant: Participant, absence: Absence | None
) -> None:
    if participant.absence != absence:
        participant.absence = absence
        work.store.live_duels.save(live)


def _wake(work: UnitOfWork, live: LiveDuel) -> None:
    """Resume a duel with a new prompt and the time that was left, unless it is running already."""
    if not audience.is_reachable(work, live):
        hold(work, live.id)
        return
    if live.paused or turn_clock(work, live):
        return
    live.barred = False
    seconds = work.time_left(DuelOwner(live.id), live.seconds)
    rooms = audience.rooms_of(work, live)
    unheard = {t for t in live.recalled_by for r in rooms if r.network.outbox.holds(r.name, t)}
    if unheard:  # or a link that flaps would pile up prompts
        flow.await_move(work, live, seconds, unheard)
        work.store.live_duels.save(live)
        prompts.ask_for_bids(work, live)
        return
    challenger, defender = live.handles.values()
    back = Line("clock.back", number=str(live.id), challenger=challenger, defender=defender)
    live.recalled_by = sorted(flow.resume(work, live, back, seconds))
    work.store.live_duels.save(live)
