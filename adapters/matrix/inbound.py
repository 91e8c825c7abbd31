"""Turning a message event into a `Said`. It is pure, and safe for any JSON."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from adapters.events import Person, Said
from adapters.matrix.server.wire import Json, localpart, part, string, strings
from adapters.matrix.typed_text import own_html, typed_lines
from adapters.own_name import cut_address
from adapters.text import clean

THUMBS_UP = "👍️"
_THUMBS = {"👍": "yes", "👎": "no"}
_MOST_LINES = 50  # of one message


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
    whole = Said(
        person(sender),
        room,
        "",
        event_id=string(event, "event_id") or None,
        backlog=backlog,
        thread=thread,
        emote=content["msgtype"] == "m.emote",
        edits=edits,
        spoiler="data-mx-spoiler" in own_html(content),
    )
    mentioned = bot in strings(part(content, "m.mentions"), "user_ids")
    lines = [
        _line(replace(whole, words=line), bot, display_name, mentioned, is_reply)
        for line in typed_lines(content)[:_MOST_LINES]
    ]
    return replace(lines[0], next_lines=tuple(lines[1:])) if lines else None


def _line(said: Said, bot: str, display_name: str, mentioned: bool, is_reply: bool) -> Said:
    """Cut the bot's name from one line, and note whether the line is addressed to it."""
    words, addressed = _cut_own_name(said.words, bot, display_name)
    in_passing = False
    # What starts with a sign is a command already, and a mention in it is its argument.
    if not addressed and words[:1].isalnum():
        names = [bot, display_name, localpart(bot)] if mentioned else [bot]
        words, addressed = _cut_mention(words, names)
        if not addressed:
            in_passing = is_reply or any(_name(name).search(words) for name in names if name)
            addressed = mentioned or in_passing
    return replace(said, words=words, addressed=addressed, in_passing=in_passing)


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
