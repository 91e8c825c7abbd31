"""Filling one packet: with all that fits, tersely if need be, and with no reply twice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil

from msgspec.structs import replace

from adapters.text import Look, Part, Span, Text, bare, without
from bot.engine.outbox.backlog import Arrival, Lane
from bot.engine.outbox.message import BREAK, MANY_LINES_BYTES, Message, Packet, Reply, joined, size

_BREAK_BYTES = size(BREAK)
_ALSO_FOR = Span("", part=Part.LABEL, wide=", ")


@dataclass
class Draft:
    """A packet in the making."""

    longest: int
    texts: dict[Message, Text] = field(default_factory=dict)
    repeats: list[Reply] = field(default_factory=list)  # another asker's reply says the same
    is_whole: bool = True  # no words that waited were left behind, and it needs no splitting
    _bytes: int = -_BREAK_BYTES
    _replies: dict[str, Reply] = field(default_factory=dict)  # by their words

    @property
    def lines_saved(self) -> int:
        """How many fewer lines it takes than one for each message."""
        return len(self.texts) + len(self.repeats) - ceil(self._bytes / self.longest)

    def take(self, message: Message, *, terse: bool) -> bool:
        """Add a message if it fits. The first always does, since the adapter splits a long one."""
        reply = message if isinstance(message, Reply) and not message.unique else None
        words = bare(reply.text).removeprefix(reply.name) if reply else ""
        if reply and (same := self._replies.get(words)) and same.asker != reply.asker:
            return self._repeat(reply, same)
        if message.alone and self.longest < MANY_LINES_BYTES and any(m.alone for m in self.texts):
            return False
        text = message.shortest() if terse else message.text
        needs = _BREAK_BYTES + size(text)
        if self._bytes + needs > self.longest:
            self.is_whole = False
            if self.texts:
                return False
        self._bytes += needs
        self.texts[message] = text
        if reply:
            self._replies[words] = reply
        return True

    def packet(self, arrival: Callable[[Message], Arrival]) -> Packet:
        """Join what was taken, in the order in which it was said."""
        texts = {message: self.texts[message] for message in sorted(self.texts, key=arrival)}
        latest = {message.step.game: message.step for message in texts if message.step}
        for message in texts:
            if message.step and message.step != latest[message.step.game]:
                texts[message] = without(Part.PROMPT, texts[message])
        # If the packet is filtered and comes apart, a reply still names all who asked.
        parts = (replace(m, text=text) if isinstance(m, Reply) else m for m, text in texts.items())
        return Packet.of(tuple(parts), joined(filter(None, texts.values())))

    def _repeat(self, reply: Reply, same: Reply) -> bool:
        if reply.name:
            name = (Span(f"{reply.name}, "),)
            if self._bytes + size(name) > self.longest:
                return False
            self._bytes += size(name)
            self.texts[same] = name + self.texts[same]
        elif reply.text[0].look is Look.FOR:
            self.texts[same] = (reply.text[0], _ALSO_FOR, *self.texts[same])
        self.repeats.append(reply)
        return True


def draft(lanes: Sequence[Lane], longest: int, *, terse: bool) -> Draft:
    """Take from the front of each lane, so that its order holds, and one reply at a time."""
    made = Draft(longest)
    fronts = [iter(lane.messages) for lane in lanes]
    while fronts:
        for message in (front := fronts.pop(0)):
            if message.opens_thread or not made.take(message, terse=terse):
                break
            if isinstance(message, Reply):
                fronts.append(front)
                break
    return made


def same_words(packet: Packet, lanes: Iterable[Lane]) -> list[Message]:
    """Return the private messages, next in their lanes, that say to others what a packet does."""
    fronts = (lane.messages[0] for lane in lanes if lane.to.room is None and lane.to != packet.to)
    alike = (each for each in fronts if each.step and each.text == packet.text)
    return sorted(alike, key=lambda each: each.kind)
