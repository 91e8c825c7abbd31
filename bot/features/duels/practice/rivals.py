"""The house's named players, as deckers meet them. How each plays is in `rules.house.rivals`."""

from bot.engine.unit_of_work import UnitOfWork
from bot.store.live_duels import Participant

# From easy to hard.
AVATARS = {
    "vanity": "a peacock made of mirrors",
    "heckle": "a hyena with a megaphone",
    "mirage": "a fox that is mostly heat haze",
    "bulwark": "a bank vault on four legs",
    "cascade": "a hummingbird of white water",
    "quicksilver": "a mannequin of liquid metal",
    "sledge": "a pile driver in a bowler hat",
    "oracle": "a blindfolded owl",
}


def seated(work: UnitOfWork, name: str, room_id: int) -> Participant:
    """A decker may have the same handle, and must not be taken for the rival."""
    handle = name.title()
    if work.store.deckers.by_handle(handle):
        handle = f"Rival {handle}"
    return Participant(handle, room_id, house=name, avatar=AVATARS[name])


def name_in(handle: str) -> str:
    """From the handle that `seated` gave."""
    return handle.rpartition(" ")[2].lower()
