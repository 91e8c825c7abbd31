"""Getting into the channels, and back into them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import structlog

from adapters.backoff import Backoff
from adapters.events import RoomDown, RoomUp, Said, Sink
from adapters.irc.dialect import Dialect
from adapters.irc.pacing import Outlet
from adapters.irc.roster import Client, Roster
from adapters.irc.settings import IrcSettings

# A room or a link that lasted this many seconds starts its back-off afresh.
STEADY = 60
# WHOX: a token, the channel, user, host, server, nick and account.
WHO_TOKEN = "77"

log = structlog.get_logger()


class Phase(Enum):
    OUT = auto()
    JOINING = auto()
    LISTING = auto()  # in, and learning who is there
    UP = auto()
    MUTED = auto()


@dataclass(eq=False)
class Room:
    name: str  # as the config has it
    backoff: Backoff
    phase: Phase = Phase.OUT
    since: float = 0.0
    changes: int = 0  # of phase, so that a stale timer is harmless
    joined_at: str = ""  # the server's time tag on the bot's JOIN
    replaying: bool = False  # the server announced history
    colourless: bool = False
    said_early: str = ""  # the line that showed a mute to be over, and will be handed in again
    held: list[tuple[Client, str, bool]] = field(default_factory=list)  # said while LISTING

    @property
    def joined(self) -> bool:
        return self.phase not in (Phase.OUT, Phase.JOINING)


class Rooms:
    def __init__(
        self, settings: IrcSettings, dialect: Dialect, roster: Roster, outlet: Outlet, sink: Sink
    ) -> None:
        self._settings = settings
        self._dialect = dialect
        self._roster = roster
        self._outlet = outlet
        self._sink = sink
        self._rooms: dict[str, Room] = {}

    def get(self, channel: str) -> Room | None:
        return self._rooms.get(self._dialect.fold(channel))

    def want(self, names: Sequence[str]) -> None:
        self._dialect.case_is_fixed = True
        wanted = {self._dialect.fold(name): name for name in names}
        for folded, room in list(self._rooms.items()):
            if wanted.get(folded) != room.name:
                if room.joined:
                    self._outlet.queue(f"PART {room.name}")
                self._move(room, Phase.OUT)
                del self._rooms[folded]
        for folded, name in wanted.items():
            self._rooms.setdefault(folded, Room(name, Backoff(self._settings.first_retry)))
        for room in self._rooms.values():
            if not room.changes:
                self._join(room)

    def entered(self, room: Room, server_time: str) -> None:
        self._move(room, Phase.LISTING)
        room.joined_at, room.replaying, room.colourless = server_time, False, False
        changes = room.changes

        def ask() -> None:  # again and again, because a busy server may refuse
            if room.changes == changes:
                self.ask_who(room.name)
                self._outlet.later(self._allowance(), ask)

        ask()

    def ask_who(self, target: str) -> None:
        extended = f" %tcuhsna,{WHO_TOKEN}" if "WHOX" in self._dialect.tokens else ""
        self._outlet.queue(f"WHO {target}{extended}")

    def up(self, room: Room) -> None:
        self._move(room, Phase.UP)
        for client in self._roster.in_room(room.name):
            client.introduced = True
        log.info("room up", network=self._settings.network, room=room.name)
        self._sink(RoomUp(room.name))
        for client, words, addressed in room.held:
            self._sink(Said(client.person, room.name, words, addressed))
        room.held.clear()

    def out(self, room: Room, reason: str) -> None:
        """Report that the bot is not in a room, and join it again after a while."""
        self._down(room, Phase.OUT, reason)
        changes = room.changes

        def retry() -> None:
            if room.changes == changes:
                self._join(room)

        self._outlet.later(room.backoff.next(), retry)

    def muted(self, room: Room, reason: str) -> None:
        self._down(room, Phase.MUTED, reason)

    def _down(self, room: Room, phase: Phase, reason: str) -> None:
        if room.phase is Phase.UP and time.monotonic() - room.since > STEADY:
            room.backoff.reset()
        self._move(room, phase)
        log.warning("room down", network=self._settings.network, room=room.name, reason=reason)
        self._sink(RoomDown(room.name, reason))

    def _join(self, room: Room) -> None:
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
        """Seconds to wait for an answer, if every room's JOIN and WHO is ahead in the queue."""
        pace = self._settings.pace
        return self._settings.patience + (3 * len(self._rooms) / pace.per_second if pace else 0)

    def _move(self, room: Room, phase: Phase) -> None:
        room.phase, room.since = phase, time.monotonic()
        room.changes += 1
        if phase is Phase.OUT:
            room.held.clear()
            for client in self._roster.in_room(room.name):
                self._roster.leave(client, room.name)
