"""Making the most of one message: all that fits, tersely if need be, and no answer twice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from msgspec.structs import replace

from adapters.text import Span, Text, bare
from bot.engine.outbox.backlog import Queue
from bot.engine.outbox.message import BREAK, Message, joined, size

_BREAK_BYTES = size(BREAK)


@dataclass
class Draft:
    """One message in the making."""

    longest: int
    texts: dict[Message, Text] = field(default_factory=dict)
    # Answers that another asker's, in `texts`, gives too.
    repeats: list[Message] = field(default_factory=list)
    is_whole: bool = True  # no words that waited were left behind, and it needs no splitting
    _bytes: int = -_BREAK_BYTES
    _answers: dict[str, Message] = field(default_factory=dict)

    @property
    def parts(self) -> list[Message]:
        return sorted([*self.texts, *self.repeats], key=lambda each: each.serial)

    @property
    def lines_saved(self) -> int:
        """Against a line for each part. What is too long takes several."""
        return len(self.texts) + len(self.repeats) - ceil(self._bytes / self.longest)

    def take(self, message: Message, *, terse: bool) -> bool:
        """The first always fits, since the adapter splits what is too long."""
        gist = _gist(message)
        if (same := self._answers.get(gist)) and same.asker != message.asker:
            return self._repeat(message, same)
        text = message.shortest() if terse else message.text
        needs = _BREAK_BYTES + size(text)
        if self._bytes + needs > self.longest:
            self.is_whole = False
            if self.texts:
                return False
        self._bytes += needs
        self.texts[message] = text
        if gist:
            self._answers[gist] = message
        return True

    def merged(self) -> Message:
        parts = self.parts
        first = parts[0]
        receipted = next((each for each in parts if each.row), None) or next(
            (each for each in parts if each.transaction), first
        )
        return Message(
            first.to,
            joined(self.texts[each] for each in parts if each in self.texts),
            receipted.share,
            receipted.transaction,
            tuple(receipt for each in parts for receipt in each.receipts),
            receipted.row,
            asker=first.asker,
            patience=max(each.patience for each in parts),
            parts=tuple(self._with_names(each) for each in parts if each in self.texts),
            serial=receipted.serial,
            queued=first.queued,
        )

    def _with_names(self, part: Message) -> Message:
        """If it has to be said again, an answer is still for all who asked."""
        return replace(part, text=self.texts[part]) if part.is_answer else part

    def _repeat(self, message: Message, same: Message) -> bool:
        if message.name:
            name = (Span(f"{message.name}, "),)
            if self._bytes + size(name) > self.longest:
                return False
            self._bytes += size(name)
            self.texts[same] = name + self.texts[same]
        self.repeats.append(message)
        return True


def draft(queues: Sequence[Queue], longest: int, *, terse: bool) -> Draft:
    """Each queue gives from its front, so its order holds. Askers give one answer at a time."""
    made = Draft(longest)
    fronts = [(iter(queue.messages), queue.key[1] is None) for queue in queues]
    while fronts:
        messages, is_narration = front = fronts.pop(0)
        for message in messages:
            if message.fixed or not made.take(message, terse=terse):
                break
            if not is_narration:
                fronts.append(front)
                break
    return made


def _gist(message: Message) -> str:
    """An answer without its asker's name. Nothing else is ever the same as another."""
    if message.unique or not message.is_answer:
        return ""
    return bare(message.text).removeprefix(message.name)
