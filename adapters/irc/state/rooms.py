"""Joining the channels, joining them again, and knowing whether the bot is heard there."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import structlog
from cachetools import FIFOCache
from msgspec.structs import replace

from adapters.backoff import Backoff
from adapters.events import NeedsVoice, Person, RoomDown, RoomUp, Said, Sink, Visibility
from adapters.irc.protocol.complaints import Complaint
from adapters.irc.protocol.dialect import Dialect
from adapters.irc.sending.confirmations import Confirmations
from adapters.irc.sending.pacer import Outlet
from adapters.irc.settings import IrcSettings
from adapters.irc.state.roster import Client, Roster
from adapters.irc.state.shared_limit import SharedLimit
from adapters.text import clean

# A room or a link that lasted this many seconds starts its back-off afresh.
STEADY = 60
# WHOX: a token, the channel, user, host, server, nick and account.
WHO_TOKEN = "77"
# Each try at a forwarded channel is a JOIN and a PART in someone else's, so tries are rare.
_FORWARD_WAIT, _LONGEST_FORWARD_WAIT = 60, 3600  # in units of `first_retry`
_MOST_OTHERS = 100
_MOST_MASKS = 500

log = structlog.get_logger()


class Phase(Enum):
    """How far the bot is from being able to speak in a channel."""

    OUT = auto()
    JOINING = auto()
    LISTING = auto()  # in, and learning who is there
    UP = auto()
    MUTED = auto()  # lines are refused
    DIVERTED = auto()  # lines would reach only the ops


@dataclass
class ChannelModes:
    """A channel's modes, as far as they bear on who can read it and who is heard."""

    own: set[str] = field(default_factory=set)  # the bot's ranks
    flags: set[str] = field(default_factory=set)
    masks: set[tuple[str, str]] = field(default_factory=set)  # bans, quiets and exceptions

    def change(self, dialect: Dialect, given: bool, mode: str, argument: str) -> None:
        if mode in dialect.prefixes.values():
            if dialect.is_me(argument):
                (self.own.add if given else self.own.discard)(mode)
        elif mode not in "bqe":
            (self.flags.add if given else self.flags.discard)(mode)
        elif not given:
            self.masks.discard((mode, dialect.fold(argument)))
        elif len(self.masks) < _MOST_MASKS:
            self.masks.add((mode, dialect.fold(argument)))

    def silences(self, dialect: Dialect, client: Client, room: str) -> bool:
        """Whether a member's lines would be refused, or reach only the ops."""
        if client.ranks.get(room):
            return False
        source, account = client.source, client.person.account
        matching = {mode for mode, mask in self.masks if dialect.matches(mask, source, account)}
        return "m" in self.flags or bool(matching and "e" not in matching)

    def diversion(self, dialect: Dialect) -> str | None:
        """Return the modes that send the bot's lines to the ops alone, if any do."""
        if self.own or "z" not in self.flags or not dialect.software.diverts_to_ops:
            return None
        if "m" in self.flags:
            return "+mz"
        if "M" in self.flags and dialect.account is None:  # OFTC's, for those who are logged in
            return "+Mz"
        matching = {mode for mode, mask in self.masks if dialect.matches_me(mask)}
        return f"+z and +{min(matching)}" if matching and "e" not in matching else None


@dataclass(eq=False)
class Room:
    """What one link knows of a configured channel."""

    name: str  # as the config has it
    backoff: Backoff
    forward_backoff: Backoff
    modes: ChannelModes = field(default_factory=ChannelModes)
    knows_masks: bool = False
    is_public: bool | None = None  # as last reported; None until its modes are listed
    awaits_masks: bool = False  # the last step of LISTING, under +z
    word_filter: Complaint | None = None  # a refusal that has been shown to be no mute
    shared_limit: SharedLimit = field(default_factory=SharedLimit)
    devoiced: set[str] = field(default_factory=set)  # the keys of those whose voice an op took
    asked_for_voice: bool = False
    phase: Phase = Phase.OUT
    since: float = 0.0
    changes: int = 0  # of phase, so that a stale timer is harmless
    joined_at: str = ""  # the server's time tag on the bot's JOIN
    replaying: bool = False  # the server announced history
    colourless: bool = False
    said_early: str = ""  # the line that showed a mute to be over, and will be handed in again
    hindered_by: Person | None = None  # who last did what could keep the bot out, or silent
    held: list[tuple[Client, Said]] = field(default_factory=list)  # said while LISTING

    @property
    def joined(self) -> bool:
        return self.phase not in (Phase.OUT, Phase.JOINING)


