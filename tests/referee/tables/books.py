"""A look at what is stored."""

from bot.features.tables.changes import WaitOwner


def table_of(club, room="#arena"):
    room_id = next(each.id for each in club.world.rooms.values() if each.name == room)
    return club.store.tables.open_in(room_id)


async def refused(player, words, *, private=False):
    """Return the answer, having checked that it is one message, and that nothing changed."""
    club = player.club
    before = club.snapshot()
    answer = await (player.msg if private else player.say)(words)
    assert len(club.latest) == 1 and club.snapshot() == before, answer
    return answer


def waiting_clocks(club):
    """The serials of the checks whose clocks are running."""
    return {owner.serial for owner in club.world.clocks.current if isinstance(owner, WaitOwner)}
