"""An IRC network behind the adapter interface."""

import asyncio
import time
from collections.abc import Sequence

import structlog

from adapters.backoff import Backoff
from adapters.events import CaughtUp, LinkDown, Person, PrivateBlocked, Sink
from adapters.interface import Outgoing, ToPerson, ToRoom, UnreachableError
from adapters.irc.lines import unformat
from adapters.irc.link import Link
from adapters.irc.render import render
from adapters.irc.rooms import STEADY, Phase
from adapters.irc.roster import Client
from adapters.irc.settings import IrcSettings

_WHOIS_COST = 2
_REFUSAL_POLL = 0.05
# While messages queue, a PING for their receipts takes about one token in this many.
_RECEIPT_SHARE = 5

log = structlog.get_logger()


class IrcAdapter:
    def __init__(self, settings: IrcSettings, sink: Sink) -> None:
        self._settings = settings
        self._sink = sink
        self._rooms: Sequence[str] = ()
        self._link: Link | None = None
        self._logged_in = False
        self._has_accounts = False

    @property
    def own_name(self) -> str:
        return link.inbound.dialect.nick if (link := self._live()) else self._settings.nick

    @property
    def has_accounts(self) -> bool:
        return self._has_accounts

    async def run(self, position: str | None) -> None:
        settings = self._settings
        backoff = Backoff(settings.first_retry)
        while True:
            self._logged_in = False
            self._link = link = Link(settings, self._sink, self._has_ended)
            if await link.log_in():
                started = time.monotonic()
                self._logged_in = True
                self._has_accounts = link.inbound.dialect.has_accounts
                log.info("logged in", network=settings.network, nick=self.own_name)
                self._sink(CaughtUp())
                link.inbound.rooms.want(self._rooms)
                await link.watch()
                if time.monotonic() - started > STEADY:
                    backoff.reset()
            await asyncio.sleep(backoff.next())

    async def close(self) -> None:
        link, self._link = self._link, None
        if link:
            await link.quit()

    def set_rooms(self, rooms: Sequence[str]) -> None:
        self._rooms = tuple(rooms)
        if link := self._live():
            link.inbound.rooms.want(rooms)

    async def send(self, message: Outgoing) -> None:
        link = self._live()
        if link is None:
            raise UnreachableError("the link is down")
        if isinstance(message, ToRoom):
            await self._tell_room(link, message)
        else:
            await self._tell_person(link, message)

    async def round_trip(self) -> bool:
        link = self._live()
        return link is not None and await link.round_trip()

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
        return client.person if client else None

    def is_operator(self, room: str, person: Person) -> bool:
        link, client = self._live(), self._member(room, person.name)
        if link is None or client is None or client.person.mask != person.mask:
            return False
        return not client.ranks[room].isdisjoint(link.inbound.dialect.operator_modes)

    def _has_ended(self, reason: str) -> None:
        if self._link is not None:  # else it was closed on purpose
            log.warning("link down", network=self._settings.network, reason=reason)
            self._sink(LinkDown(reason))

    def _live(self) -> Link | None:
        link = self._link
        return link if link and self._logged_in and not link.ended.done() else None

    def _member(self, room: str, nick: str) -> Client | None:
        link = self._live()
        client = link.inbound.roster.member(nick) if link else None
        return client if client and room in client.ranks and client.person.mask else None

    async def _tell_room(self, link: Link, message: ToRoom) -> None:
        inbound = link.inbound
        room = inbound.rooms.get(message.room)
        if room is None or room.phase is not Phase.UP:
            raise UnreachableError(f"{message.room} is down")
        changes = room.changes
        limit = _body_limit(link, len(room.name.encode()))
        # Even an empty message gets a line, so that it has a receipt.
        lines = render(message.text, inbound.roster, limit, colour=not room.colourless) or ["..."]
        said_early, room.said_early = room.said_early, ""
        for number, line in enumerate(lines, 1):
            if wait := link.pacer.reserve():
                await _pause(link, wait)
            while room.changes == changes and inbound.refusals.is_open(room):
                await _pause(link, _REFUSAL_POLL)
            if room.changes != changes:
                raise UnreachableError(f"{message.room} is down")
            if not said_early or unformat(line) != said_early:
                link.write(f"PRIVMSG {room.name} :{line}")
            transaction = message.transaction if number == len(lines) else None
            inbound.receipts.sent(room.name, line, transaction, self._receipt_wait(link))

    def _receipt_wait(self, link: Link) -> float:
        pace = self._settings.pace
        if pace is None:
            return 0.0
        if "echo-message" in link.inbound.dialect.caps or link.pacer.is_strained():
            return _RECEIPT_SHARE / pace.per_second
        return 0.1 / pace.per_second

    async def _tell_person(self, link: Link, message: ToPerson) -> None:
        inbound, key = link.inbound, message.person
        limit = _body_limit(link, inbound.dialect.longest_nick)
        for line in render(message.text, inbound.roster, limit):
            if wait := link.pacer.reserve():
                await _pause(link, wait)
            client = inbound.roster.route(key)
            while client and not client.ranks and not await _is_still_there(link, client):
                client = inbound.roster.route(key)
            if client is None:
                self._sink(PrivateBlocked(key))
                return
            inbound.whispered(client.person.name, key)
            link.write(f"PRIVMSG {client.person.name} :{line}")


def _body_limit(link: Link, target_bytes: int) -> int:
    """The prefix that the server adds counts against a line's 510 bytes."""
    dialect = link.inbound.dialect
    return 510 - len(f":{dialect.nick}!{dialect.origin} PRIVMSG  :".encode()) - target_bytes


async def _pause(link: Link, seconds: float) -> None:
    await asyncio.wait([link.ended], timeout=seconds)
    if link.ended.done():
        raise UnreachableError("the link is down")


async def _is_still_there(link: Link, stranger: Client) -> bool:
    """Someone in none of the rooms may have given up their nick unseen, so ask."""
    await _pause(link, link.pacer.reserve(_WHOIS_COST))
    holder = await link.whois(stranger.person.name)
    if link.ended.done():
        raise UnreachableError("the link is down")
    if holder and stranger.person.key in (holder.account, holder.mask):
        return True
    link.inbound.roster.forget(stranger)
    return False
