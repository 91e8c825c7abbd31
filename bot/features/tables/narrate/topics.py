"""`!rules spellpunk`: the game in a few short pages."""

from bot.chat.registry import Topic
from bot.chat.request import Request
from bot.features.tables.narrate.cast import sentences
from bot.names import nearest
from bot.narration.line import Field, Line

_PAGES = ("checks", "stats", "skills", "flourishes", "motivation", "harm")


def _page(request: Request) -> Field:
    word = request.words.rstrip(".!?").rpartition(" ")[2].lower()
    numbers = {str(number): name for number, name in enumerate(_PAGES, 1)}
    name = numbers.get(word) or nearest(word, _PAGES) or _PAGES[0]
    number = _PAGES.index(name) + 1
    return sentences(
        Line("table.lesson.page", number=number, pages=len(_PAGES)),
        Line("rules.spellpunk") if number == 1 else Line(f"table.lesson.{name}"),
        Line("table.lesson.next", name=_PAGES[number]) if number < len(_PAGES) else "",
    )


_ALIASES = ("cyberfight", "skills", "flourishes", *(f"spellpunk {name}" for name in _PAGES))

TOPICS: list[Topic[Request]] = [Topic("spellpunk", _ALIASES, _page)]