class Rooms:
    def __init__(
        self,
        settings: IrcSettings,
        dialect: Dialect,
        roster: Roster,
        confirmations: Confirmations,
        outlet: Outlet,
        sink: Sink,
    ) -> None:
        self._settings = settings
        self._dialect = dialect
        self._roster = roster
        self._confirmations = confirmations
        self._outlet = outlet
        self._sink = sink
        self._rooms: dict[str, Room] = {}
        # A bouncer or a shared session has channels of its own. The bot leaves only those that it
        # caused to be joined. These are the others, with the time of each JOIN.
        self._others: FIFOCache[str, str] = FIFOCache(_MOST_OTHERS)
        self._unwanted: FIFOCache[str, bool] = FIFOCache(_MOST_OTHERS)

    def get(self, channel: str) -> Room | None:
        return self._rooms.get(self._dialect.fold(channel))

    def want(self, names: Sequence[str]) -> None:
        """Join these channels, and leave any that were wanted before and are not now."""
        self._dialect.case_is_fixed = True
        wanted = {self._dialect.fold(name): name for name in names}
        for folded, room in list(self._rooms.items()):
            if wanted.get(folded) != room.name:
                if room.joined:
                    self._outlet.queue(f"PART {room.name}")
                elif room.phase is Phase.JOINING:
                    self._unwanted[folded] = True
                self._move(room, Phase.OUT)
                del self._rooms[folded]
        unit = self._settings.first_retry
        for folded, name in wanted.items():
            if folded not in self._rooms:
                forwards = Backoff(_FORWARD_WAIT * unit, _LONGEST_FORWARD_WAIT * unit)
                room = self._rooms[folded] = Room(name, Backoff(unit), forwards)
                self._join(room)

    def entered(self, channel: str, server_time: str) -> None:
        """Handle the bot's own JOIN, which may be to a channel that it never asked for."""
        if room := self.get(channel):
            self._list(room, server_time)
        elif self._unwanted.pop(self._dialect.fold(channel), False):
            self._outlet.queue(f"PART {channel}")
        else:
            self._others[channel] = server_time

    def removed(self, channel: str, reason: str, by: Person | None) -> None:
        self._others.pop(channel, None)
        if (room := self.get(channel)) and room.joined:
            room.hindered_by = by
            self.out(room, reason)

    def forwarded(self, room: Room, channel: str) -> None:
        if not room.joined:  # InspIRCd refuses the JOIN first
            self._unwanted[self._dialect.fold(channel)] = True
            reason = f"cannot join: the server forwards the bot to {clean(channel)}"
            self.out(room, reason, room.forward_backoff)

    def invited(self, room: Room) -> None:
        if room.phase is Phase.OUT and time.monotonic() - room.since > self._settings.first_retry:
            self._join(room)

    def review(self, room: Room) -> None:
        """After a change of modes, report the room down or up if only the ops hear the bot."""
        if (
            "z" in room.modes.flags
            and self._dialect.software.diverts_to_ops
            and not room.knows_masks
        ):
            room.knows_masks = True
            self._ask_for_masks(room)
        is_diverted = room.modes.diversion(self._dialect) is not None
        if room.phase is (Phase.UP if is_diverted else Phase.DIVERTED):
            self.up(room)

    def report_visibility(self, room: Room) -> None:
        """A channel is not public if it is invite-only, keyed, secret or private."""
        is_public = room.modes.flags.isdisjoint("iksp")
        if room.is_public != is_public:
            room.is_public = is_public
            self._sink(Visibility(room.name, is_public))

    def needs_voice(self, room: Room, reason: str) -> None:
        if not room.modes.own and not room.asked_for_voice:
            room.asked_for_voice = True
            network = self._settings.network
            log.warning("the bot needs voice", network=network, room=room.name, reason=reason)
            self._sink(NeedsVoice(room.name))

    def _ask_for_masks(self, room: Room) -> None:
        changes, room.awaits_masks = room.changes, room.phase is Phase.LISTING

        def listed() -> None:
            room.knows_masks |= room.changes == changes
            if room.changes == changes and room.awaits_masks:
                room.awaits_masks = False
                self.up(room)

        lists = self._dialect.tokens.get("CHANMODES", "").partition(",")[0]
        self._outlet.queue(f"MODE {room.name} {'bq' if 'q' in lists else 'b'}")
        self._outlet.fence(listed)

    def _list(self, room: Room, server_time: str) -> None:
        """Ask who is in a channel that was just joined. The room is up once that is answered."""
        self._move(room, Phase.LISTING)
        room.joined_at, room.replaying, room.colourless = server_time, False, False
        room.modes, room.knows_masks, room.awaits_masks = ChannelModes(), False, False
        room.is_public = None
        self._outlet.queue(f"MODE {room.name}")
        changes = room.changes

        def ask() -> None:  # again and again, because a busy server may refuse
            if room.changes == changes:
                self.ask_who(room.name)
                self._outlet.later(self._allowance(), ask)

        ask()

    def ask_who_is_everywhere(self) -> None:
        for room in self._rooms.values():
            if room.joined and room.phase is not Phase.LISTING:
                self.ask_who(room.name)

    def ask_who(self, target: str) -> None:
        extended = f" %tcuhsna,{WHO_TOKEN}" if "WHOX" in self._dialect.tokens else ""
        self._outlet.queue(f"WHO {target}{extended}")

    def up(self, room: Room) -> None:
        """Report that the bot can speak, unless only the ops would hear."""
        if modes := room.modes.diversion(self._dialect):
            reason = f"under {modes} only the ops hear the bot; voice it"
            self._down(room, Phase.DIVERTED, reason)
            return
        self._move(room, Phase.UP)
        room.hindered_by = None
        for client in self._roster.in_room(room.name):
            client.introduced = True
        log.info("room up", network=self._settings.network, room=room.name)
        self._sink(RoomUp(room.name))
        for client, said in room.held:
            self._sink(replace(said, sender=client.person))
        room.held.clear()
        if not room.knows_masks and not self._settings.only_looking:
            self._ask_for_masks(room)

    def out(self, room: Room, reason: str, backoff: Backoff | None = None) -> None:
        """Report that the bot is not in a room, and join it again after a while."""
        self._down(room, Phase.OUT, reason)
        changes = room.changes

        def retry() -> None:
            if room.changes == changes:
                self._join(room)

        self._outlet.later((backoff or room.backoff).next(), retry)

    def muted(self, room: Room, reason: str) -> None:
        self._down(room, Phase.MUTED, reason)

    def _down(self, room: Room, phase: Phase, reason: str) -> None:
        if room.phase is Phase.UP and time.monotonic() - room.since > STEADY:
            room.backoff.reset()
        self._move(room, phase)
        room.held.clear()
        self._confirmations.refused(room.name)  # the outbox says them again
        log.warning("room down", network=self._settings.network, room=room.name, reason=reason)
        self._sink(RoomDown(room.name, reason, room.hindered_by))

    def _join(self, room: Room) -> None:
        for channel in [name for name in self._others if self.get(name) is room]:
            # Already in, so the server would not answer a JOIN.
            self._outlet.queue(f"NAMES {room.name}")
            self._list(room, self._others.pop(channel))
            return
        self._move(room, Phase.JOINING)
        keys = {self._dialect.fold(name): key for name, key in self._settings.channel_keys.items()}
        self._outlet.queue(
            f"JOIN {room.name} {keys.get(self._dialect.fold(room.name), '')}".strip()
        )
        changes = room.changes

        def give_up() -> None:
            if room.changes == changes:
                self.out(room, "the server did not answer the JOIN")

        self._outlet.later(self._allowance(), give_up)

    def _allowance(self) -> float:
        """Return the seconds to wait for an answer, if every room's JOIN and WHO goes first."""
        pace = self._settings.pace
        return self._settings.patience + (4 * len(self._rooms) / pace.per_second if pace else 0)

    def _move(self, room: Room, phase: Phase) -> None:
        room.phase, room.since = phase, time.monotonic()
        room.changes += 1
        if phase is Phase.OUT:
            room.held.clear()
            for client in self._roster.in_room(room.name):
                self._roster.leave(client, room.name)
