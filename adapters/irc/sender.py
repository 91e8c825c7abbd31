"""Sending a message: cutting it into lines, and writing each when the pacer allows."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from adapters.interface import Route, ToPerson, ToRoom, UnreachableError
from adapters.irc.connection.link import Link
from adapters.irc.protocol.lines import unformat
from adapters.irc.render import render
from adapters.irc.sending.confirmations import Piece, Sent
from adapters.irc.sending.pacer import size_of
from adapters.irc.state.rooms import Phase
from adapters.irc.state.roster import Client

_LONGEST = 510
_WHOIS_COST = 2
_MOST_READERS = 4  # a longer list of nicks could leave no room for the words, or look like spam
_REFUSAL_POLL = 0.05
# While messages queue, a PING to confirm them takes about one token in this many.
_CONFIRMATION_SHARE = 5


class Sender:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._pacer = link.pacer
        self._inbound = link.inbound
        self._dialect = link.inbound.dialect
        self._is_paced = link.settings.pace is not None
        self._whispering = asyncio.Lock()  # there is one WHOIS at a time

    def body_limit(self, target_bytes: int) -> int:
        """Return the bytes left for words in a line, once the server has added its prefix."""
        prefix = f":{self._dialect.nick}!{self._dialect.origin} PRIVMSG  :"
        return _LONGEST - len(prefix.encode()) - target_bytes

    def most_readers(self, rooms: Sequence[str]) -> int:
        """Return how many people one line can go to: one, where new targets are rationed."""
        software = self._dialect.software
        joined = filter(None, map(self._inbound.rooms.get, rooms))
        is_rationed = software.throttles_unvoiced and not all(room.modes.own for room in joined)
        if is_rationed or software.rations_targets:
            return 1
        return max(1, min(self._dialect.most_targets, _MOST_READERS))

    async def ready(self) -> None:
        with suppress(UnreachableError):
            while wait := self._pacer.delay():
                await self._pause(wait)
            await self._room_for(1)

    def route(self, key: str) -> Route:
        return self._inbound.deferrals.route(key, partial(self._is_exempt, key))

    async def tell_room(self, message: ToRoom) -> None:
        inbound = self._inbound
        room = inbound.rooms.get(message.room)
        if room is None or room.phase is not Phase.UP:
            raise UnreachableError(f"{message.room} is down")
        changes, echoes = room.changes, self._dialect.echoes
        limit = self.body_limit(len(room.name.encode()))
        lines = render(message.text, inbound.roster, limit, colour=not room.colourless)
        said_early, room.said_early = room.said_early, ""
        for piece in _pieces(lines, message.transaction):
            if said_early and unformat(piece.words) == said_early:
                inbound.confirmations.settle(piece)
                continue
            line = f"PRIVMSG {room.name} :{piece.words}"
            if self._is_paced:
                await self._wait_turn(line)
            while inbound.refusals.is_open(room) and room.changes == changes:
                await self._pause(_REFUSAL_POLL)
                await self._room_for(size_of(line))
            if room.changes != changes:
                raise UnreachableError(f"{message.room} is down")
            serial = self._pacer.write(line, echoes=echoes)
            inbound.confirmations.sent(
                Sent(serial, room.name, piece, echoes), self._confirmation_wait()
            )

    async def tell_person(self, message: ToPerson) -> None:
        inbound = self._inbound
        lines = render(message.text, inbound.roster, self.body_limit(self._dialect.longest_nick))
        for piece in _pieces(lines, message.transaction):
            # Only the first reader's copy is confirmed.
            copies = {message.person: piece} | dict.fromkeys(message.also, Piece(piece.words))
            while copies := self._not_held(copies):
                await self._wait_turn(piece.words)
                if copies := self._not_held(copies):
                    for key in await self._whisper_to_some(copies):
                        del copies[key]

    def _not_held(self, copies: dict[str, Piece]) -> dict[str, Piece]:
        """Leave with the deferrals what has to wait, and return the rest."""
        holds = self._inbound.deferrals.holds
        return {k: p for k, p in copies.items() if not holds(k, p, partial(self._is_exempt, k))}

    async def _whisper_to_some(self, copies: dict[str, Piece]) -> list[str]:
        """Write one line, to all readers who are in sight or else the first. Return whom."""
        key, piece = next(iter(copies.items()))
        route = self._inbound.roster.route
        while True:
            # After each wait they are looked up again, in case a nick has changed hands.
            seen = {k: client for k in copies if (client := route(k)) and client.is_in_sight}
            nicks = ",".join([client.person.name for client in seen.values()])
            line = f"PRIVMSG {nicks} :{piece.words}"
            if len(seen) < 2 or size_of(line) > _LONGEST:
                break
            if not self._pacer.blocked(size_of(line)):
                serial = self._pacer.write(line, echoes=False)
                for each, client in seen.items():
                    self._track(serial, client, each, copies[each])
                return list(seen)
            await self._room_for(size_of(line))
        await self._whisper(key, piece)
        return [key]

    async def resend(self) -> None:
        """Say deferred private lines as they fall due, one at a time, until the link ends."""
        deferrals, changed = self._inbound.deferrals, asyncio.Event()
        deferrals.on_change = changed.set
        with suppress(UnreachableError):
            while True:
                changed.clear()
                if isinstance(taken := deferrals.take(), tuple):
                    await self._wait_turn(taken[1].words)
                    await self._whisper(*taken)
                    await self._link.round_trip()
                else:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(changed.wait(), taken)

    async def _wait_turn(self, line: str) -> None:
        if wait := self._pacer.reserve():
            await self._pause(wait)
        await self._room_for(size_of(line))

    async def _whisper(self, key: str, piece: Piece) -> None:
        """Write a private line to whoever has this key now.

        The nick is looked up last of all, so that no wait lets it change hands unseen.
        """
        inbound, checked = self._inbound, None
        async with self._whispering:
            while client := inbound.roster.route(key):
                via = self._voiced_with(client) if "CPRIVMSG" in self._dialect.tokens else ""
                line = f"CPRIVMSG {client.person.name} {via} :{piece.words}"
                if not via or size_of(line) > _LONGEST:
                    via, line = "", f"PRIVMSG {client.person.name} :{piece.words}"
                if self._pacer.blocked(size_of(line)):
                    await self._room_for(size_of(line))
                    checked = None
                elif client.is_in_sight or client is checked:
                    serial = self._pacer.write(line, echoes=self._dialect.echoes and not via)
                    self._track(serial, client, key, piece, via)
                    return
                elif await self._is_still_there(client):
                    checked = client
        inbound.deferrals.give_up(key, piece)

    def _track(self, serial: int, client: Client, key: str, piece: Piece, via: str = "") -> None:
        inbound, nick = self._inbound, self._dialect.fold(client.person.name)
        client.involved = True
        inbound.whispered(nick, key)
        is_new = not via and inbound.deferrals.wrote_to(key)
        sent = Sent(serial, nick, piece, person=key, via=via, is_new_target=is_new)
        inbound.confirmations.sent(sent, self._confirmation_wait())

    def _voiced_with(self, client: Client) -> str:
        """Return a room that they share in which the bot has voice or more, or else ""."""
        rooms = map(self._inbound.rooms.get, client.ranks if client.is_in_sight else ())
        return next((room.name for room in rooms if room and room.modes.own), "")

    def _is_exempt(self, key: str) -> bool:
        """Whether the server's limit on new targets does not apply to this reader."""
        client = self._inbound.roster.route(key)
        return client is None or bool(self._voiced_with(client))

    async def _is_still_there(self, client: Client) -> bool:
        """Check by WHOIS that someone whom the bot cannot see still has their nick."""
        await self._pause(self._pacer.reserve(_WHOIS_COST))
        await self._room_for(size_of(f"WHOIS {client.person.name}"))
        holder = await self._link.whois(client.person.name)
        self._check_link()
        if holder and client.person.key in (holder.account, holder.mask):
            return True
        self._inbound.members.vanished(client)
        return False

    def _confirmation_wait(self) -> float:
        """Return how long lines may stay unconfirmed before a PING is spent on them."""
        if not self._is_paced:
            return 0.0
        seconds = self._pacer.seconds_per_line
        if self._dialect.echoes or self._pacer.delay():
            return _CONFIRMATION_SHARE * seconds
        return 0.1 * seconds

    async def _room_for(self, size: int) -> None:
        while progress := self._pacer.blocked(size):
            await asyncio.wait([progress, self._link.ended], return_when=asyncio.FIRST_COMPLETED)
            self._check_link()

    async def _pause(self, seconds: float) -> None:
        await asyncio.wait([self._link.ended], timeout=seconds)
        self._check_link()

    def _check_link(self) -> None:
        if self._link.ended.done():
            raise UnreachableError("the link is down")


def _pieces(lines: list[str], transaction: str | None) -> list[Piece]:
    """Mark the last of a message's lines. An empty message gets one, so that it is confirmed."""
    last = Piece(lines.pop() if lines else "...", transaction)
    return [*(Piece(words, transaction, False) for words in lines), last] if lines else [last]
