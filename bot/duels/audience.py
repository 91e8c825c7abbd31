"""Who hears of a duel: the room of each decker or, for a private practice, the decker alone."""

from adapters.text import Span, Text
from bot.engine.moment import Moment, call
from bot.engine.places import Room
from bot.narration.line import Field
from bot.narration.voice import in_rotation
from bot.store.bouts import Bout, Corner
from bot.store.deckers import Identity

SPACE = (Span(" "),)


def identity_of(moment: Moment, corner: Corner) -> Identity:
    if corner.identity_id is None:
        raise ValueError("the house has no identity")
    return moment.store.deckers.identity(corner.identity_id)


def call_on(moment: Moment, corner: Corner) -> Field:
    return corner.handle if corner.house else call(identity_of(moment, corner))


def rooms_of(moment: Moment, bout: Bout) -> list[Room]:
    """Those that the config still has."""
    known, first, second = moment.world.rooms, bout.challenger.room_id, bout.defender.room_id
    return [known[i] for i in ((first,) if first == second else (first, second)) if i in known]


def is_reachable(moment: Moment, bout: Bout) -> bool:
    for corner in (bout.challenger, bout.defender):
        room = moment.world.rooms.get(corner.room_id)
        if room is None or not room.is_up or corner.absence == "cut off":
            return False
    return True


def render(moment: Moment, bout: Bout, said: Field) -> Text:
    return moment.world.voice(bout.voice).render(said, in_rotation(bout.flavour, bout.told))


def narrate(
    moment: Moment, bout: Bout, text: Text, flourish: Text = (), heard_in: Room | None = None
) -> set[str]:
    """Return the transaction ids. A flourish goes wherever it has not been heard."""
    if bout.private:
        moment.whisper(identity_of(moment, bout.challenger), text)
        return set()
    return {
        moment.narrate(room, flourish + text if room is not heard_in else text)
        for room in rooms_of(moment, bout)
    }


def aside(moment: Moment, bout: Bout, corner: Corner, said: Field) -> None:
    """For one decker's room alone, and not worth repeating after a restart."""
    text = render(moment, bout, said)
    if bout.private:
        moment.whisper(identity_of(moment, corner), text)
    elif room := moment.world.rooms.get(corner.room_id):
        moment.nudge(room, text)
