"""Updating campaigns when two deckers are made one, or parted again."""

from bot.deckers.merger import Merger, Parted
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import RefusedError, quoted
from rules.table import Stepped, Table, actions, step


def relink(work: UnitOfWork, merger: Merger) -> None:
    """Give the decker who remains the sheets and the GM's seats of both.

    It is refused if both sit at one table, where it could not be undone.
    """
    old, new, tables = merger.absorbed.id, merger.keeper.id, work.store.tables
    campaigns = tables.that_may_hold(old)
    seats = [each for each in campaigns if _seats(each.table, old)]
    if shared := next((each for each in seats if _seats(each.table, new)), None):
        raise RefusedError("table.both_seated", campaign=quoted(shared.name))
    named = [each.id for each in campaigns if each.named_by == old]
    work.store.merges.note_campaigns(new, [each.id for each in seats], named)
    tables.revise_memories(old, lambda table: _moved(work, table, old, new))
    for campaign in campaigns:
        tables.save(campaign.id, _moved(work, campaign.table, old, new))
    tables.absorb(new, old)


def hand_back(work: UnitOfWork, parted: Parted) -> None:
    done, tables = parted.merge, work.store.tables
    for campaign in filter(None, map(tables.get, done.campaigns)):
        tables.save(campaign.id, _moved(work, campaign.table, done.keeper_id, done.absorbed_id))
        tables.clear_undo(campaign.id)  # or `!undo` would seat the wrong one again
    for campaign in filter(None, map(tables.get, done.named)):
        if campaign.named_by == done.keeper_id:
            tables.rename(campaign.id, campaign.name, done.absorbed_id)


def _seats(table: Table, decker_id: int) -> bool:
    return table.gm == decker_id or bool(table.character(decker_id) or table.wait_of(decker_id))


def _moved(work: UnitOfWork, table: Table, old: int, new: int) -> Table:
    done = step(table, actions.Relink(old, new), work.world.chance.roll)
    return done.state if isinstance(done, Stepped) else table
