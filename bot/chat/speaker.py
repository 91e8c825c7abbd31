"""Who really said a message: a member, someone behind a relay, or a bot that is not heard."""

import re

from msgspec.structs import replace

from adapters.events import Said
from adapters.own_name import cut_address
from bot.config.prefix import MARKS
from bot.engine.places import Network, Room
from bot.engine.relayed import relayed_person
from bot.unicode import narrow, visible

_RELAYED_LINE = re.compile(r"(?:\[(\w{1,32})\] ?)?<([^<>]{1,80})>:? +(.*)")


def as_meant(network: Network, said: Said) -> Said | None:
    """Return a message as its real speaker meant it, or None if it is to be ignored.

    A relay's wrapping and any invisible characters are taken off.
    """
    if not said.words.isascii():
        said = _addressed(network, replace(said, words=visible(said.words)))
    rooms = network.rooms.values() if said.room is None else [network.rooms.get(said.room)]
    for room in rooms:
        if room and (relay := _relay_of(room, said)):
            return _unwrapped(room, relay, said) if said.room else None
    return None if said.from_bot or said.relayed_by else said


def _relay_of(room: Room, said: Said) -> str | None:
    """Return the entry in the arena's `relays` that a message came through, if any.

    Where the server does not say who sent a RELAYMSG, an entry such as `*/discord` names it.
    """
    relay = said.relayed_by and room.arena.relay_entry(room.network, said.relayed_by)
    return relay or room.arena.relay_entry(room.network, said.sender)


def _unwrapped(room: Room, relay: str, said: Said) -> Said | None:
    """Turn a relay's "<name> words" into a message from that person."""
    name, words = visible(said.sender.name), said.words
    if not said.relayed_by:
        line = _RELAYED_LINE.match(words)
        if line is None or said.addressed:
            return None  # the relay's own words
        name, words = f"{line[2]}/{line[1]}" if line[1] else line[2], line[3]
    # A refusal starts with the name, so it must not start like a command to another bot.
    person = relayed_person(relay, " ".join(name.split()).lstrip(f"{MARKS}@/ "))
    if not person.name:
        return None
    room.relayed[person.key] = person
    unwrapped = replace(said, sender=person, words=words, from_bot=False, relayed_by=None)
    return _addressed(room.network, unwrapped)


def _addressed(network: Network, said: Said) -> Said:
    """Cut off the bot's name where the adapter could not see it: relayed, or in full width."""
    if said.addressed:
        return said
    rest, addressed = cut_address(narrow(said.words), [network.adapter.own_name])
    if not addressed:
        return said
    return replace(said, words=said.words[len(said.words) - len(rest) :], addressed=True)
