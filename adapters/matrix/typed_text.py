"""What the sender of a message typed, which is not always what Markdown made of it.

The plain `body` has what was typed: in the HTML, `1d6*2+1d4*2` has lost its stars. But only the
HTML says whom a mention is of, and what is a quotation. So the body is read where the two have the
same letters and digits, and otherwise the HTML.
"""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from adapters.matrix.server.wire import Json, part, string
from adapters.text import clean

_PILL = re.compile(r"(?:https://matrix\.to/#/@|matrix:u/)([^\s?:]+:[^\s?/]+)(?:\?.*)?")
_REPLY_FALLBACK = re.compile(r"\A(?:>.*\n)+")
_QUOTED_LINE = re.compile(r"(?m)^ *>.*")
_LINK = re.compile(r"\[([^\]\n]{1,300})\]\([^\s)]+\)")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
# A command that was pasted as code or in bold. No command starts with one of these marks.
_WRAPPED = re.compile(r"(?m)^(`+|\*+|_+)(.*?)(?:\1|$)")
_BREAKING_TAGS = {"blockquote", "br", "div", "hr", "li", "p", "pre", "tr"}
_QUOTING_TAGS = {"blockquote", "mx-reply"}
_MAX_HTML = 8000  # far more than a command needs; Python's parser can be slow on more


def own_html(content: Json) -> str:
    """Return a message's HTML, without the message that it replies to."""
    return string(content, "formatted_body").rpartition("</mx-reply>")[2]


def typed_lines(content: Json) -> list[str]:
    """Return a message's own lines, with user ids for mentions, and without what it quotes."""
    text, html = string(content, "body"), own_html(content)
    if part(content, "m.relates_to", "m.in_reply_to"):
        text = _REPLY_FALLBACK.sub("", text)
    if content.get("format") == "org.matrix.custom.html" and 0 < len(html) <= _MAX_HTML:
        reader = _Reader()
        try:
            reader.feed(html)
            reader.close()
        except (AssertionError, ValueError):  # how the parser rejects some broken markup
            pass
        else:
            text = _as_typed(text[:_MAX_HTML], reader) or "".join(reader.words)
    return list(filter(None, (clean(line).strip() for line in text.split("\n"))))


def _as_typed(body: str, reader: "_Reader") -> str | None:
    """Return the body with its mentions put in, or None if it is not the same message."""
    body = _ESCAPE.sub(r"\1", _LINK.sub(r"\1", _QUOTED_LINE.sub("", body)))
    body = _WRAPPED.sub(r"\2", body)
    if _letters(body) != reader.letters:
        return None
    for before, label, user in reversed(reader.pills):
        places = (found.start() for found in re.finditer(re.escape(label), body) if label)
        at = next((at for at in places if len(_letters(body[:at])) == before), None)
        if at is None:
            return None
        body = body[:at].removesuffix("@") + user + body[at + len(label) :]
    return body


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text)


class _Reader(HTMLParser):
    """Keeps the sender's own words: no quotations, and user ids in place of pills."""

    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []
        self.letters = ""  # as they are shown, so with each pill's label
        self.pills: list[tuple[int, str, str]] = []  # the letters before it, its label, its user
        self._quotes = 0
        self._in_pill = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._quotes += tag in _QUOTING_TAGS
        pill = tag == "a" and _PILL.fullmatch(unquote(dict(attrs).get("href") or ""))
        if pill and not self._quotes:
            self.words.append(f"@{pill[1]}")
            self.pills.append((len(self.letters), "", f"@{pill[1]}"))
            self._in_pill = True
        elif tag in _BREAKING_TAGS or tag == "td":
            self.words.append(" " if tag == "td" else "\n")

    def handle_endtag(self, tag: str) -> None:
        if tag in _QUOTING_TAGS:
            self._quotes = max(self._quotes - 1, 0)
        elif tag == "a":
            self._in_pill = False

    def handle_data(self, data: str) -> None:
        if self._quotes:
            return
        self.letters += _letters(data)
        if self._in_pill:
            before, label, user = self.pills[-1]
            self.pills[-1] = before, label + data, user
        else:
            self.words.append(data)
