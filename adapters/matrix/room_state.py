"""A room's members, privacy and power levels, from its state events. nio gets levels wrong."""

from dataclasses import dataclass, field

from adapters.matrix.server.wire import Json, part, string, strings

STATE_TYPES = (
    "m.room.create",
    "m.room.encryption",
    "m.room.history_visibility",
    "m.room.join_rules",
    "m.room.member",
    "m.room.power_levels",
    "m.room.tombstone",
)
# In the create event of a private room that the bot opened: whom it is for.
OPENED_FOR = "netduel.private"

_MODERATOR = 50
_VERSIONS_WITH_PLAIN_CREATORS = {str(number) for number in range(1, 12)}


@dataclass
class Room:
    id: str
    joined: dict[str, str] = field(default_factory=dict)  # user id: display name
    invited: set[str] = field(default_factory=set)
    encrypted: bool = False
    last_thread: str | None = None  # in a private room: the one that they last spoke in
    has_left: set[str] = field(default_factory=set)
    banned: set[str] = field(default_factory=set)
    levels_by: str = ""  # who last changed the power levels
    _state: dict[str, Json] = field(default_factory=dict)

    def apply(self, event: Json) -> None:
        """Take in a state event."""
        kind, key = string(event, "type"), event.get("state_key")
        content = part(event, "content")
        if kind == "m.room.member" and isinstance(key, str):
            self.invited.discard(key)
            (self.banned.add if content.get("membership") == "ban" else self.banned.discard)(key)
            self.joined.pop(key, None)
            if content.get("membership") == "join":
                self.joined[key] = string(content, "displayname")
            elif content.get("membership") == "invite":
                self.invited.add(key)
            else:
                self.has_left.add(key)
        elif kind in STATE_TYPES and key == "":
            self._state[kind] = event
            self.encrypted |= kind == "m.room.encryption"  # it can never be turned off
            if kind == "m.room.power_levels":
                self.levels_by = string(event, "sender")

    def _content(self, kind: str) -> Json:
        return part(self._state, kind, "content")

    @property
    def replacement(self) -> str:
        """The id of the room that this one was upgraded to, if it was."""
        return string(self._content("m.room.tombstone"), "replacement_room")

    @property
    def upgrader(self) -> str:
        return string(part(self._state, "m.room.tombstone"), "sender")

    def opened_for(self, bot: str) -> str:
        """Return the person for whom the bot opened this room, or "" if it did not."""
        create = part(self._state, "m.room.create")
        return string(part(create, "content"), OPENED_FOR) if create.get("sender") == bot else ""

    def is_private(self, bot: str, person: str) -> bool:
        """Whether this person, and nobody else, can read what the bot says here."""
        return (
            (self.joined.keys() | self.invited) - {bot} == {person}
            and self._content("m.room.join_rules").get("join_rule", "invite") == "invite"
            and self._content("m.room.history_visibility").get("history_visibility")
            != "world_readable"
            and not self.replacement
        )

    @property
    def is_public(self) -> bool:
        return self._content("m.room.join_rules").get("join_rule") == "public"

    def is_vacant(self, bot: str) -> bool:
        """Whether the bot opened it, and its invitation has not gone through."""
        others = (self.joined.keys() | self.invited | self.has_left) - {bot}
        return bool(self.opened_for(bot)) and not others

    def is_moderator(self, user: str) -> bool:
        return user in self.joined and self._power(user) >= _MODERATOR

    def may_speak(self, user: str) -> bool:
        levels = self._content("m.room.power_levels")
        kind = "m.room.encrypted" if self.encrypted else "m.room.message"
        needed = part(levels, "events").get(kind, levels.get("events_default"))
        return self._power(user) >= _level(needed)

    def _power(self, user: str) -> float:
        create = self._content("m.room.create")
        creator = part(self._state, "m.room.create").get("sender")
        # From version 12, creators outrank everyone and are not listed in the power levels.
        supreme = (string(create, "room_version") or "1") not in _VERSIONS_WITH_PLAIN_CREATORS
        if supreme and user in (creator, *strings(create, "additional_creators")):
            return float("inf")
        if "m.room.power_levels" not in self._state:
            return 100 if user == creator else 0
        levels = self._content("m.room.power_levels")
        return _level(part(levels, "users").get(user, levels.get("users_default")))


def _level(value: object) -> int:
    try:
        return int(value) if isinstance(value, int | str) else 0  # old rooms allow "50"
    except ValueError:
        return 0
