"""Cleaning the text that players type at a table, and holding back that of muted ones."""

from bot.chat.request import Request
from bot.deckers.mutes import check_not_muted, is_heard
from bot.narration.line import RefusedError
from bot.store.people.words import WORDS, Owned

LONGEST_WORDS = 200


def own_words(request: Request, text: str, most: int = LONGEST_WORDS) -> str:
    """Return flavour, a note or a label, tidied and cut. It is empty if it may not be heard."""
    if not (text and is_heard(request.work, request.arena, request.identity)):
        return ""
    words, own = " ".join(text.split())[:most], request.identity
    return Owned.by(own.decker_id, WORDS, words) if own else words


def own_name(request: Request, text: str) -> str:
    """Return a name for a character, campaign or skill. Refuse an empty one, or a muted player."""
    check_not_muted(request.work, request.arena, request.identity)
    if name := " ".join(text.split())[:LONGEST_WORDS]:
        return name
    raise RefusedError("table.bad.no_words")
