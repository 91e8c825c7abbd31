"""How the people and characters at a table are named."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.engine.places import Room
from bot.engine.unit_of_work import UnitOfWork, call
from bot.narration.line import Field, Line, joined, listed, quoted
from bot.store.people.deckers import Identity
from bot.store.tables import Campaign
from rules.table import Character, Table, Who


@dataclass(frozen=True)
class Cast:
    """A table in its room, with the ways to name, list or call on each character."""

    work: UnitOfWork
    room: Room
    campaign: Campaign  # as it was stored
    table: Table  # as it stands
    for_gm: bool = False  # whether hidden characters can be looked up

    @classmethod
    def of(
        cls, work: UnitOfWork, room: Room, campaign: Campaign, *, for_gm: bool = False
    ) -> "Cast":
        return cls(work, room, campaign, campaign.table, for_gm)

    @classmethod
    def open_in(cls, work: UnitOfWork, room_id: int) -> "Cast | None":
        room, campaign = work.world.rooms.get(room_id), work.store.tables.current(room_id)
        return cls.of(work, room, campaign) if room and campaign else None

    @property
    def visible(self) -> list[Character]:
        return [c for c in self.table.characters if self.for_gm or not c.hidden]

    def name(self, who: Who) -> Field:
        """Return a character's own name, quoted as a player's text, or else their handle."""
        own = self._own_name(who)
        return quoted(own) if own else self.handle(int(who))

    def names(self, several: Iterable[Who]) -> Field:
        return series([self.name(who) for who in several])

    def listed(self, who: Who) -> Field:
        """Return the name in a form that does not notify its player."""
        return listed(self._own_name(who) or self.handle(int(who)))

    def call(self, who: Who) -> Field:
        """Return the name in a form that notifies whoever plays the character."""
        if isinstance(who, str):
            return Line("table.played_by", name=self.name(who), gm=self.call(self.table.gm))
        identity = self.in_room(who)
        player = call(identity) if identity else self.handle(who)
        if self._own_name(who):
            return Line("table.character.of", name=self.name(who), player=player)
        return player

    def calls(self, several: Iterable[Who]) -> Field:
        return series([self.call(who) for who in several])

    def in_room(self, decker_id: int) -> Identity | None:
        """Return the identity by which a decker is present in the room, if they are."""
        network = self.room.network
        for identity in self.work.store.deckers.identities(decker_id):
            person = identity.network_id == network.id and network.locate(identity.key)
            if person and self.room.holds(person):
                return identity
        return None

    def handle(self, decker_id: int) -> str:
        return self.work.store.deckers.get(decker_id).handle

    def _own_name(self, who: Who) -> str | None:
        if isinstance(who, str):
            return who
        character = self.table.character(who)
        return character.name if character and who != self.table.gm else None


def series(items: list[Field], last: str = "prompt.and") -> Field:
    """Join items as in: A, B and C."""
    return joined([joined(items[:-1]) or "", *items[-1:]], Line(last))


def sentences(*parts: Field) -> Field:
    return joined(parts, " ")


def counted(thing: str, count: int) -> Line:
    return Line(f"table.count.{thing}.{'one' if count == 1 else 'many'}", count=count)


def titled(name: str) -> Field:
    """Capitalise a skill or stat. It is quoted, since at a plain table a player chose it."""
    words = (word[:1].upper() + word[1:] for word in name.split())
    return quoted(" ".join(words).replace("Anti-p", "Anti-P"))
