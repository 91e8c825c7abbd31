"""Templates, and how numbers, dates and narration look in them."""

import re
from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from adapters.text import Part, Text, parts
from bot.durations import show_duration
from bot.narration.line import signed
from bot.store.people.words import Owned
from rules.duel.state import Stat

HASH = re.compile(r"\b(?:[0-9a-f]{32}){1,2}\b")
# The arena whose page is being made decides how names and words are shown.
_SHOWN: ContextVar[Callable[[str], str]] = ContextVar("shown")
_TAGS = {
    "bold": "<b>{}</b>",
    "italic": "<i>{}</i>",
    "good": '<b class="good">{}</b>',
    "bad": '<b class="bad">{}</b>',
    "code": "<code>{}</code>",
}


def _narrated(text: Text) -> Markup:
    """Each part has a class of its own, for the style sheet to lay out."""
    return Markup("".join(_part(*each) for each in parts(text)))


def _part(part: Part, spans: Text) -> str:
    html = "".join(_TAGS.get(span.look, "{}").format(escape(span.text)) for span in spans)
    html = HASH.sub(r'<code class="hash">\g<0></code>', html)
    return html if part is Part.TEXT else f'<span class="part-{part}">{html}</span>'


def _season(name: str) -> str:
    return f"Season {name}" if name.isdigit() else name


def _day(at: float) -> str:
    when = datetime.fromtimestamp(at, UTC)
    return f"{when.day} {when:%b %Y}"


def _time_of_day(at: float) -> str:
    when = datetime.fromtimestamp(at, UTC)
    return f"{when.day} {when:%b %H:%M:%S} UTC"


def _minute(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%H:%M} UTC"


def _as_shown(value: object) -> object:
    """Every value passes through here on its way into a page."""
    return _SHOWN.get()(value) if type(value) is Owned else value


_TEMPLATES = Environment(
    finalize=_as_shown,
    loader=PackageLoader("bot.web"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["STATS"] = [stat.value for stat in Stat]
_TEMPLATES.filters |= {
    "narrated": _narrated,
    "shown": _as_shown,
    "season": _season,
    "day": _day,
    "time_of_day": _time_of_day,
    "minute": _minute,
    "duration": show_duration,
    "number": "{:,}".format,
    "signed": signed,
}


def compile_templates() -> None:
    """Done at the start, so that neither the first visitor nor a turn waits for it."""
    for name in _TEMPLATES.list_templates():
        _TEMPLATES.get_template(name)


def render(
    template: str,
    path: str,
    /,
    *,
    shown: Callable[[str], str] = str,
    main_only: bool = False,
    **values: object,
) -> str:
    """Links are relative to `path`, so the site also works under a proxy's prefix."""
    found = _TEMPLATES.get_template(f"{template}.html")
    _SHOWN.set(shown)
    html = found.render(values, root=root_from(path), path=path, main_only=main_only)
    return html.strip() + "\n"


def root_from(path: str) -> str:
    return "../" * (path.count("/") - 1) or "./"
