"""How tables share a room's short words: with other bots, and with other games' questions."""

from bot.chat.feature import OrdinaryWords
from bot.chat.registry import Offer
from bot.chat.request import Request

_WORDS = (
    *("in", "call", "give", "check", "undo", "cancel", "group", "contest", "heal", "hurt"),
    *("refresh", "scene", "session", "streak", "motivate", "motivation", "next", "note", "party"),
    *("order", "describe"),
)

ORDINARY = OrdinaryWords(
    _WORDS, lambda request: request.store.tables.open_in(request.room.id) is not None
)


def offers(request: Request) -> list[Offer]:
    """Never fresh, since a bare "yes" at a table is as likely to be said in character."""
    own = request.identity
    if own is None or (table := request.store.tables.open_in(request.room.id)) is None:
        return []
    is_awaited = any(own.decker_id in wait.awaited for wait in table.waits)
    return [Offer("in")] if is_awaited else []
