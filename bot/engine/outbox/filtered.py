"""What to say in place of a message that a network refused for its words."""

from msgspec.structs import replace

from adapters.text import Look, Span, Text
from bot.engine.outbox.message import Message, Packet, Reply
from bot.narration.line import Line, joined
from bot.narration.voice_files import built_in


def said_plainly(refused: Packet) -> list[Packet]:
    """Return the next try, which has fewer words of anyone's choosing. The last has no next.

    A merged packet comes apart, so that one player's words cost nobody else theirs. The stored
    row stays as it is until the last part is out.
    """
    return [
        replace(
            refused,
            parts=(replace(part, text=text),),
            text=text,
            transaction=f"{refused.transaction}-{number}",
            row=refused.row if part is refused.parts[-1] else None,
            filtered=refused.filtered + 1,
        )
        for number, part in enumerate(refused.parts)
        if (text := _plainer(part, refused.filtered))
    ]


def _plainer(message: Message, tries: int) -> Text:
    """Return the message without players' words, then only whom it was for, then a fixed line."""
    render = built_in("plain").render
    if tries == 0:
        text = message.terse() if message.terse else message.text
        return tuple(map(_unadorned, text))
    called = [span for span in message.text if span.look is Look.CALL]
    if tries == 1 and isinstance(message, Reply) and message.name:
        return render(Line("outbox.filtered_answer", name=message.name))
    if tries == 1 and called:
        return render(Line("outbox.filtered_for", names=joined(dict.fromkeys(called))))
    return render(Line("outbox.filtered")) if tries <= 2 else ()


def _unadorned(span: Span) -> Span:
    if span.look in (Look.CALL, Look.BREAK, Look.LISTED):
        return span
    return Span("…" if span.look is Look.QUOTED else span.text)
