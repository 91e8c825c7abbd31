"""The house's named players, as deckers meet them. How each plays is in `rules.house.rivals`."""

from adapters.text import bare
from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork
from bot.narration.line import Line
from bot.store.live_duels import Participant


def seated(work: UnitOfWork, name: str, room: Room) -> Participant:
    """Return the rival as a participant, with a title if a decker has the same handle."""
    render, handle = work.world.voice_of(room.arena).render, name.title()
    if work.store.deckers.by_handle(handle):
        handle = f"{bare(render(Line('rivals.title')))} {handle}"
    return Participant(handle, room.id, house=name, avatar=bare(render(avatar(name))))


def avatar(name: str) -> Line:
    return Line(f"rivals.avatar.{name}")


def name_in(handle: str) -> str:
    """Return the rival's name from a handle that `seated` gave."""
    return handle.rpartition(" ")[2].lower()
