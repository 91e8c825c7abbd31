"""Lines in, events out. There is no socket here."""

from collections import OrderedDict
from collections.abc import Callable

from adapters.addressing import cut_address
from adapters.events import Arrived, PrivateBlocked, Said, Sink
from adapters.irc.departures import Departures
from adapters.irc.dialect import Dialect, account_named
from adapters.irc.lines import Line, unformat
from adapters.irc.pacing import Outlet
from adapters.irc.receipts import Receipts
from adapters.irc.refusals import Refusals
from adapters.irc.rooms import WHO_TOKEN, Phase, Room, Rooms
from adapters.irc.roster import Roster, remember
from adapters.irc.settings import IrcSettings

# Each names the nick or channel that refused, after the bot's own nick.
_CANNOT_SPEAK = {"401", "403", "404", "408", "442", "477", "486", "487", "489", "493", "531", "716"}
_CANNOT_JOIN = {"403", "405", "437", "448", "465", "470", "471", "473", "474", "475", "476", "477"}
_CANNOT_JOIN |= {"479", "480", "485", "489", "495", "500", "519", "520", "926"}
_HISTORY_BATCHES = {"chathistory", "draft/chathistory", "znc.in/playback"}
_MOST_HELD = 100


class Inbound:
    def __init__(self, settings: IrcSettings, outlet: Outlet, sink: Sink) -> None:
        self.dialect = Dialect(settings.nick)
        self.roster = Roster(self.dialect, sink)
        self.rooms = Rooms(settings, self.dialect, self.roster, outlet, sink)
        self.receipts = Receipts(outlet, sink)
        self.refusals = Refusals(settings.network, self.rooms, self.receipts, outlet, sink)
        self._departures = Departures(self.dialect, self.roster, outlet, sink)
        self._wanted_nick = settings.nick
        self._outlet = outlet
        self._sink = sink
        self._message_ids: OrderedDict[str, None] = OrderedDict()
        self._history_batches: OrderedDict[str, None] = OrderedDict()
        self._whispered_to: OrderedDict[str, str] = OrderedDict()  # folded nick to key
        self._handlers: dict[str, Callable[[Line], None]] = {
            **dict.fromkeys(_CANNOT_SPEAK | _CANNOT_JOIN, self._refusal),
            "PRIVMSG": self._privmsg,
            "NOTICE": self._notice,
            "BATCH": self._batch,
            "JOIN": self._join,
            "PART": self._part,
            "KICK": self._kick,
            "QUIT": self._quit,
            "NICK": self._nick,
            "CHGHOST": self._chghost,
            "ACCOUNT": self._account,
            "MODE": self._mode,
            "001": self._welcome,
            "005": lambda line: self.dialect.learn(line.params[1:-1]),
            "312": self._departures.on_server_named,
            "315": self._end_of_who,
            "352": self._plain_who,
            "353": self._names,
            "354": self._whox,
            "396": self._cloaked,
            "402": self._departures.on_no_such_server,
        }

    def read(self, line: Line) -> None:
        handler = self._handlers.get(line.command)
        if handler and line.tags.get("batch") not in self._history_batches:
            handler(line)

    def whispered(self, nick: str, key: str) -> None:
        """Note whom a private message was for, in case it is refused."""
        remember(self._whispered_to, self.dialect.fold(nick), key)

    def regain_nick(self) -> None:
        wanted = self._wanted_nick[: self.dialect.longest_nick]
        if not self.dialect.is_me(wanted) and self.roster.member(wanted) is None:
            self._outlet.queue(f"NICK {wanted}")

    def _privmsg(self, line: Line) -> None:
        if len(line.params) < 2 or "!" not in line.source:
            return
        target, words = line.params[:2]
        room = self.rooms.get(target)
        if self.dialect.is_me(line.nick):
            if room:
                self.receipts.echoed(room.name, words)
            return
        # Any other target, such as "@#channel" or a broadcast, is neither a room nor private.
        meant_for_us = _is_live(line, room) if room else self.dialect.is_me(target)
        if not meant_for_us or words.startswith("\x01") or self._is_repeat(line):
            return
        client = self.roster.speaker(line.source, account_named(line.tags.get("account", "")))
        names = (self.dialect.nick, self._wanted_nick)
        words, addressed = cut_address(unformat(words), names)
        if room is None or room.phase is not Phase.LISTING:
            client.introduced = True
            self._sink(Said(client.person, room.name if room else None, words, addressed))
        elif len(room.held) < _MOST_HELD:
            room.held.append((client, words, addressed))

    def _is_repeat(self, line: Line) -> bool:
        message_id = line.tags.get("msgid")
        if message_id in self._message_ids:
            return True
        if message_id:
            remember(self._message_ids, message_id, None)
        return False

    def _notice(self, line: Line) -> None:
        # A server with neither batches nor time tags announces its history in a notice.
        if "!" not in line.source and (room := self.rooms.get(line.param(0))):
            room.replaying = True

    def _batch(self, line: Line) -> None:
        reference = line.param(0)
        if reference.startswith("+") and line.param(1) in _HISTORY_BATCHES:
            remember(self._history_batches, reference[1:], None)
        else:
            self._history_batches.pop(reference[1:], None)

    def _welcome(self, line: Line) -> None:
        self.dialect.nick = line.param(0)

    def _cloaked(self, line: Line) -> None:
        host = line.param(1)
        user = self.dialect.origin.partition("@")[0]
        self.dialect.origin = host if "@" in host else f"{user}@{host}"

    def _join(self, line: Line) -> None:
        room = self.rooms.get(line.param(0))
        if self.dialect.is_me(line.nick):
            self.dialect.origin = line.source.partition("!")[2] or self.dialect.origin
            if room:
                self.rooms.entered(room, line.tags.get("time", ""))
            else:
                self._outlet.queue(f"PART {line.param(0)}")
        elif room and room.joined and "!" in line.source:
            client = self.roster.enter(room.name, line.source)
            account = client.person.account
            if "extended-join" in self.dialect.caps and self.dialect.has_accounts:
                account, client.account_known = account_named(line.param(1)), True
            elif self.dialect.has_accounts and not client.account_known:
                self.rooms.ask_who(line.nick)
            self.roster.update(client, line.source, account)
            if room.phase is not Phase.LISTING:
                client.introduced = True
                self._sink(Arrived(client.person))

    def _part(self, line: Line) -> None:
        self._removed(line.nick, line.param(0), "the server took the bot out of the channel")

    def _kick(self, line: Line) -> None:
        self._removed(line.param(1), line.param(0), f"kicked by {line.nick}: {line.reason}")

    def _removed(self, nick: str, channel: str, reason: str) -> None:
        room = self.rooms.get(channel)
        if room is None or not room.joined:
            return
        if self.dialect.is_me(nick):
            self.rooms.out(room, reason)
        elif client := self.roster.member(nick):
            self.roster.leave(client, room.name)
            if client.introduced and not client.ranks:
                self._departures.left(client.person)

    def _quit(self, line: Line) -> None:
        if client := self.roster.member(line.nick):
            self.roster.leave(client)
            if client.introduced:
                self._departures.quit(client.person, line.param(0))
        self._nick_freed(line.nick)

    def _nick(self, line: Line) -> None:
        if self.dialect.is_me(line.nick):
            self.dialect.nick = line.param(0)
        elif (client := self.roster.member(line.nick)) and line.param(0):
            source = line.param(0) + line.source.removeprefix(line.nick)
            self.roster.update(client, source, client.person.account)
            self._nick_freed(line.nick)

    def _nick_freed(self, nick: str) -> None:
        if self.dialect.fold(nick) == self.dialect.fold(self._wanted_nick):
            self.regain_nick()

    def _chghost(self, line: Line) -> None:
        origin = f"{line.param(0)}@{line.param(1)}"
        if self.dialect.is_me(line.nick):
            self.dialect.origin = origin
        elif client := self.roster.member(line.nick):
            self.roster.update(client, f"{line.nick}!{origin}", client.person.account)

    def _account(self, line: Line) -> None:
        if client := self.roster.member(line.nick):
            client.account_known = True
            self.roster.update(client, line.source, account_named(line.param(0)))

    def _mode(self, line: Line) -> None:
        room = self.rooms.get(line.param(0))
        if room is None:
            return
        may_unmute = "-" in line.param(1) or "e" in line.param(1)
        for given, mode, nick in self.dialect.rank_changes(line.param(1), line.params[2:]):
            may_unmute |= self.dialect.is_me(nick)
            if (client := self.roster.member(nick)) and room.name in client.ranks:
                ranks = client.ranks[room.name]
                (ranks.add if given else ranks.discard)(mode)
        if may_unmute:
            self.refusals.try_again(room)

    def _names(self, line: Line) -> None:
        room = self.rooms.get(line.param(2))
        if room and room.phase is Phase.LISTING:
            for entry in line.reason.split():
                modes, source = self.dialect.split_prefixes(entry)
                if not self.dialect.is_me(source.partition("!")[0]):
                    self.roster.enter(room.name, source).ranks[room.name] = modes

    def _plain_who(self, line: Line) -> None:
        user, host, server, nick = [line.param(index) for index in range(2, 6)]
        self._who(user, host, server, nick, None)

    def _whox(self, line: Line) -> None:
        if line.param(1) == WHO_TOKEN:
            user, host, server, nick, account = [line.param(index) for index in range(3, 8)]
            self._who(user, host, server, nick, account)

    def _who(self, user: str, host: str, server: str, nick: str, account: str | None) -> None:
        """A reply may be stale, so it only fills gaps. Ranks come from NAMES and MODE alone."""
        if self.dialect.is_me(nick):
            self.dialect.server = server
        elif client := self.roster.member(nick):
            source = client.source if client.person.mask else f"{nick}!{user}@{host}"
            known = client.person.account
            if account is not None and self.dialect.has_accounts and not client.account_known:
                known, client.account_known = account_named(account), True
            self.roster.update(client, source, known)

    def _end_of_who(self, line: Line) -> None:
        room = self.rooms.get(line.param(1))
        if room and room.phase is Phase.LISTING:
            self.rooms.up(room)

    def _refusal(self, line: Line) -> None:
        room = self.rooms.get(line.param(1))
        if room is None:
            # ngIRCd names the nick only at the end of its sentence.
            nick = line.param(1).rpartition(" ")[2]
            key = self._whispered_to.pop(self.dialect.fold(nick), None)
            if key is not None:
                self._sink(PrivateBlocked(key))
        elif room.phase is Phase.JOINING and line.command in _CANNOT_JOIN:
            hint = "; check channel_keys" if line.command == "475" else ""
            self.rooms.out(room, f"cannot join: {line.reason}{hint}")
        elif line.command in _CANNOT_SPEAK:
            self.refusals.refused(room, line.reason)


def _is_live(line: Line, room: Room) -> bool:
    """History comes straight after the JOIN, before the answer to the bot's WHO."""
    if room.phase is not Phase.LISTING:
        return room.joined
    if room.joined_at and "time" in line.tags:
        return line.tags["time"] > room.joined_at
    return not room.replaying
