"""From styled text to message contents: HTML, with a plain body."""

import json
from collections.abc import Container
from html import escape
from urllib.parse import quote

from adapters.matrix.server.wire import Json
from adapters.text import Look, Span, Text, bare, clean

_TAGS = {
    Look.BOLD: ("<strong>", "</strong>"),
    Look.ITALIC: ("<em>", "</em>"),
    Look.CODE: ("<code>", "</code>"),
    # Mid tones, which read on light and dark themes.
    Look.GOOD: ('<span data-mx-color="#2e9e5b">', "</span>"),
    Look.BAD: ('<span data-mx-color="#e0484d">', "</span>"),
}
_MAX_BYTES = 40_000  # an event may have 65,536, and encryption adds a third


def render(text: Text, members: Container[str]) -> list[Json]:
    """Return one content, or several if one would be too large. Only members can be called."""
    text = tuple([span.saying(_words(span)) for span in text])
    called = [span.person for span in text if span.look is Look.CALL and span.person in members]
    content = {
        # A notice notifies nobody, whatever it mentions.
        "msgtype": "m.text" if called else "m.notice",
        "body": bare(text),
        "format": "org.matrix.custom.html",
        "formatted_body": "".join([_html(span, called) for span in text]),
        # Even when empty, this stops names and "@room" in the body from notifying anyone.
        "m.mentions": {"user_ids": list(dict.fromkeys(called))} if called else {},
    }
    if len(json.dumps(content)) <= _MAX_BYTES:
        return [content]
    return [piece for half in _halves(text) for piece in render(half, members)]


def _words(span: Span) -> str:
    return "\n" if span.look is Look.BREAK else clean(span.text)


def _html(span: Span, called: list[str]) -> str:
    if span.look is Look.BREAK:
        return "<br>"
    words = escape(span.text)
    if span.look is Look.CALL and span.person in called:
        return f'<a href="https://matrix.to/#/{quote(span.person, safe="@:")}">{words}</a>'
    before, after = _TAGS.get(span.look, ("", ""))
    return before + words + after


def _halves(text: Text) -> tuple[Text, Text]:
    if len(text) > 1:
        return text[: len(text) // 2], text[len(text) // 2 :]
    span = text[0]
    middle = len(span.text) // 2
    cut = span.text.rfind(" ", middle // 2, middle) + 1 or middle
    return (span.saying(span.text[:cut]),), (span.saying(span.text[cut:]),)
