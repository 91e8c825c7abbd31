"""`!help` and `!rules`: enough to learn the games without leaving the chat."""

import re

from bot.chat.feature import Feature
from bot.chat.grammar import FreeText, Usage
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
# The two ways in which a question is plainly about something: "what does !tap do?" has a command
# with its mark, and "how does armor work?" has nothing but a name in a stock frame.
_MARKED = re.compile(rf"(?<!\S)[{re.escape(MARKS)}](?=(\w.*))")
_ABOUT = re.compile(
    r"(?:what(?: is| are| does| do|.?s)|how (?:do i|can i|to|does|do)|explain) (?:an? |the |my )?"
    r"(.+?)(?: do| mean| work| for)?\W*"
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
    """Return the page that a question plainly asks for, or else how things stand for the asker."""
    registry = request.registry
    for marked in _MARKED.finditer(question):
        if found := registry.find(marked[1]):
            return _usage(found[0])
    subject = about[1] if (about := _ABOUT.fullmatch(question)) else ""
    if subject == "rules":
        return Line("rules.overview", topics=joined(registry.topics))
    if subject not in registry.everyday:
        if topic := registry.topic(subject):
            return _page(request, topic.name)
        if (found := registry.find(subject)) and not found[1]:
            return _usage(found[0])
    parts = registry.situation(request)
    return Line("situation.line", parts=parts) if parts else Line("guide.start")


def _subject(request: Request) -> str:
    asked = fold(" ".join(request.text.split())).rstrip(".!?").lstrip(MARKS)
    topic = request.registry.topic(asked)
    return topic.name if topic else asked


def _page(request: Request, name: str) -> Field:
    page = request.registry.topics[name].page
    return page(request) if page else Line(f"rules.{name}")


_HELP = Usage(text=FreeText("COMMAND"))

FEATURE = Feature(
    [
        Command("help", show_help, ("commands",), _HELP, everyday=("help",), implied=_QUESTION),
        Command("rules", show_rules, usage=Usage(text=FreeText("TOPIC"))),
    ]
)
