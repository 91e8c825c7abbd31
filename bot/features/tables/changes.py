"""Storing a change to a table, and running the clocks of the checks that wait there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from adapters.text import bare
from bot.durations import show_duration
from bot.engine.clocks import ClockKind, Owner
from bot.engine.news import RoomMoved, RoomUp
from bot.engine.unit_of_work import UnitOfWork
from bot.features.tables import journal_entries, nights
from bot.features.tables.narrate import happenings, status
from bot.features.tables.narrate.cast import Cast
from bot.narration.line import Field, Line
from bot.store.journal import Entry
from bot.store.tables import Deed
from rules.table import Stepped, Table, Wait, actions, step


@dataclass(frozen=True, slots=True)
class WaitOwner(Owner):
    room_id: int
    serial: int

    @property
    def key(self) -> str:
        return f"table {self.room_id} {self.serial}"


WAIT = ClockKind[WaitOwner]("table wait", warns=True, kept=True)


def record(
    after: Cast, before: Table, said: Field, deed: Deed | None = None, entries: Sequence[Entry] = ()
) -> None:
    """Store a change and tell the room. With a `deed`, the GM can undo it and its entries."""
    work, room, table, campaign_id = after.work, after.room, after.table, after.campaign.id
    written = work.store.journal.write(campaign_id, list(entries), work.now)
    if table != before:
        work.store.tables.save(campaign_id, table)
    if table.gm != before.gm or table.is_open != before.is_open:
        # Undo never unseats a GM, nor reaches back to another sitting.
        work.store.tables.clear_undo(campaign_id)
    elif deed:
        # Even if it changed nothing, or an undo that is meant for it would take the one before.
        work.store.tables.remember(campaign_id, before, deed._replace(journal=written))
    if entries:
        nights.watch(after)
    sent = work.announce([room], said) if said else set()
    stop_clocks(work, room.id, before, table)
    for wait in _new_waits(before, table):
        _start_clock(after, wait, sent)


def stop_clocks(work: UnitOfWork, room_id: int, before: Table, after: Table) -> None:
    for wait in _new_waits(after, before):
        work.stop_clock(WaitOwner(room_id, wait.serial))


def _new_waits(before: Table, after: Table) -> list[Wait]:
    known = {wait.serial for wait in before.waits}
    return [wait for wait in after.waits if wait.serial not in known]


def room_up(work: UnitOfWork, news: RoomUp) -> None:
    """Restart the clocks of a room's waiting checks with the time that was left, and prompt."""
    room = news.room
    if not (room.is_up and (cast := Cast.open_in(work, room.id))):
        return
    nights.watch(cast)
    for wait in cast.table.waits:
        if not work.clock(WaitOwner(room.id, wait.serial)):
            _start_clock(cast, wait, _remind(cast, wait))


def room_moved(work: UnitOfWork, news: RoomMoved) -> None:
    if news.replaces:
        work.store.tables.move_room(news.old_id, news.room.id)


def _remind(cast: Cast, wait: Wait) -> set[str]:
    """Repeat a prompt and return its transactions, unless the same one is still unsent."""
    work, room = cast.work, cast.room
    text = work.world.voice_of(room.arena).render(
        status.reminder(cast, wait, _time_left(cast, wait))
    )
    unheard = {
        row.transaction
        for row in work.store.traffic.unsent(room.id)
        if bare(text) in bare(row.text) and room.network.outbox.holds(room.name, row.transaction)
    }
    return unheard or {work.narrate(room, text)}


def _start_clock(cast: Cast, wait: Wait, sent: set[str]) -> None:
    owner = WaitOwner(cast.room.id, wait.serial)
    cast.work.start_clock(WAIT, owner, _time_left(cast, wait), [cast.room], sent)


def _time_left(cast: Cast, wait: Wait) -> float:
    owner = WaitOwner(cast.room.id, wait.serial)
    return cast.work.time_left(owner, status.seconds_to_answer(cast))


def warn(work: UnitOfWork, owner: WaitOwner, seconds: float) -> None:
    cast = Cast.open_in(work, owner.room_id)
    if cast and (wait := next((w for w in cast.table.waits if w.serial == owner.serial), None)):
        names, time = cast.calls(wait.awaited), show_duration(seconds)
        warning = Line("table.wait.warning", names=names, time=time)
        work.nudge(cast.room, work.world.voice_of(cast.room.arena).render(warning))


def expire(work: UnitOfWork, owner: WaitOwner) -> None:
    if cast := Cast.open_in(work, owner.room_id):
        done = step(cast.table, actions.Expire(owner.serial), work.world.chance.roll)
        if isinstance(done, Stepped):
            after = replace(cast, table=done.state)
            entries = journal_entries.entries(done.state, done.events, None, "")
            record(after, cast.table, happenings.tell(after, done.events), Deed(None, ""), entries)
