"""From a message event to what was said. Pure, and safe for any JSON."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from adapters.addressing import cut_address
from adapters.events import Person, Said
from adapters.matrix.wire import Json, localpart, part, string
from adapters.text import clean

_PILL = re.compile(r"(?:https://matrix\.to/#/@|matrix:u/)([^\s?:]+:[^\s?/]+)(?:\?.*)?")
_REPLY_FALLBACK = re.compile(r"\A(?:>.*\n)+")
_BREAKING_TAGS = {"blockquote", "br", "div", "hr", "li", "p", "pre", "td", "tr"}
_QUOTING_TAGS = {"blockquote", "mx-reply"}
_MAX_HTML = 8000  # far more than a command needs; Python's parser can be slow on more


def person(user: str) -> Person:
    return Person(clean(localpart(user)), account=user)


def is_afterthought(event: Json) -> bool:
    """Whether it edits or reacts to another message. This shows through encryption."""
    relation = part(event, "content", "m.relates_to").get("rel_type")
    return relation in ("m.replace", "m.annotation")


def translate(
    event: Json, room: str | None, bot: str, display_name: str = "", backlog: bool = False
) -> Said | None:
    """Return what a (decrypted) event says, or None if it must not act."""
    content, sender = part(event, "content"), string(event, "sender")
    if (
        event.get("type") != "m.room.message"
        or "state_key" in event
        or sender in ("", bot)
        or content.get("msgtype") != "m.text"
        or "m.new_content" in content
        or is_afterthought(event)
    ):
        return None
    words, addressed = _cut_own_name(clean(_words(content)).strip(), bot, display_name)
    if not words and not addressed:
        return None
    return Said(person(sender), room, words, addressed, string(event, "event_id") or None, backlog)


def _cut_own_name(words: str, bot: str, display_name: str) -> tuple[str, bool]:
    # A pill needs no colon after it.
    if pill := re.match(rf"{re.escape(bot)}(?:\s*[:,](?!\d)|\s|$)\s*", words):
        return words[pill.end() :], True
    # "@bot:elsewhere.org" starts like an address, but is somebody else.
    if re.match(r"@[^\s:]+:[\w-]+\.\w", words):
        return words, False
    return cut_address(words, [localpart(bot), display_name])


def _words(content: Json) -> str:
    html = string(content, "formatted_body").rpartition("</mx-reply>")[2]
    if content.get("format") == "org.matrix.custom.html" and 0 < len(html) <= _MAX_HTML:
        reader = _Reader()
        try:
            reader.feed(html)
            reader.close()
        except (AssertionError, ValueError):  # how the parser rejects some broken markup
            pass
        else:
            return "".join(reader.words)
    body = string(content, "body")
    if part(content, "m.relates_to", "m.in_reply_to"):
        return _REPLY_FALLBACK.sub("", body)
    return body


class _Reader(HTMLParser):
    """Keeps the sender's own words: no quotations, and user ids in place of pills."""

    def __init__(self) -> None:
        super().__init__()
        self.words: list[str] = []
        self._quotes = 0
        self._in_pill = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._quotes += tag in _QUOTING_TAGS
        if tag in _BREAKING_TAGS:
            self.handle_data(" ")
        elif tag == "a" and (pill := _PILL.fullmatch(unquote(dict(attrs).get("href") or ""))):
            self.handle_data(f"@{pill[1]}")
            self._in_pill = True

    def handle_endtag(self, tag: str) -> None:
        if tag in _QUOTING_TAGS:
            self._quotes = max(self._quotes - 1, 0)
        elif tag == "a":
            self._in_pill = False

    def handle_data(self, data: str) -> None:
        if not self._quotes and not self._in_pill:
            self.words.append(data)
