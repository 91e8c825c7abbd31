"""Updating campaigns when two deckers are linked or merged into one."""

from bot.deckers.merger import Merger
from bot.engine.unit_of_work import UnitOfWork
from bot.features.tables.changes import stop_clocks
from bot.features.tables.narrate import happenings
from bot.features.tables.narrate.cast import Cast, sentences
from bot.narration.line import Line
from rules.table import Stepped, Table, actions, events, step


def relink(work: UnitOfWork, merger: Merger) -> None:
    """Give the decker who remains the sheets and the GM's seats of both."""
    action = actions.Relink(merger.absorbed.id, merger.keeper.id)

    def moved(table: Table) -> Stepped:
        done = step(table, action, work.world.chance.roll)
        return done if isinstance(done, Stepped) else Stepped(table, ())

    tables = work.store.tables
    tables.revise_memories(action.old, lambda table: moved(table).state)
    for campaign in tables.that_may_hold(action.old):
        before, done = campaign.table, moved(campaign.table)
        tables.save(campaign.id, done.state)
        if done.events and before.is_open and (room := work.world.rooms.get(campaign.room_id)):
            _tell_of_link(Cast(work, room, campaign, done.state), before, done, action.new)
    tables.absorb(action.new, action.old)


def _tell_of_link(cast: Cast, before: Table, done: Stepped, decker_id: int) -> None:
    lapses = tuple(event for event in done.events if isinstance(event, events.Lapsed))
    had_two = len(lapses) < len(done.events)
    linked = Line("table.sheet.linked", name=cast.name(decker_id)) if had_two else ""
    cast.work.announce([cast.room], sentences(linked, happenings.tell(cast, lapses) or ""))
    stop_clocks(cast.work, cast.room.id, before, done.state)
