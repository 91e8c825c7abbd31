"""Keeping a table's books: its stored state, the clocks of its waiting checks, and links."""

from functools import partial

from adapters.text import bare
from bot.deckers.merging import Merger
from bot.durations import show_duration
from bot.engine.clocks import Clock, Owner
from bot.engine.moment import Moment
from bot.engine.places import Room
from bot.narration.line import Field, Line
from bot.store.tables import Deed
from bot.tables import showing, telling
from bot.tables.cast import Cast, sentences
from rules.table import Stepped, Table, Wait, actions, events, step


def record(after: Cast, before: Table, said: Field, deed: Deed | None = None) -> None:
    """Store a change and tell the room. With a `deed`, the GM can undo it."""
    moment, room, table = after.moment, after.room, after.table
    if table != before:
        moment.store.tables.save(room.id, table)
        if table.gm != before.gm or table.is_open != before.is_open:
            # Undo never unseats a GM, nor reaches back to another sitting.
            moment.store.tables.forget(room.id)
        elif deed:
            moment.store.tables.remember(room.id, before, deed)
    sent = moment.announce([room], said) if said else set()
    for wait in new_waits(table, before):
        moment.stop_clock(_owner(room, wait.serial))
    for wait in new_waits(before, table):
        _start_clock(after, wait, sent)


def new_waits(before: Table, after: Table) -> list[Wait]:
    known = {wait.serial for wait in before.waits}
    return [wait for wait in after.waits if wait.serial not in known]


def room_up(moment: Moment, room: Room) -> None:
    """Clocks start afresh, with a new prompt."""
    if not (room.is_up and (table := moment.store.tables.open_in(room.id))):
        return
    cast = Cast(moment, room, table)
    for wait in table.waits:
        if not moment.clock(_owner(room, wait.serial)):
            _start_clock(cast, wait, _remind(cast, wait))


def relink(moment: Moment, merger: Merger) -> None:
    """The decker who remains has the sheets and the GM's seat of both."""
    action = actions.Relink(merger.absorbed.id, merger.keeper.id)

    def moved(table: Table) -> Stepped:
        done = step(table, action, moment.world.chance.roll)
        return done if isinstance(done, Stepped) else Stepped(table, ())

    tables = moment.store.tables
    tables.revise_memories(action.old, lambda table: moved(table).state)
    for room_id, before in tables.that_may_hold(action.old):
        done = moved(before)
        tables.save(room_id, done.state)
        if done.events and before.is_open and (room := moment.world.rooms.get(room_id)):
            _tell_of_link(Cast(moment, room, done.state), before, done, action.new)


def _remind(cast: Cast, wait: Wait) -> set[str]:
    """One that is still on its way will do, or a link that flaps would pile them up."""
    moment, room = cast.moment, cast.room
    text = moment.world.voice_of(room.arena).render(showing.reminder(cast, wait))
    unheard = {
        row.transaction
        for row in moment.store.traffic.unsent(room.id)
        if bare(row.text) == bare(text) and room.network.outbox.holds(room.name, row.transaction)
    }
    return unheard or {moment.narrate(room, text)}


def _tell_of_link(cast: Cast, before: Table, done: Stepped, decker_id: int) -> None:
    lapses = tuple(event for event in done.events if isinstance(event, events.Lapsed))
    had_two = len(lapses) < len(done.events)
    linked = Line("table.sheet.linked", name=cast.name(decker_id)) if had_two else ""
    cast.moment.announce([cast.room], sentences(linked, telling.tell(cast, lapses) or ""))
    for wait in new_waits(done.state, before):
        cast.moment.stop_clock(_owner(cast.room, wait.serial))


def _owner(room: Room, serial: int) -> Owner:
    return f"table {room.id}", serial


def _start_clock(cast: Cast, wait: Wait, sent: set[str]) -> None:
    room, seconds = cast.room, showing.seconds_to_answer(cast)
    expire = partial(_expire, room.id, wait.serial)
    warn = partial(_warn, room.id, wait.serial, seconds / 4)
    owner = _owner(room, wait.serial)
    cast.moment.start_clock(Clock(owner, seconds, expire, warn, [room], set(sent)))


def _cast_in(moment: Moment, room_id: int) -> Cast | None:
    room, table = moment.world.rooms.get(room_id), moment.store.tables.open_in(room_id)
    return Cast(moment, room, table) if room and table else None


def _warn(room_id: int, serial: int, seconds: float, moment: Moment) -> None:
    cast = _cast_in(moment, room_id)
    if cast and (wait := next((w for w in cast.table.waits if w.serial == serial), None)):
        names, time = cast.calls(wait.awaited), show_duration(seconds)
        warning = Line("table.wait.warning", names=names, time=time)
        moment.nudge(cast.room, moment.world.voice_of(cast.room.arena).render(warning))


def _expire(room_id: int, serial: int, moment: Moment) -> None:
    if cast := _cast_in(moment, room_id):
        done = step(cast.table, actions.Expire(serial), moment.world.chance.roll)
        if isinstance(done, Stepped):
            after = Cast(moment, cast.room, done.state)
            record(after, cast.table, telling.tell(after, done.events), Deed(None, ""))
