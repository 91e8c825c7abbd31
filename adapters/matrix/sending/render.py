"""From a message's parts to event contents: HTML, with a plain body that has the same lines."""

import json
from collections.abc import Container, Iterable, Iterator
from html import escape
from itertools import groupby
from typing import NamedTuple
from urllib.parse import quote

from adapters.matrix.server.wire import Json
from adapters.matrix.settings import link_to
from adapters.text import Look, Part, Span, Text, bare, clean, parts

_TAGS = {
    Look.BOLD: ("<strong>", "</strong>"),
    Look.ITALIC: ("<em>", "</em>"),
    Look.CODE: ("<code>", "</code>"),
    # Mid tones, which read on light and dark themes. Not every client shows colour.
    Look.GOOD: ('<span data-mx-color="#2e9e5b"><strong>', "</strong></span>"),
    Look.BAD: ('<span data-mx-color="#e0484d"><strong>', "</strong></span>"),
}
_MAX_BYTES = 40_000  # an event may have 65,536, and encryption adds a third


class _Block(NamedTuple):
    """A line, or a whole list."""

    body: str
    html: str
    is_list: bool = False


def render(text: Text, members: Container[str]) -> list[Json]:
    """Return one content, or several if one would be too large. Only members can be called."""
    called = [span.person for span in text if span.look is Look.CALL and span.person in members]
    merged = groupby(text, lambda span: span.look is Look.BREAK)
    messages = [list(_blocks(tuple(spans), members)) for is_break, spans in merged if not is_break]
    html = [_joined(blocks) for blocks in messages]
    content = {
        # A notice notifies nobody, whatever it mentions.
        "msgtype": "m.text" if called else "m.notice",
        "body": "\n\n".join(["\n".join([block.body for block in each]) for each in messages]),
        "format": "org.matrix.custom.html",
        "formatted_body": "<hr>".join(html),
        # Even when empty, this stops names and "@room" in the body from notifying anyone.
        "m.mentions": {"user_ids": list(dict.fromkeys(called))} if called else {},
    }
    if len(json.dumps(content)) <= _MAX_BYTES:
        return [content]
    return [piece for half in _halves(text) for piece in render(half, members)]


def _blocks(text: Text, members: Container[str]) -> Iterator[_Block]:
    """Give each part a line of its own, but for a label, which leads the next."""
    label: Text = ()
    edge = " "
    for part, spans in parts(text):
        wide = tuple([span.saying(_words(span)) for span in spans])
        if part is Part.LABEL:
            label += wide
            continue
        for uncut in _cut(label if part is Part.LIST else label + wide, "\n"):
            if line := _trimmed(uncut, edge):
                yield _Block(bare(line), _html(line, members))
        if part is Part.LIST:
            yield _list(wide, members)
        # A sentence that held a list needs no full stop after it.
        label, edge = (), " .,;" if part is Part.LIST else " "
    if label:
        yield _Block(bare(label), _html(label, members))


def _words(span: Span) -> str:
    if span.wide is None:
        return clean(span.text)
    marks = "\n\t" if span.part is Part.LIST else "\n"
    return "".join([each if each in marks else clean(each) for each in span.wide])


def _list(text: Text, members: Container[str]) -> _Block:
    """Lay a list out as bullets or, if its items have cells, as a table."""
    rows = [[_trimmed(cell) for cell in _cut(row, "\t")] for row in _cut(text, "\n")]
    lines = [" ".join(map(bare, row)) for row in rows]
    if all(len(row) == 1 for row in rows):
        items = _each("li", (_html(row[0], members) for row in rows))
        return _Block("\n".join([f"• {line}" for line in lines]), f"<ul>{items}</ul>", True)
    # Some clients put no space between cells.
    cells = (_each("td", (f"{_html(cell, members)}&nbsp; " for cell in row)) for row in rows)
    return _Block("\n".join(lines), f"<table>{_each('tr', cells)}</table>", True)


def _cut(text: Text, mark: str) -> list[Text]:
    pieces: list[Text] = [()]
    for span in text:
        first, *others = span.text.split(mark)
        pieces[-1] += (span.saying(first),)
        pieces += [(span.saying(words),) for words in others]
    return pieces


def _trimmed(text: Text, leading: str = " ") -> Text:
    spans = list(text)
    while spans and not spans[0].text.lstrip(leading):
        del spans[0]
    while spans and not spans[-1].text.rstrip(" "):
        del spans[-1]
    if spans:
        spans[0] = spans[0].saying(spans[0].text.lstrip(leading))
        spans[-1] = spans[-1].saying(spans[-1].text.rstrip(" "))
    return tuple(spans)


def _each(tag: str, contents: Iterable[str]) -> str:
    return "".join([f"<{tag}>{each}</{tag}>" for each in contents])


def _joined(blocks: list[_Block]) -> str:
    groups = groupby(blocks, lambda block: block.is_list)
    return "".join(["<br>".join([block.html for block in group]) for _, group in groups])


def _html(text: Text, members: Container[str]) -> str:
    html = ""
    for span in text:
        before, after = _TAGS.get(span.look, ("", ""))
        if span.look in (Look.CALL, Look.FOR) and span.person in members:
            before = f'<a href="https://matrix.to/#/{quote(span.person, safe="@:")}">'
            after = "</a>"
        elif span.look is Look.ROOM:
            before, after = f'<a href="{escape(link_to(span.text))}">', "</a>"
        html += before + escape(span.text) + after if span.text else ""
    return html


def _halves(text: Text) -> tuple[Text, Text]:
    if len(text) > 1:
        return text[: len(text) // 2], text[len(text) // 2 :]
    span = text[0]
    middle = len(span.text) // 2
    cut = span.text.rfind(" ", middle // 2, middle) + 1 or middle
    return (span.saying(span.text[:cut]),), (span.saying(span.text[cut:]),)
