"""Turning a message event into a `Said`. It is pure, and safe for any JSON."""

import re
from collections.abc import Mapping
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import unquote

from adapters.events import Person, Said
from adapters.matrix.server.wire import Json, localpart, part, string, strings
from adapters.own_name import cut_address
from adapters.text import clean

THUMBS_UP = "👍️"
_THUMBS = {"👍": "yes", "👎": "no"}
_PILL = re.compile(r"(?:https://matrix\.to/#/@|matrix:u/)([^\s?:]+:[^\s?/]+)(?:\?.*)?")
_REPLY_FALLBACK = re.compile(r"\A(?:>.*\n)+")
_BREAKING_TAGS = {"blockquote", "br", "div", "hr", "li", "p", "pre", "td", "tr"}
_QUOTING_TAGS = {"blockquote", "mx-reply"}
_QUOTE_END = "</mx-reply>"
_MAX_HTML = 8000  # far more than a command needs; Python's parser can be slow on more


class Earlier(NamedTuple):
    """A message that an edit or a reply may refer to."""

    room_id: str
    sender: str
    thread: str | None = None
    in_passing: bool = False


def person(user: str) -> Person:
    return Person(clean(localpart(user)), account=user)


def is_reaction(event: Json) -> bool:
    """Whether an event is a reaction, which shows even if it is encrypted."""
    return part(event, "content", "m.relates_to").get("rel_type") == "m.annotation"


def thumb(event: Json, room: str, offers: Mapping[str, list[str]], backlog: bool) -> Said | None:
    """Return the "yes" or "no" that a thumb on one of the bot's offers says."""
    relation = part(event, "content", "m.relates_to")
    # A skin tone or a variation selector may follow it.
    answer = _THUMBS.get(string(relation, "key")[:1])
    answers = tuple(offers.get(string(relation, "event_id"), ()))
    if not (answer and answers):
        return None
    sender, event_id = person(string(event, "sender")), string(event, "event_id") or None
    return Said(sender, room, answer, True, event_id, backlog, answers=answers)


def translate(
    event: Json,
    room: str | None,
    bot: str,
    display_name: str = "",
    backlog: bool = False,
    earlier: Mapping[str, Earlier] | None = None,
) -> Said | None:
    """Return what a (decrypted) event says, or None if it must not act."""
    content, sender, earlier = part(event, "content"), string(event, "sender"), earlier or {}
    relation = part(content, "m.relates_to")
    kind, related = relation.get("rel_type"), string(relation, "event_id")
    thread = related if kind == "m.thread" and related.startswith("$") else None
    edits = related if kind == "m.replace" else None
    is_reply = _replies_to(bot, content, earlier)
    if edits is not None:
        original = earlier.get(edits, Earlier("", sender))
        if not edits or original.sender != sender:
            return None
        content = part(content, "m.new_content")
        thread, is_reply = original.thread, original.in_passing
    if (
        event.get("type") != "m.room.message"
        or "state_key" in event
        or sender in ("", bot)
        or content.get("msgtype") not in ("m.text", "m.emote")
        or "m.new_content" in content
        or is_reaction(event)
    ):
        return None
    words, addressed = _cut_own_name(clean(_words(content)).strip(), bot, display_name)
    in_passing = False
    # What starts with a sign is a command already, and a mention in it is its argument.
    if not addressed and words[:1].isalnum():
        mentioned = bot in strings(part(content, "m.mentions"), "user_ids")
        names = [bot, display_name, localpart(bot)] if mentioned else [bot]
        words, addressed = _cut_mention(words, names)
        if not addressed:
            in_passing = is_reply or any(_name(name).search(words) for name in names if name)
            addressed = mentioned or in_passing
    if not words and not addressed:
        return None
    return Said(
        person(sender),
        room,
        words,
        addressed,
        string(event, "event_id") or None,
        backlog,
        thread=thread,
        emote=content["msgtype"] == "m.emote",
        edits=edits,
        spoiler="data-mx-spoiler" in string(content, "formatted_body").rpartition(_QUOTE_END)[2],
        in_passing=in_passing,
    )


def _replies_to(bot: str, content: Json, earlier: Mapping[str, Earlier]) -> bool:
    relation = part(content, "m.relates_to")
    target = string(part(relation, "m.in_reply_to"), "event_id")
    if not target or relation.get("is_falling_back"):  # every message in a thread looks like one
        return False
    if target in earlier:
        return earlier[target].sender == bot
    quotes = string(content, "body").startswith(f"> <{bot}>")
    return quotes or bot in strings(part(content, "m.mentions"), "user_ids")


def _name(name: str, after: str = "") -> re.Pattern[str]:
    whole = rf"(?<![\w@])@?{re.escape(name.removeprefix('@'))}(?![\w-]|[.:]\w)"
    return re.compile(whole + after, re.IGNORECASE)


def _cut_mention(words: str, names: list[str]) -> tuple[str, bool]:
    """Cut the bot's name from either end."""
    for name in filter(None, names):
        if found := _name(name, after=r"[\s:,.!?]*$").search(words):
            return words[: found.start()].rstrip(" ,"), True
        if found := _name(name, after=r"\s+").match(words):
            return words[found.end() :], True
    return words, False


def _cut_own_name(words: str, bot: str, display_name: str) -> tuple[str, bool]:
    # A pill needs no colon after it.
    if pill := re.match(rf"{re.escape(bot)}(?:\s*[:,](?!\d)|\s|$)\s*", words):
        return words[pill.end() :], True
    # "@bot:elsewhere.org" starts like an address, but is somebody else.
    if re.match(r"@[^\s:]+:[\w-]+\.\w", words):
        return words, False
    return cut_address(words, [localpart(bot), display_name])


def _words(content: Json) -> str:
    """Return a message's own words, from its HTML if it has any, without what it quotes."""
    html = string(content, "formatted_body").rpartition(_QUOTE_END)[2]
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
