"""Taking a decker's words, or the decker, out of every campaign."""

from collections.abc import Collection

from bot.engine.unit_of_work import UnitOfWork
from bot.features.tables import changes
from bot.store.journal import Skills
from bot.store.tables import Campaign
from rules.table import Kind, people


def redact(work: UnitOfWork, decker_id: int, room_ids: Collection[int] | None = None) -> None:
    """Remove a decker's notes, flavour and chosen names, in these rooms or in all.

    They go from the undo history too, which otherwise stays. Nothing is said in chat.
    """
    for campaign in _campaigns(work, decker_id):
        if room_ids is None or campaign.room_id in room_ids:
            _erase(work, campaign, decker_id, forgets=False)


def forget(work: UnitOfWork, decker_id: int) -> None:
    """Redact a decker everywhere, and remove their sheets and rolls. A table of theirs closes."""
    for campaign in _campaigns(work, decker_id):
        _erase(work, campaign, decker_id, forgets=True)


def _campaigns(work: UnitOfWork, decker_id: int) -> list[Campaign]:
    """Return the campaigns whose journal, name, state or undo history holds the decker."""
    tables = work.store.tables
    ids = work.store.journal.campaigns_of(decker_id) | {
        each.id
        for each in tables.that_may_hold(decker_id)
        if each.named_by == decker_id
        or each.table.involves(decker_id)
        or tables.undo_holds(each.id, decker_id)
    }
    return [campaign for campaign in map(tables.get, sorted(ids)) if campaign]


def _erase(work: UnitOfWork, campaign: Campaign, decker_id: int, *, forgets: bool) -> None:
    store, before = work.store, campaign.table
    erased = people.forget if forgets else people.redact
    after = erased(before, decker_id).state
    store.tables.save(campaign.id, after)
    if forgets and before.gm == decker_id:
        store.tables.clear_undo(campaign.id)
    elif forgets:
        store.tables.forget_deeds(campaign.id, decker_id)
    store.tables.revise_undo(campaign.id, lambda earlier: erased(earlier, decker_id).state)
    changes.stop_clocks(work, campaign.room_id, before, after)
    skills: Skills = "none"
    if before.kind is Kind.CHECKS:
        # The skill of a called check is the GM's word, whoever rolled it.
        skills = "all" if before.gm == decker_id else "own"
    (store.journal.forget if forgets else store.journal.redact)(campaign.id, decker_id, skills)
    if campaign.named_by == decker_id:
        name = store.tables.free_name(campaign.room_id, f"campaign {campaign.id}")
        store.tables.rename(campaign.id, name, None)
