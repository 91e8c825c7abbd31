"""`!help` and `!rules`: enough to learn the games without leaving the chat."""

import re

from bot.chat.feature import Feature
from bot.chat.registry import Command
from bot.chat.request import Request
from bot.config.prefix import MARKS
from bot.engine import capacity
from bot.names import fold, nearest
from bot.narration.line import Field, Line, RefusedError, joined, quoted

_QUESTION = re.compile(
    r"(how|what|who|why|where|which|can|could|do|does|is|hi|hello|hey|play|start|teach|explain"
    r"|i (want|would|don.?t|do not|am new)|i.?m (new|lost))\b|.*\?$",
    re.IGNORECASE,
)


def show_help(request: Request) -> None:
    asked, registry = _subject(request), request.registry
    if not request.first:  # nobody said help: it was a question
        request.reply(_answer(request, asked))
    elif asked in ("", "me", "commands"):
        start, guide = Line("guide.start"), registry.guides[0]
        if capacity.is_busy(request.network):
            request.reply([start, " ", Line("guide.more", guide=guide)])
        else:
            request.reply(start)
            request.reply(Line(f"guide.{guide}"))
    elif asked in registry.guides:
        request.reply(Line(f"guide.{asked}"))
    elif asked in registry.topics:
        request.reply(_page(request, asked))
    elif found := registry.find(asked):
        request.reply(_usage(found[0]))
    elif _QUESTION.match(asked):
        request.reply(_answer(request, asked))
    elif near := nearest(asked, [*registry.words, *registry.topics, *registry.guides]):
        raise RefusedError("guide.near_miss", word=quoted(asked, 30), near=near)
    else:
        raise RefusedError("guide.unknown", word=quoted(asked, 30))


def show_rules(request: Request) -> None:
    asked, topics = _subject(request), request.registry.topics
    found = request.registry.find(asked)
    if not asked:
        request.reply(Line("rules.overview", topics=joined(topics)))
    elif topic := next((t for t in topics if t.startswith(asked)), None) or nearest(asked, topics):
        request.reply(_page(request, topic))
    elif found:
        request.reply(_usage(found[0]))
    else:
        raise RefusedError("rules.unknown", word=quoted(asked, 30), topics=joined(topics))


def _usage(command: Command[Request]) -> Line:
    """Return a command's help, after a lead-in so that no other bot takes it for an order."""
    return Line("guide.command", help=command.help)


def _answer(request: Request, question: str) -> Field:
    """Return the page for the last thing that a question names, or else what to do next."""
    registry = request.registry
    for word in reversed(registry.words_of(question)[:30]):
        if word in registry.everyday:
            continue
        if word == "rules":
            return Line("rules.overview", topics=joined(registry.topics))
        if topic := registry.topic(word):
            return _page(request, topic.name)
        if word in registry.words:
            return _usage(registry[word])
    step = request.next_step()
    return Line("guide.next_step", step=step) if step else Line("guide.start")


def _subject(request: Request) -> str:
    asked = fold(" ".join(request.args)).lstrip(MARKS)
    topic = request.registry.topic(asked)
    return topic.name if topic else asked


def _page(request: Request, name: str) -> Field:
    page = request.registry.topics[name].page
    return page(request) if page else Line(f"rules.{name}")


FEATURE = Feature(
    [
        Command("help", show_help, aliases=("commands",), everyday=("help",), implied=_QUESTION),
        Command("rules", show_rules),
    ]
)
