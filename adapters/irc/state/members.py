"""Keeping the roster up to date from JOIN, PART, QUIT, NICK, WHO and the like."""

from collections.abc import Callable
from functools import partial

from adapters.events import Arrived, Person, Sink
from adapters.irc.protocol.dialect import Dialect, account_named
from adapters.irc.protocol.lines import IrcLine
from adapters.irc.sending.pacer import Outlet
from adapters.irc.state.departures import Departures
from adapters.irc.state.rooms import WHO_TOKEN, Phase, Room, Rooms
from adapters.irc.state.roster import Client, Roster

# A server shows a new host to those without `chghost` as one of these quits, and a JOIN.
_NEW_HOST = ("Registered", "Changing host")
_REJOIN_SECONDS = 2


class Members:
    def __init__(
        self, dialect: Dialect, roster: Roster, rooms: Rooms, outlet: Outlet, sink: Sink
    ) -> None:
        self._dialect = dialect
        self._roster = roster
        self._rooms = rooms
        self._outlet = outlet
        self._sink = sink
        self._departures = Departures(dialect, roster, outlet, sink)
        self._rejoining: set[Client] = set()
        self.handlers: dict[str, Callable[[IrcLine], None]] = {
            "JOIN": self._join,
            "PART": self._part,
            "KICK": self._kick,
            "CHGHOST": self._chghost,
            "ACCOUNT": self._account,
            "312": self._departures.on_server_named,
            "315": self._end_of_who,
            "352": self._plain_who,
            "353": self._names,
            "354": self._whox,
            "402": self._departures.on_no_such_server,
        }

    def speaker(self, line: IrcLine, room: Room | None) -> Client:
        """Return who sent a message. One who speaks in a room is added to it, even if hidden."""
        client = self._doubt_hidden(line)
        is_new = room and room.phase is not Phase.LISTING
        is_new = is_new and not (room and client and room.name in client.ranks)
        if room and is_new:
            entered = self._roster.enter(room.name, line.source)
            if client is None and (oldest := self._roster.hide(entered)):
                self.vanished(oldest)
        client = self._roster.speaker(line.source, account_named(line.tags.get("account", "")))
        if is_new:
            self._sink(Arrived(client.person))
        return client

    def author(self, line: IrcLine) -> Person | None:
        """Return who gave a command such as KICK or MODE, or None if the server did."""
        if client := self._roster.member(line.nick):
            return client.person
        account = account_named(line.tags.get("account", ""))
        return self._roster.person(line.source, account) if "!" in line.source else None

    def vanished(self, client: Client) -> None:
        """Remove someone who turns out to have left unseen."""
        self._roster.forget(client)
        if client.ranks:
            self._roster.leave(client)
            self._departures.left(client.person)

    def quit(self, line: IrcLine, *, in_netsplit: bool) -> None:
        client, message = self._roster.member(line.nick), line.param(0)
        if client is None:
            return
        if message in _NEW_HOST and self._dialect.software.marks_quits:
            # Until the JOIN, a secret is sent only after a WHOIS.
            client.hidden = True
            self._rejoining.add(client)
            self._outlet.later(_REJOIN_SECONDS, partial(self._never_rejoined, client))
            return
        self._roster.leave(client)
        if client.introduced and in_netsplit:
            self._departures.left(client.person, netsplit=True)
        elif client.introduced:
            self._departures.quit(client, message)

    def renamed(self, line: IrcLine) -> None:
        if (client := self._doubt_hidden(line)) and line.param(0):
            source = line.param(0) + line.source.removeprefix(line.nick)
            self._roster.update(client, source, client.person.account)

    def _never_rejoined(self, client: Client) -> None:
        if client in self._rejoining:
            self._rejoining.remove(client)
            self.vanished(client)

    def _doubt_hidden(self, line: IrcLine) -> Client | None:
        """Return the member who sent a line, if any.

        A hidden member leaves unseen, so their nick from another user@host is someone else, and
        they are removed.
        """
        client = self._roster.member(line.nick)
        if client and client.hidden and client.person.origin != line.source.partition("!")[2]:
            self.vanished(client)
            return None
        return client

    def _join(self, line: IrcLine) -> None:
        room = self._rooms.get(line.param(0))
        if self._dialect.is_me(line.nick):
            self._dialect.origin = line.source.partition("!")[2] or self._dialect.origin
            self._rooms.entered(line.param(0), line.tags.get("time", ""))
        elif room and room.joined and "!" in line.source:
            self._other_joined(line, room)

    def _other_joined(self, line: IrcLine, room: Room) -> None:
        dialect, known = self._dialect, self._roster.member(line.nick)
        if known in self._rejoining:
            self._rejoining.discard(known)
            known.account_known = False
        else:
            self._doubt_hidden(line)
        client = self._roster.enter(room.name, line.source)
        client.hidden = False
        account = client.person.account
        if "extended-join" in dialect.caps and dialect.has_accounts:
            account, client.account_known = account_named(line.param(1)), True
        elif dialect.has_accounts and not client.account_known:
            self._rooms.ask_who(line.nick)
        self._roster.update(client, line.source, account)
        if room.phase is not Phase.LISTING:
            client.introduced = True
            self._sink(Arrived(client.person))

    def _part(self, line: IrcLine) -> None:
        self._removed(line.nick, line.param(0), "the server took the bot out of the channel")

    def _kick(self, line: IrcLine) -> None:
        reason = f"kicked by {line.nick}: {line.reason}"
        self._removed(line.param(1), line.param(0), reason, self.author(line))

    def _removed(self, nick: str, channel: str, reason: str, by: Person | None = None) -> None:
        room = self._rooms.get(channel)
        if self._dialect.is_me(nick):
            self._rooms.removed(channel, reason, by)
        elif room and room.joined and (client := self._roster.member(nick)):
            self._roster.leave(client, room.name)
            if client.introduced and not client.ranks:
                self._departures.left(client.person, stays=True)

    def _chghost(self, line: IrcLine) -> None:
        origin = f"{line.param(0)}@{line.param(1)}"
        if self._dialect.is_me(line.nick):
            self._dialect.origin = origin
        elif client := self._roster.member(line.nick):
            self._roster.update(client, f"{line.nick}!{origin}", client.person.account)

    def _account(self, line: IrcLine) -> None:
        self._doubt_hidden(line)
        if self._dialect.is_me(line.nick):
            self._dialect.account = account_named(line.param(0))
        elif client := self._roster.member(line.nick):
            client.account_known = True
            self._roster.update(client, line.source, account_named(line.param(0)))

    def _names(self, line: IrcLine) -> None:
        room = self._rooms.get(line.param(2))
        if room and room.phase is Phase.LISTING:
            for entry in line.reason.split(" "):
                modes, source = self._dialect.split_prefixes(entry)
                if self._dialect.is_me(source.partition("!")[0]):
                    room.modes.own = modes
                elif source:
                    self._roster.enter(room.name, source).ranks[room.name] = modes

    def _plain_who(self, line: IrcLine) -> None:
        user, host, server, nick = [line.param(index) for index in range(2, 6)]
        self._who(user, host, server, nick, None)

    def _whox(self, line: IrcLine) -> None:
        if line.param(1) == WHO_TOKEN:
            user, host, server, nick, account = [line.param(index) for index in range(3, 8)]
            self._who(user, host, server, nick, account)

    def _who(self, user: str, host: str, server: str, nick: str, account: str | None) -> None:
        """Fill gaps from a WHO reply, which may be stale. Ranks come only from NAMES and MODE."""
        if self._dialect.is_me(nick):
            self._dialect.server = server
        elif (client := self._roster.member(nick)) and not client.hidden:
            source = client.source if client.person.mask else f"{nick}!{user}@{host}"
            known = client.person.account
            if account is not None and self._dialect.has_accounts and not client.account_known:
                known, client.account_known = account_named(account), True
            self._roster.update(client, source, known)

    def _end_of_who(self, line: IrcLine) -> None:
        room = self._rooms.get(line.param(1))
        if room and room.phase is Phase.LISTING and not room.awaits_masks:
            self._rooms.up(room)
