"""Who put the referee out of a room."""

from bot.chat import rights
from bot.engine.news import RoomDown
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Line, joined


def record(work: UnitOfWork, news: RoomDown) -> None:
    """A kick, ban or mute stops every duel in the room, so it is an act like any other."""
    if news.by is None:
        return
    room = news.room
    duels = joined(f"#{live.id}" for live in work.store.live_duels.in_room(room.id))
    deed = Line("ref.barred", room=room.name, duels=duels or Line("ref.none"))
    rights.record(work, room, news.by, deed)
