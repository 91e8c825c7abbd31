"""Turning the server's lines into state and events. There is no socket here."""

from collections.abc import Callable

import structlog
from cachetools import FIFOCache

from adapters.events import Alive, Person, PrivateBlocked, Said, Sink
from adapters.irc.protocol.complaints import Cause, Complaint, read_complaint
from adapters.irc.protocol.dialect import Dialect, account_named, software_of
from adapters.irc.protocol.lines import IrcLine, unformat
from adapters.irc.sending.confirmations import Confirmations
from adapters.irc.sending.deferrals import Deferrals
from adapters.irc.sending.pacer import Outlet
from adapters.irc.settings import IrcSettings
from adapters.irc.state.members import Members
from adapters.irc.state.refusals import Refusals
from adapters.irc.state.rooms import Phase, Room, Rooms
from adapters.irc.state.roster import REMEMBERED, Client, Roster
from adapters.irc.state.shared_limit import SharedLimit
from adapters.irc.state.voices import Voices
from adapters.own_name import cut_address

_HISTORY_BATCHES = {"chathistory", "draft/chathistory", "znc.in/playback"}
_MOST_HELD = 100
_ACTION = "\x01ACTION "
_LISTS = {"367": ("b", 2), "728": ("q", 3), "344": ("q", 2)}  # the mode, and where its mask is
_NO_CPRIVMSG = ("442", "489")

log = structlog.get_logger()


