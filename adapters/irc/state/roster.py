"""Who is on the network, as far as the bot can see, and how to reach them."""

from collections import deque
from dataclasses import dataclass, field

from cachetools import FIFOCache

from adapters.events import Changed, Person, Sink
from adapters.irc.protocol.dialect import Dialect

REMEMBERED = 2000


@dataclass(eq=False, slots=True)
class Client:
    """One person's connection. If it is in none of the rooms, its nick may change hands unseen."""

    person: Person
    source: str  # "nick!user@host" as the server writes it, or a bare nick until more is known
    ranks: dict[str, set[str]] = field(default_factory=dict)  # modes, for each room it is in
    account_known: bool = False
    introduced: bool = False  # the bot may know of it, so must hear of changes
    involved: bool = False  # the bot has looked for them, called on them or written to them
    hidden: bool = False  # in a room that shows only what they say, and not their leaving
    probed: bool = False  # its client has been asked for a sign of life
    lent: set[str] = field(default_factory=set)  # the rooms in which its voice is the bot's gift
    spoke: int = 0  # higher is later

    @property
    def is_in_sight(self) -> bool:
        return bool(self.ranks) and not self.hidden


class Roster:
    """The rooms' members, and recent strangers: people outside them who have written in."""

    def __init__(self, dialect: Dialect, sink: Sink) -> None:
        self._dialect = dialect
        self._sink = sink
        self._members: dict[str, Client] = {}  # by folded nick
        self._accounts: dict[str, list[Client]] = {}  # members only
        self._strangers: FIFOCache[str, Client] = FIFOCache(REMEMBERED)  # by key
        self._former_masks: FIFOCache[str, Client] = FIFOCache(REMEMBERED)
        self._hidden: deque[Client] = deque()
        self._messages = 0

    def member(self, nick: str) -> Client | None:
        return self._members.get(self._dialect.fold(nick))

    def everyone(self) -> list[Client]:
        return list(self._members.values())

    def in_room(self, room: str) -> list[Client]:
        return [client for client in self._members.values() if room in client.ranks]

    def locate(self, key: str) -> Client | None:
        """Return the member with this mask, or of those with this account the last to speak."""
        if clients := self._accounts.get(key):
            return clients[0] if len(clients) == 1 else max(clients, key=lambda c: c.spoke)
        client = self._members.get(key.partition("!")[0])
        return client if client and client.person.mask == key else None

    def route(self, key: str) -> Client | None:
        """Return who gets a private message for this key. A guest is followed to a new nick."""
        client = self._former_masks.get(key)
        if client is None or not client.ranks:
            client = self.locate(key)
        stranger = self._strangers.get(key)
        return stranger if stranger and (not client or stranger.spoke > client.spoke) else client

    def enter(self, room: str, source: str) -> Client:
        nick = source.partition("!")[0]
        client = self.member(nick)
        if client is None:
            client = Client(self.person(source, None), source)
            self._members[self._dialect.fold(nick)] = client
            self._strangers.pop(client.person.key, None)
        client.ranks.setdefault(room, set())
        return client

    def hide(self, client: Client) -> Client | None:
        """Mark a member as one whose leaving is not shown. Return the oldest if too many are."""
        client.hidden = True
        self._hidden.append(client)
        oldest = self._hidden.popleft() if len(self._hidden) > REMEMBERED else None
        return oldest if oldest and oldest.hidden else None

    def leave(self, client: Client, room: str | None = None) -> None:
        """Take someone out of one room, or off the network."""
        client.lent.difference_update([room] if room else client.ranks)
        if room is None:
            client.ranks.clear()
        elif client.ranks.pop(room, None) is None or client.ranks:
            return
        self._unindex(client)
        if room is not None and client.spoke:
            self._strangers[client.person.key] = client

    def update(self, client: Client, source: str, account: str | None) -> None:
        """Give a client a new nick, host or account, and report `Changed`."""
        before = client.person
        if source == client.source and account == before.account:
            return
        after = self.person(source, account)
        if (holder := self.member(after.name)) and holder is not client:
            self.leave(holder)  # the server knows best: that one's departure was missed
        self._unindex(client)
        client.person, client.source = after, source
        self._members[self._dialect.fold(after.name)] = client
        if account:
            self._accounts.setdefault(account, []).append(client)
            if (stranger := self._strangers.get(account)) and stranger.person == after:
                self.forget(stranger)
        if before.mask and before.mask != after.mask:
            self._former_masks[before.mask] = client
        if client.introduced and before.mask:
            self._sink(Changed(before, after))

    def speaker(self, source: str, tagged: str | None) -> Client:
        """Note who is speaking. Where messages are tagged, no tag means no account."""
        client = self.member(source.partition("!")[0])
        if client is None:
            client = self._stranger(source, tagged)
        elif "account-tag" in self._dialect.caps:
            client.account_known = True
            self.update(client, source, tagged)
        else:
            self.update(client, source, client.person.account)
        self._messages += 1
        client.spoke = self._messages
        self._former_masks.pop(client.person.key, None)
        return client

    def forget(self, stranger: Client) -> None:
        self._strangers.pop(stranger.person.key, None)

    def person(self, source: str, account: str | None) -> Person:
        nick, _, origin = source.partition("!")
        return Person(nick, account, f"{self._dialect.fold(nick)}!{origin}" if origin else None)

    def _stranger(self, source: str, account: str | None) -> Client:
        client = Client(self.person(source, account), source)
        if account and (guest := self._strangers.pop(client.person.mask or "", None)):
            self._sink(Changed(guest.person, client.person))
        self._strangers[client.person.key] = client
        return client

    def _unindex(self, client: Client) -> None:
        self._members.pop(self._dialect.fold(client.person.name), None)
        if account := client.person.account:
            self._accounts[account].remove(client)
            if not self._accounts[account]:
                del self._accounts[account]
