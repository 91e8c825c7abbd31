"""Following each message until it has been delivered, and telling the clocks and the store."""

from bisect import insort
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Protocol

import structlog
from msgspec.structs import replace

from adapters.text import Text
from bot.engine.outbox.filtered import said_plainly
from bot.engine.outbox.message import Destination, Packet
from bot.store.traffic import Unsent

log = structlog.get_logger()


class Keeper(Protocol):
    """The outbox's way to the clocks and the store."""

    def delivered(self, receipts: Iterable[str], row: Unsent | None) -> None:
        """Start the clocks that wait for these, and forget the row."""

    def lost(self, receipts: Iterable[str]) -> None:
        """Have the prompts with these receipts made again, since they will never be out."""

    def merge(self, rows: Sequence[Unsent], merged: Unsent) -> bool:
        """Commit one row in place of these, and return whether that worked."""


class Deliveries:
    def __init__(self, keeper: Keeper) -> None:
        self.awaited: dict[str, Destination] = {}  # the receipts that have not been given yet
        self.unconfirmed: dict[str, Packet] = {}  # sent, by transaction
        self.again: list[Packet] = []  # they have had their turn, so they go before the backlog
        self._keeper = keeper

    def confirm(self, transaction: str) -> None:
        if packet := self.unconfirmed.pop(transaction, None):
            self.release(packet.receipts, packet.row)

    def release(self, receipts: Iterable[str], row: Unsent | None = None) -> None:
        """Start the clocks that wait for these receipts, and forget the stored row."""
        self._keeper.delivered(self._take_awaited(receipts), row)

    def take_back(self, packets: Iterable[Packet]) -> None:
        """Have them sent again, but for any that has been confirmed after all."""
        for packet in packets:
            if not packet.transaction or self.unconfirmed.pop(packet.transaction, None) is not None:
                self._send_again(packet)

    def say_plainly(self, transaction: str) -> None:
        """Try plainer words for a packet that was refused. With none left, its prompts are lost."""
        if refused := self.unconfirmed.pop(transaction, None):
            for packet in (plainer := said_plainly(refused)):
                self._send_again(packet)
            if not plainer:
                log.warning("The network refuses even a plain line", room=refused.to.room)
                self._keeper.lost(self._take_awaited(refused.receipts))
                self.release((), refused.row)

    def next_again(self, is_open: Callable[[Destination], bool]) -> Packet | None:
        return next((each for each in self.again if is_open(each.to)), None)

    def reword(self, room: str | None, change: Callable[[Text], Text]) -> None:
        for packet in (*self.again, *self.unconfirmed.values()):
            if packet.to.room == room:
                for part in packet.parts:
                    part.reword(change)
                packet.text = change(packet.text)
                packet.row = packet.row and replace(packet.row, text=change(packet.row.text))

    def forget_room(self, room: str) -> None:
        self.again = [each for each in self.again if each.to.room != room]
        self.awaited = {each: to for each, to in self.awaited.items() if to.room != room}

    def still_awaited(self, receipts: Iterable[str]) -> tuple[str, ...]:
        return tuple(each for each in receipts if each in self.awaited)

    def _send_again(self, packet: Packet) -> None:
        insort(self.again, packet, key=attrgetter("number"))

    def _take_awaited(self, receipts: Iterable[str]) -> list[str]:
        return [each for each in receipts if self.awaited.pop(each, None)]