class Inbound:
    """Owns what a link knows of people, channels and sent lines, and hands each line to it."""

    def __init__(self, settings: IrcSettings, outlet: Outlet, sink: Sink) -> None:
        self.dialect = dialect = Dialect(settings.nick)
        self.roster = Roster(dialect, sink)
        self.confirmations = Confirmations(outlet, sink)
        self.rooms = Rooms(settings, dialect, self.roster, self.confirmations, outlet, sink)
        self.members = Members(dialect, self.roster, self.rooms, outlet, sink)
        self.refusals = Refusals(settings, dialect, self.rooms, self.confirmations, outlet)
        self.deferrals = Deferrals(settings, self.confirmations, outlet, sink)
        self.voices = Voices(dialect, self.roster, outlet)
        self.private_limit = SharedLimit()
        self._settings = settings
        self._wants_nick = not settings.only_looking
        self._outlet = outlet
        self._sink = sink
        self._message_ids: FIFOCache[str, None] = FIFOCache(REMEMBERED)
        self._batches: FIFOCache[str, str] = FIFOCache(REMEMBERED)  # reference to type
        self._whispered_to: FIFOCache[str, str] = FIFOCache(REMEMBERED)  # folded nick to key
        self._handlers: dict[str, Callable[[IrcLine], None]] = {
            **self.members.handlers,
            **dict.fromkeys(_LISTS, self._listed_mask),
            "PRIVMSG": self._privmsg,
            "NOTICE": self._notice,
            "BATCH": self._batch,
            "QUIT": self._quit,
            "NICK": self._nick,
            "MODE": self._mode,
            "INVITE": self._invite,
            "FAIL": self._error,
            "001": self._welcome,
            "004": self._version,
            "005": lambda line: dialect.learn(line.params[1:-1]),
            "263": lambda line: outlet.slow_down(),
            "324": self._modes_listed,
            "396": self._cloaked,
            "470": self._forwarded,
            "900": self._logged_in,
            "901": self._logged_in,
        }

    def read(self, line: IrcLine) -> None:
        if "batch" not in line.tags or self._batch_of(line) not in _HISTORY_BATCHES:
            self._handlers.get(line.command, self._error)(line)

    def whispered(self, nick: str, key: str) -> None:
        """Note whom a private message was for, in case a far server refuses it late."""
        self._whispered_to[nick] = key

    def regain_nick(self) -> None:
        wanted = self._settings.nick[: self.dialect.longest_nick]
        if self._wants_nick and not self.dialect.is_me(wanted) and not self.roster.member(wanted):
            self._outlet.queue(f"NICK {wanted}")

    def _privmsg(self, line: IrcLine) -> None:
        if len(line.params) < 2 or "!" not in line.source or line.source.startswith("*"):
            return  # a bouncer's own modules have names such as *status
        target, words = line.params[:2]
        room = self.rooms.get(target)
        self._count(line, room)
        if self.dialect.is_me(line.nick):
            if room:
                self.refusals.echoed(room)
            self.confirmations.echoed(room.name if room else self.dialect.fold(target), words)
            return
        # Any other target, such as "@#channel" or a broadcast, is neither a room nor private.
        meant_for_us = _is_live(line, room) if room else self.dialect.is_me(target)
        is_ctcp = words.startswith("\x01") and not words.startswith(_ACTION)
        if meant_for_us and not is_ctcp and not self._is_repeat(line):
            self._report(line, room, words)

    def _count(self, line: IrcLine, room: Room | None) -> None:
        """Count a message against the limit that those without voice share, if there is one."""
        if not self.dialect.software.shares_limit:
            return
        ranks = client.ranks if (client := self.roster.member(line.nick)) else {}
        if room:
            if not (room.modes.own if self.dialect.is_me(line.nick) else ranks.get(room.name)):
                room.shared_limit.count()
        elif self.dialect.is_me(line.param(0)) and not any(ranks.values()):
            self.private_limit.count()

    def _report(self, line: IrcLine, room: Room | None, words: str) -> None:
        emote, relay = words.startswith(_ACTION), self._relay(line)
        if relay:
            client = Client(self.roster.person(line.source, None), line.source)
        else:
            client = self.members.speaker(line, room)
        if room is None:
            self.deferrals.heard_from(client.person.key)
        names = (self.dialect.nick, self._settings.nick)
        words, addressed = cut_address(unformat(words.removeprefix(_ACTION)), names)
        said = Said(
            client.person,
            room.name if room else None,
            words,
            addressed,
            emote=emote,
            from_bot="bot" in line.tags or "draft/bot" in line.tags,
            relayed_by=relay,
        )
        if room is None or room.phase is not Phase.LISTING:
            client.introduced = True
            self._sink(said)
        elif len(room.held) < _MOST_HELD:
            room.held.append((client, said))

    def _relay(self, line: IrcLine) -> Person | None:
        """Return who sent a line with RELAYMSG, under a name that no connection has, if any did."""
        nick = line.tags.get("draft/relaymsg")
        if nick is None:
            is_relayed = "/" in line.nick and self.roster.member(line.nick) is None
            return Person("") if is_relayed else None
        client = self.roster.member(nick)
        return client.person if client else Person(nick)

    def _is_repeat(self, line: IrcLine) -> bool:
        message_id = line.tags.get("msgid")
        if message_id in self._message_ids:
            return True
        if message_id:
            self._message_ids[message_id] = None
        return False

    def _notice(self, line: IrcLine) -> None:
        room = self.rooms.get(line.param(0))
        if "!" in line.source:
            self._count(line, room)
            if (client := self.roster.member(line.nick)) and client.probed:
                client.probed = False
                self._sink(Alive(client.person))
        elif room:  # a server with neither batches nor time tags announces its history so
            room.replaying = True
        self._error(line)

    def _batch(self, line: IrcLine) -> None:
        reference = line.param(0)
        if reference.startswith("+"):
            self._batches[reference[1:]] = line.param(1).lower()
        else:
            self._batches.pop(reference[1:], None)

    def _batch_of(self, line: IrcLine) -> str | None:
        return self._batches.get(line.tags.get("batch", " "))

    def _welcome(self, line: IrcLine) -> None:
        self.dialect.nick = line.param(0)

    def _version(self, line: IrcLine) -> None:
        self.dialect.version = line.param(2)
        self.dialect.software = software_of(line.param(2))

    def _logged_in(self, line: IrcLine) -> None:
        self.dialect.account = account_named(line.param(2)) if line.command == "900" else None

    def _cloaked(self, line: IrcLine) -> None:
        host = line.param(1)
        user = self.dialect.origin.partition("@")[0]
        self.dialect.origin = host if "@" in host else f"{user}@{host}"

    def _quit(self, line: IrcLine) -> None:
        self.members.quit(line, in_netsplit=self._batch_of(line) == "netsplit")
        self._nick_freed(line.nick)

    def _nick(self, line: IrcLine) -> None:
        if self.dialect.is_me(line.nick):
            self.dialect.nick = line.param(0)
            if self.dialect.software.login_goes_with_nick and not self.dialect.is_me(
                self._settings.nick
            ):
                self.dialect.account = None
        else:
            self.members.renamed(line)
            self._nick_freed(line.nick)

    def _nick_freed(self, nick: str) -> None:
        if self.dialect.fold(nick) == self.dialect.fold(self._settings.nick):
            self.regain_nick()

    def _invite(self, line: IrcLine) -> None:
        if self.dialect.is_me(line.param(0)) and (room := self.rooms.get(line.param(1))):
            self.rooms.invited(room)

    def _forwarded(self, line: IrcLine) -> None:
        if room := self.rooms.get(line.param(1)):
            self.rooms.forwarded(room, line.param(2))

    def _mode(self, line: IrcLine) -> None:
        room = self.rooms.get(line.param(0))
        if room is None:
            return
        modes, arguments, had_rank = line.param(1), line.params[2:], bool(room.modes.own)
        for change in self.dialect.mode_changes(modes, arguments):
            room.modes.change(self.dialect, *change)
        for given, mode, nick in self.dialect.rank_changes(modes, arguments):
            if (client := self.roster.member(nick)) and room.name in client.ranks:
                ranks = client.ranks[room.name]
                (ranks.add if given else ranks.discard)(mode)
                if mode == "v":
                    by_the_bot = self.dialect.is_me(line.nick)
                    self.voices.changed(room, client, given=given, by_the_bot=by_the_bot)
        if self.dialect.may_silence(modes, arguments):
            room.hindered_by = self.members.author(line)
        if room.modes.own and not had_rank:
            self.deferrals.voiced()
        self.rooms.review(room)
        if room.is_public is not None:
            self.rooms.report_visibility(room)
        if "-" in modes or "e" in modes or any(map(self.dialect.is_me, arguments)):
            self.refusals.try_again(room)

    def _modes_listed(self, line: IrcLine) -> None:
        if room := self.rooms.get(line.param(1)):
            room.modes.flags = set(line.param(2)) - {"+"}
            self.rooms.report_visibility(room)
            self.rooms.review(room)

    def _listed_mask(self, line: IrcLine) -> None:
        mode, index = _LISTS[line.command]
        if room := self.rooms.get(line.param(1)):
            room.modes.change(self.dialect, True, mode, line.param(index))
            self.rooms.review(room)

    def _error(self, line: IrcLine) -> None:
        if _forbids_nick(line):
            if self._wants_nick:
                log.warning("nick refused", network=self._settings.network, reason=line.reason)
            self._wants_nick = False
        elif complaint := read_complaint(line):
            if room := self.rooms.get(complaint.target):
                self._room_error(line, room, complaint)
            else:
                self._private_error(complaint)

    def _room_error(self, line: IrcLine, room: Room, complaint: Complaint) -> None:
        if room.phase is Phase.JOINING:
            hint = "; check channel_keys" if line.command == "475" else ""
            self.rooms.out(room, f"cannot join: {line.reason}{hint}")
            return
        if line.command in _NO_CPRIVMSG and "CPRIVMSG" in self.dialect.tokens:
            room.modes.own.clear()
            self.deferrals.lost_voice(room.name)
        self.refusals.refused(room, complaint)

    def _private_error(self, complaint: Complaint) -> None:
        nick = self.dialect.fold(complaint.target)
        key = self._whispered_to.pop(nick, None)
        if sent := self.confirmations.awaits(nick):
            self.deferrals.refused(sent, complaint)
            client = self.roster.member(nick)
            if client and complaint.cause is Cause.TOO_MANY_TARGETS:
                for room in filter(None, map(self.rooms.get, client.ranks)):
                    self.rooms.needs_voice(room, complaint.reason)
        elif key is not None and complaint.cause is Cause.OTHER:
            self._sink(PrivateBlocked(key))


def _forbids_nick(line: IrcLine) -> bool:
    """Whether the server will never allow the nick, as where it must be the account's name."""
    return (line.command, line.param(0)) == ("FAIL", "NICK") or (
        (line.command, line.param(1)) == ("400", "NICK") or line.command == "432"
    )


def _is_live(line: IrcLine, room: Room) -> bool:
    """Whether a channel's message is new, and not history that is replayed on joining.

    History comes straight after the JOIN, before the answer to the bot's WHO.
    """
    if room.phase is not Phase.LISTING:
        return room.joined
    if room.joined_at and "time" in line.tags:
        return line.tags["time"] > room.joined_at
    return not room.replaying
