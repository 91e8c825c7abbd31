"""Recognising the command in a message: by its name, the start of that, its words, or a `/me`."""

import re
from typing import Literal

from msgspec import Struct

from adapters.events import Said
from bot.chat.registry import Command, Registry
from bot.chat.request import Request
from bot.config.prefix import DEFAULT_PREFIX
from bot.unicode import narrow

_FULL_WIDTH_LETTER = re.compile("[Ａ-Ｚａ-ｚ]")
_QUOTATION = re.compile(r'[`"“]([^`"“”]+)[`"”]')


class Parsed(Struct, frozen=True):
    command: Command[Request] | None
    words: str  # what follows its name; with no command, all that follows the prefix
    prefixed: bool = False
    # By its name; by the start of it; by words that imply it; by `/me`; by its name straight
    # after the bot's, which may be only talk.
    by: Literal["name", "start", "implication", "emote", "own name"] = "name"
    first: str = ""  # the first word of the name, as it was typed


def after_own_name(words: str, own_name: str) -> str:
    """Return what follows the bot's name and a space, or nothing if the words start otherwise."""
    name, _, rest = words.removeprefix("@").partition(" ")
    return rest.strip() if name.lower() == own_name.lower() else ""


def parse(registry: Registry[Request], said: Said, prefix: str, own_name: str) -> Parsed | None:
    """Split a message into command and words. Return None if it is not for the referee at all."""
    words, spoken_to = said.words.strip(), said.room is None or said.addressed
    if said.emote:
        found = registry.emoted(words)
        return Parsed(*found, by="emote") if found else None
    if said.room is None and (quotation := _QUOTATION.fullmatch(words)):
        words = quotation[1]  # a prompt's example, copied as it was shown
    if not said.addressed and (rest := after_own_name(words, own_name).removeprefix(prefix)):
        found = registry.find(rest)
        if found or not spoken_to:
            return Parsed(*found, by="own name", first=registry.first_word(rest)) if found else None
    plain = narrow(words)
    if spoken_to and not plain.startswith(prefix):
        prefix = DEFAULT_PREFIX
    prefixed = plain.startswith(prefix)
    if not (prefixed or spoken_to or registry.overhears(plain)):
        return None
    text = words[len(prefix) :].lstrip() if prefixed else words
    if not text.isascii() and _FULL_WIDTH_LETTER.match(text):
        text = narrow(text)  # the keyboard is in that mode, so its other words are too
    if found := registry.find(text):
        return Parsed(*found, prefixed, first=registry.first_word(text))
    implied = registry.implied(text) if spoken_to or not prefixed else None
    if implied and implied.is_move:
        return Parsed(implied, text, prefixed, "implication")
    if found := registry.find_by_start(text):
        command, rest = found
        if prefixed or (spoken_to and not rest):  # the "a" of "a question" is no command
            return Parsed(command, rest, prefixed, "start")
    return Parsed(implied, text, prefixed, "implication")
