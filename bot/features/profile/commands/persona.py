"""`!avatar` and `!signature`: how a decker appears in the tale."""

import re

from adapters.text import clean
from bot.chat.arguments import (
    WORDS,
)
from bot.chat.grammar import Usage
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.deckers.mutes import is_heard
from bot.narration.avatars import LONGEST_AVATAR, LONGEST_SIGNATURE, given_avatar
from bot.narration.line import Line, RefusedError, listed, quoted
from bot.store.tales import Persona
from rules.table.names import is_printable

_RESET = ("default", "reset", "none", "clear", "off")
_QUOTES = "\"“”'‘’"
# The referee says these words again and again, so they carry no link or address.
_ADDRESS = re.compile(r"://|www\.|@|\w\.[a-z]{2,}(/|\b)", re.IGNORECASE)
_ARTICLE = re.compile(r"(an?|the) ", re.IGNORECASE)
_NEEDS_NO_ARTICLE = re.compile(
    r"(an?|the|my|your|his|her|its|our|their|this|that|some\w*|no\w?(body|thing)?|every\w*"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|half|pure)\b(?!-)"
    r"|[^a-z]|.*[^su']s$|\S+[^su']s (of|in|on|with|and) "
)
_TAKES_AN = re.compile(r"(?!uni|eu|us[eu]|one|u[fk])[aeiou]|hour|hono|hone[s]|heir")


def avatar(request: Request) -> None:
    decker = request.player().decker
    persona = request.store.tales.persona(decker.id)
    if request.text:
        words = _read(request)
        if words and not (request.reading.is_quoted or request.text[0] in _QUOTES):
            words = _with_article(words)
        persona = persona._replace(avatar=_bounded(words, LONGEST_AVATAR))
        request.store.tales.set_persona(decker.id, persona)
    persona = _shown(request, persona)
    request.reply(
        Line(
            "persona.avatar_set" if request.text else "persona.avatar",
            name=listed(decker.handle),
            avatar=quoted(persona.avatar or given_avatar(decker.id)),
        )
    )


def signature(request: Request) -> None:
    decker = request.player().decker
    persona = request.store.tales.persona(decker.id)
    if request.text:
        persona = persona._replace(signature=_bounded(_read(request), LONGEST_SIGNATURE))
        request.store.tales.set_persona(decker.id, persona)
    persona = _shown(request, persona)
    key = "persona.signature_set" if request.text else "persona.signature"
    if persona.signature:
        request.reply(Line(key, name=listed(decker.handle), signature=quoted(persona.signature)))
    else:
        request.reply(Line("persona.no_signature", name=listed(decker.handle)))


def _shown(request: Request, persona: Persona) -> Persona:
    return persona if is_heard(request.work, request.arena, request.identity) else Persona()


def _read(request: Request) -> str:
    """The words, fit to stand within a sentence. None of them, to go back to the default."""
    words = " ".join(clean(request.text).split()).strip(_QUOTES + ".,;:!? ")
    if words.lower() in _RESET:
        return ""
    if not is_heard(request.work, request.arena, request.identity):
        raise RefusedError("decker.muted")
    if not is_printable(words) or not any(c.isalnum() for c in words):
        raise RefusedError("persona.illegible")
    if _ADDRESS.search(words):
        raise RefusedError("persona.address")
    return words


def _with_article(words: str) -> str:
    """A name or a plural is left as it is."""
    if _ARTICLE.match(words):
        return words[0].lower() + words[1:] if words[:4] != "The " else words
    if _NEEDS_NO_ARTICLE.match(words):
        return words
    return f"{'an' if _TAKES_AN.match(words) else 'a'} {words}"


def _bounded(words: str, most: int) -> str:
    if len(words.encode()) > most:
        fits = words.encode()[:most].decode(errors="ignore")
        raise RefusedError("persona.too_long", most=len(fits))
    return words


COMMANDS = [
    Command("avatar", avatar, usage=Usage(text=WORDS)),
    Command("signature", signature, ("sig",), Usage(text=WORDS)),
]
