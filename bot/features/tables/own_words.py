"""Cleaning the text that players type at a table, and holding back that of muted ones."""

from bot.chat.request import Request
from bot.deckers.mutes import check_not_muted, is_heard
from bot.narration.line import RefusedError

LONGEST_WORDS = 200


def own_words(request: Request, text: str, most: int = LONGEST_WORDS) -> str:
    """Return flavour, a note or a label, tidied and cut. It is empty if it may not be heard."""
    return (
        _tidy(text, most)
        if text and is_heard(request.work, request.arena, request.identity)
        else ""
    )


def _tidy(text: str, most: int) -> str:
    words = " ".join(text.split())
    is_quoted = words[:1] in '"“' and not set(words[1:-1]) & set('"“”')
    return (words.strip('"“” ') if is_quoted else words)[:most]


def own_name(request: Request, text: str) -> str:
    """Return a name for a character, campaign or skill. Refuse an empty one, or a muted player."""
    check_not_muted(request.work, request.arena, request.identity)
    if name := _tidy(text, LONGEST_WORDS):
        return name
    raise RefusedError("table.bad.no_words")
