"""An IRC network behind the adapter interface."""

import asyncio
import re
import time
from collections.abc import Collection, Sequence
from dataclasses import replace

import structlog

from adapters.backoff import Backoff
from adapters.events import CaughtUp, LinkDown, Person, Position, Said, Sink
from adapters.interface import Allowance, Exemption, Outgoing, Route, ToRoom, UnreachableError
from adapters.irc import advice
from adapters.irc.connection.handshake import sts_number
from adapters.irc.connection.link import Link
from adapters.irc.connection.wire import CTCP_PING
from adapters.irc.sender import Sender
from adapters.irc.sending.learnt_limits import LearntLimits
from adapters.irc.sending.pace import PaceEstimate
from adapters.irc.settings import IrcSettings, Pace
from adapters.irc.state.rooms import STEADY, Phase
from adapters.irc.state.roster import Client

_FORMATTING_BYTES = 40  # left free in a line for bold and colours
_FLOOD_KILL = re.compile(r"(?i)excess flood|recvq|\bflooding\b")
# In place of the default throttle, by ISUPPORT's NETWORK.
_ADVISED = {"libera.chat": Pace(per_second=0.5)}

log = structlog.get_logger()


class IrcAdapter:
    """The `Adapter` for IRC. It reconnects for ever, and keeps what it learns between links."""

    is_local = False
    has_threads = False

    def __init__(self, settings: IrcSettings, sink: Sink) -> None:
        self._settings = settings
        self._sink = sink
        self._rooms: Sequence[str] = ()
        self._longest_room = 0  # its name, in bytes
        self._link: Link | None = None
        self._sender: Sender | None = None  # once the link has logged in
        self._has_accounts = False
        self._learnt = LearntLimits.read(None, settings)
        self._estimate = PaceEstimate(settings.network, settings.pace) if settings.pace else None

    @property
    def own_name(self) -> str:
        return link.inbound.dialect.nick if (link := self._live()) else self._settings.nick

    @property
    def has_accounts(self) -> bool:
        return link.inbound.dialect.has_accounts if (link := self._live()) else self._has_accounts

    @property
    def allowance(self) -> Allowance:
        seconds, link = self._estimate.seconds if self._estimate else 0, self._live()
        if link is None or self._sender is None:
            return Allowance(seconds)
        target = max(link.inbound.dialect.longest_nick, self._longest_room)
        longest = self._sender.body_limit(target) - _FORMATTING_BYTES
        return Allowance(seconds, longest, self._sender.most_readers(self._rooms))

    async def run(self, position: str | None) -> None:
        self._learnt = LearntLimits.read(position, self._settings)
        if ceiling := self._learnt.ceiling:
            self._estimate = self._estimate or PaceEstimate(self._settings.network, ceiling)
            self._estimate.limit(ceiling, "the server killed the bot for flooding not long ago")
        backoff, tls_port = Backoff(self._settings.first_retry), None
        while True:
            settings = self._learnt.secured(self._settings)
            settings = replace(settings, pace=self._estimate.pace if self._estimate else None)
            if tls_port:
                settings = replace(settings, tls=True, port=tls_port)
            self._sender = None
            self._link = link = Link(settings, self._estimate, self._sink, self._has_ended)
            if await link.log_in() and await self._serve(link) > STEADY:
                backoff.reset()
            if not (tls_port := link.upgrade_port):
                await asyncio.sleep(backoff.next())

    async def close(self) -> None:
        link, self._link = self._link, None
        if link:
            await link.quit()

    def set_rooms(self, rooms: Sequence[str]) -> None:
        self._rooms = tuple(rooms)
        self._longest_room = max((len(room.encode()) for room in rooms), default=0)
        if link := self._live():
            link.inbound.rooms.want(rooms)

    async def ready(self) -> None:
        if self._estimate and self._sender and self._live():
            await self._sender.ready()

    async def send(self, message: Outgoing) -> None:
        if self._sender is None or self._live() is None:
            raise UnreachableError("the link is down")
        if isinstance(message, ToRoom):
            await self._sender.tell_room(message)
        else:
            await self._sender.tell_person(message)

    async def round_trip(self) -> bool:
        link = self._live()
        return link is not None and await link.round_trip()

    def could_have_answered(self, key: str, room: str, asked: float, due: float) -> bool:
        link = self._live()
        return not (link and link.inbound.deferrals.has_prompt_for(key))

    def may_have_dropped(self, key: str, room: str, seconds: float) -> bool:
        link = self._live()
        if link is None or (joined := link.inbound.rooms.get(room)) is None:
            return False
        client = link.inbound.roster.locate(key)
        if client and client.ranks.get(room):
            return False
        limits = joined.shared_limit, link.inbound.private_limit
        return any(limit.was_reached_within(seconds) for limit in limits)

    def exemption(self, room: str) -> Exemption:
        link = self._live()
        joined = link.inbound.rooms.get(room) if link else None
        if not (link and joined and link.inbound.dialect.software.shares_limit):
            return Exemption.NEEDLESS
        return Exemption.POSSIBLE if link.inbound.voices.can_lend(joined) else Exemption.NEEDS_RANK

    def exempt(self, room: str, keys: Collection[str]) -> None:
        link = self._live()
        if link and (joined := link.inbound.rooms.get(room)) and joined.phase is Phase.UP:
            link.inbound.voices.lend_to(joined, keys)
            if (loans := link.inbound.voices.loans()) != self._learnt.voiced:
                self._remember(replace(self._learnt, voiced=loans))

    def probe(self, key: str) -> None:
        link = self._live()
        if link and (client := link.inbound.roster.locate(key)):
            client.probed = True
            link.pacer.queue(f"PRIVMSG {client.person.name}{CTCP_PING}")

    def acknowledge(self, said: Said) -> None:
        """Do nothing: on IRC any sign of life would cost a line."""

    def reach(self, key: str) -> bool:
        link = self._live()
        return link is None or link.inbound.deferrals.reach(key)

    def route(self, key: str) -> Route:
        return self._sender.route(key) if self._sender and self._live() else Route.CLOSED

    def members(self, room: str) -> Sequence[Person]:
        link = self._live()
        clients = link.inbound.roster.in_room(room) if link else []
        return [client.person for client in clients if client.person.mask]

    def find(self, room: str, name: str) -> Sequence[Person]:
        client = self._member(room, name)
        return [client.person] if client else []

    def locate(self, key: str) -> Person | None:
        link = self._live()
        client = link.inbound.roster.locate(key) if link else None
        if client is None:
            return None
        client.involved = True
        return client.person

    def is_silenced(self, room: str, person: Person) -> bool:
        link = self._live()
        joined = link.inbound.rooms.get(room) if link else None
        client = link.inbound.roster.member(person.name) if link else None
        return bool(
            link and joined and client and joined.modes.silences(link.inbound.dialect, client, room)
        )

    def display_name(self, room: str, key: str) -> str:
        return ""

    def is_operator(self, room: str, person: Person) -> bool:
        link, client = self._live(), self._member(room, person.name)
        if link is None or client is None or client.person.mask != person.mask:
            return False
        return not client.ranks[room].isdisjoint(link.inbound.dialect.operator_modes)

    def advice(self, room: str | None = None) -> list[str]:
        """Return warnings about a room's setup or, with no room, about the network's."""
        link = self._live()
        if link is None:
            return []
        if room is None:
            found = list(advice.about_network(self._settings, link.inbound))
            if link.settings.tls and not self._settings.tls:
                found.append(f"the server asks for TLS; use ircs:// and port {link.settings.port}")
            return found
        joined = link.inbound.rooms.get(room)
        return list(advice.about_room(self._settings, link.inbound, joined)) if joined else []

    async def _serve(self, link: Link) -> float:
        """Join the rooms and stay until the link ends. Return the seconds that it lasted."""
        started, dialect = time.monotonic(), link.inbound.dialect
        self._sender = Sender(link)
        self._has_accounts = dialect.has_accounts
        network = self._settings.network
        log.info("logged in", network=network, nick=dialect.nick, server=dialect.version)
        advised = _ADVISED.get(dialect.tokens.get("NETWORK", "").lower())
        if advised and self._estimate and self._settings.pace == Pace():
            self._estimate.limit(advised, "the network asks for it")
        link.inbound.voices.recall(self._learnt.voiced)
        self._sink(CaughtUp())
        self._renew_sts(link)
        link.inbound.rooms.want(self._rooms)
        try:
            async with asyncio.TaskGroup() as group:
                chores = [self._sender.resend(), link.relogin.run()]
                tasks = [group.create_task(chore) for chore in chores]
                await link.watch()
                for task in tasks:
                    task.cancel()
        except ExceptionGroup:
            link.end("a bug in the adapter")
            raise
        finally:
            self._has_accounts = dialect.has_accounts
            self._renew_sts(link)
        return time.monotonic() - started

    def _renew_sts(self, link: Link) -> None:
        """Remember for how long the server's `sts` policy requires TLS."""
        seconds = sts_number(link.inbound.dialect.offered, "duration")
        if link.settings.tls and seconds is not None:
            self._remember(self._learnt.with_tls(link.settings.port, seconds))

    def _remember(self, learnt: LearntLimits) -> None:
        self._learnt = learnt
        self._sink(Position(learnt.position))

    def _has_ended(self, reason: str) -> None:
        link, network = self._link, self._settings.network
        if link is None:  # it was closed on purpose
            return
        if link.upgrade_port and self._sender is None:
            log.info("moving to TLS", network=network, reason=reason)
            return
        if link.settings.tls and not self._settings.tls and self._sender is None:
            reason += "; the server's sts asked for TLS, so plain text is not tried"
        log.warning("link down", network=network, reason=reason)
        self._sink(LinkDown(reason))
        if self._sender and _FLOOD_KILL.search(reason):
            # An unthrottled bot comes back at the default pace.
            estimate = self._estimate or PaceEstimate(network, Pace(2, 10))
            self._estimate = estimate
            self._remember(self._learnt.after_kill(estimate.killed()))

    def _live(self) -> Link | None:
        link = self._link
        return link if link and self._sender and not link.ended.done() else None

    def _member(self, room: str, nick: str) -> Client | None:
        link = self._live()
        client = link.inbound.roster.member(nick) if link else None
        return client if client and room in client.ranks and client.person.mask else None
