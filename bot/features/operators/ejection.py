"""Who put the referee out of a room."""

from bot.chat import rights
from bot.engine.news import RoomDown
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Line, joined


def record(work: UnitOfWork, news: RoomDown) -> None:
    """Enter a kick, ban or mute of the referee in the audit trail, since it stops duels."""
    if news.by is None:
        return
    room = news.room
    duels = joined(f"#{live.id}" for live in work.store.live_duels.in_room(room.id))
    deed = Line("ref.barred", room=room.name, duels=duels or Line("ref.none"))
    rights.record(work, room, news.by, deed)
