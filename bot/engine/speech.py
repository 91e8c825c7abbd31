"""Collecting what one job says, as one message for each destination where that fits."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bot.engine.capacity import fits_one_message
from bot.engine.outbox.message import BREAK, Destination, Kind, Message, Reply, new_transaction
from bot.engine.places import Network, Room
from bot.store.traffic import Traffic


class Speech:
    __slots__ = (
        "_answers",
        "_effects",
        "_latest",
        "_leads",
        "_traffic",
        "asker",
        "threads",
        "urgent",
        "wanted",
    )

    def __init__(self, traffic: Traffic, effects: list[Callable[[], object]]) -> None:
        self.asker = ""  # the key of whoever's command this is
        self.urgent = False  # they are an operator
        self.wanted: Callable[[], bool] | None = None  # whether a warning is still worth saying
        self.threads: dict[Room, str] = {}  # where the command was said, if in a thread
        self._traffic = traffic
        self._effects = effects
        self._latest: dict[tuple[Network, Destination], Message] = {}
        self._leads: dict[Network, Message] = {}
        self._answers: dict[tuple[Network, Destination], list[Reply]] = {}

    def tell(self, network: Network, message: Message, stored_for: Room | None = None) -> str:
        """Queue a message for after the commit, and store it if it is `stored_for` a room.

        Return its transaction id, which it has if it is stored or a clock is to wait for it.
        """
        message.asker = self.asker
        if self.urgent:
            message.kind = Kind.URGENT
        elif message.to.person and message.to.person == self.asker and not self._latest:
            message.kind = (
                Kind.PRIVATE_ANSWER
            )  # it is the first that they hear of their own command
        if message.to.room is None:
            message.after = self._leads.get(network)
        needs_receipt = stored_for or message.patience
        latest = self._latest.get((network, message.to))
        if latest and _can_join(network, latest, message):
            latest.append(message)
            message = latest
        else:
            self._latest[network, message.to] = message
            self._effects.append(partial(network.outbox.add, message))
        if needs_receipt and not message.receipts:
            message.receipts = (new_transaction(),)
        transaction = message.receipts[0] if message.receipts else ""
        if message.row:
            message.row = replace(message.row, text=message.text)
            self._traffic.reword(message.row)
        elif stored_for:
            held = not message.opens_thread and network.outbox.may_delay(stored_for.name)
            message.row = self._traffic.add_unsent(
                stored_for.id, transaction, message.text, message.to.thread, held=held
            )
        return transaction

    def lead_with(self, room: Room, thread: str | None) -> None:
        """Have what this job just told the room go out before its later private messages."""
        self._leads[room.network] = self._latest[room.network, Destination(room.name, "", thread)]

    def offer(self, name: str) -> None:
        """Let a reaction to what this job just told its rooms answer the `Offer` of this name."""
        for message in self._latest.values():
            if message.to.room and name not in message.offers:
                message.offers += (name,)

    def answer(self, network: Network, reply: Reply) -> None:
        """Queue a reply for after the commit, together with this job's others."""
        answers = self._answers.setdefault((network, reply.to), [])
        if not answers:
            self._effects.append(partial(network.outbox.answer, answers))
        answers.append(reply)


def _can_join(network: Network, first: Message, second: Message) -> bool:
    """Whether two fit in one message, and neither could go stale without the other."""
    return (
        not second.opens_thread
        and (first.topic, first.wanted) == (second.topic, second.wanted)
        and fits_one_message(network, first.text + BREAK + second.text)
    )
