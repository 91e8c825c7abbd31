"""Ending the game session when a night ends by itself, so that Style Points do not outlive it."""

from dataclasses import replace
from functools import partial

from bot.durations import show_duration
from bot.engine.unit_of_work import UnitOfWork
from bot.features.tables.narrate import happenings
from bot.features.tables.narrate.cast import Cast, sentences
from bot.narration.line import Line
from bot.store.journal import NIGHT_GAP, Entry, Topic
from rules.table import Stepped, actions, step


def watch(cast: Cast) -> None:
    """Plan to look at the table again when its night would be over."""
    work = cast.work
    if work.world.timed and (last := _last_of_an_open_night(cast)):
        seconds = max(0, last.at + NIGHT_GAP - work.now) + 1
        job = partial(_look_again, room_id=cast.room.id)
        work.later(f"night {cast.room.id}", seconds, job, [cast.room])


def _look_again(work: UnitOfWork, room_id: int) -> None:
    """End the night if the GM is there to be told. If not, the table's next command ends it."""
    if (cast := Cast.open_in(work, room_id)) and cast.in_room(cast.table.gm):
        end_if_over(cast)


def end_if_over(cast: Cast) -> None:
    """End the session if the journal has been silent for long enough."""
    work, campaign_id, last = cast.work, cast.campaign.id, _last_of_an_open_night(cast)
    if last is None or work.now - last.at <= NIGHT_GAP:
        return
    work.store.journal.restore(campaign_id, [Entry(Topic.END, at=last.at, night=last.night)])
    done = step(
        cast.table, actions.EndSession(cast.table.gm, by_itself=True), work.world.chance.roll
    )
    if not isinstance(done, Stepped) or done.state == cast.table:
        return
    work.store.tables.save(campaign_id, done.state)
    work.store.tables.clear_undo(campaign_id)  # or it would bring the points back unseen
    cast = replace(cast, table=done.state)
    why = Line(
        "table.session.by_itself", gm=cast.call(cast.table.gm), time=show_duration(NIGHT_GAP)
    )
    work.announce([cast.room], sentences(happenings.tell(cast, done.events), why))


def _last_of_an_open_night(cast: Cast) -> Entry | None:
    journal, campaign_id = cast.work.store.journal, cast.campaign.id
    last = journal.last(campaign_id)
    return None if last is None or journal.has_ended(campaign_id, last.night) else last
