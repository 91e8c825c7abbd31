"""Lending voice to players, so that the server does not drop their lines, and taking it back.

Voice also gets round `+m`, a ban and a quiet. So nobody is lent it against what an op has done.
"""

import hashlib
from collections.abc import Collection

from cachetools import TTLCache

from adapters.irc.protocol.dialect import Dialect
from adapters.irc.sending.pacer import Outlet
from adapters.irc.state.rooms import Room
from adapters.irc.state.roster import Client, Roster

_USUAL_MODES, _MOST_MODES = 3, 6  # in one line
_MOST_ASKED, _ECHO_SECONDS = 1000, 15  # a change is not asked for twice within these


class Voices:
    def __init__(self, dialect: Dialect, roster: Roster, outlet: Outlet) -> None:
        self._dialect = dialect
        self._roster = roster
        self._outlet = outlet
        self._earlier: set[str] = set()  # by digest: loans that this link has not seen take effect
        self._listing: set[Room] = set()  # whose bans and quiets have been asked for
        self._asked: TTLCache[tuple[str, str, str], None] = TTLCache(_MOST_ASKED, _ECHO_SECONDS)

    def can_lend(self, room: Room) -> bool:
        return not room.modes.own.isdisjoint(self._dialect.operator_modes)

    def recall(self, digests: Collection[str]) -> None:
        self._earlier = set(digests)

    def loans(self) -> list[str]:
        """Return digests by which a later link can tell which voices are the bot's to take."""
        now = {_digest(room, client) for client in self._roster.everyone() for room in client.lent}
        return sorted(now | self._earlier)

    def changed(self, room: Room, client: Client, *, given: bool, by_the_bot: bool) -> None:
        """Note that someone's voice was given or taken."""
        (client.lent.add if given and by_the_bot else client.lent.discard)(room.name)
        self._asked.pop((room.name, "+v" if given else "-v", client.person.name), None)
        if not by_the_bot:
            (room.devoiced.discard if given else room.devoiced.add)(client.person.key)

    def lend_to(self, room: Room, keys: Collection[str]) -> None:
        """Voice these people, and take back the loans to all others, by one line at most."""
        members = self._roster.in_room(room.name)
        self._claim_earlier(room, members)
        if room in self._listing or not self.can_lend(room):
            return
        if not room.knows_masks:
            room.knows_masks = True
            self._listing.add(room)
            lists = "bq" if self._dialect.software.diverts_to_ops else "b"
            self._outlet.queue(f"MODE {room.name} {lists}")
            self._outlet.fence(lambda: self._listing.discard(room))
        elif changes := self._changes(room, members, keys)[: self._most_in_a_line]:
            self._asked.update(dict.fromkeys([(room.name, *each) for each in changes]))
            lent = (each for each in members if ("+v", each.person.name) in changes)
            self._earlier |= {_digest(room.name, each) for each in lent}  # in case of a crash now
            modes, nicks = zip(*changes, strict=True)
            self._outlet.queue(f"MODE {room.name} {''.join(modes)} {' '.join(nicks)}")

    @property
    def _most_in_a_line(self) -> int:
        allowed = self._dialect.tokens.get("MODES", "")
        return min(int(allowed) if allowed.isdecimal() else _USUAL_MODES, _MOST_MODES) or 1

    def _claim_earlier(self, room: Room, members: list[Client]) -> None:
        if here := {each for each in self._earlier if each.startswith(_short(room.name))}:
            self._earlier -= here
            for client in members:
                if "v" in client.ranks[room.name] and _digest(room.name, client) in here:
                    client.lent.add(room.name)

    def _changes(
        self, room: Room, members: list[Client], keys: Collection[str]
    ) -> list[tuple[str, str]]:
        changes = []
        for client in members:
            person = client.person
            is_wanted = (person.key in keys or person.mask in keys) and self._may_have(room, client)
            if is_wanted and not client.ranks[room.name] and "m" not in room.modes.flags:
                changes.append(("+v", person.name))
            elif not is_wanted and room.name in client.lent:
                changes.append(("-v", person.name))
        return sorted(each for each in changes if (room.name, *each) not in self._asked)

    def _may_have(self, room: Room, client: Client) -> bool:
        source, account = client.source, client.person.account
        listed = {m for m, mask in room.modes.masks if self._dialect.matches(mask, source, account)}
        return client.person.key not in room.devoiced and (not listed or "e" in listed)


def _short(name: str) -> str:
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:6]


def _digest(room: str, client: Client) -> str:
    """Too short to identify anyone, since it is stored."""
    return _short(room) + _short(client.person.key)
