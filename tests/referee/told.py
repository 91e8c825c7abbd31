"""What the referee said: its words, and the lines of the voice that they were made from.

`say`, `msg`, `wait`, `settle`, `told` and the like return a `Told`. It is a `str` of the words,
a message to a line, but a test should ask for keys and fields, so that it outlives a rewording:

    told = await razor.msg("bid style 40 armor 109")
    assert told.has("refusal.over_budget", limit=148, to="razor")
    assert not told.has("duel.end.*")                # a key may be a glob
    told.line("refusal.can_bid")["example"]          # the latest such line, which must be there
    told.lines("decker.rung")                        # all of them, in order
    told.keys                                        # of every line, nested ones too, in order
    told.messages                                    # each has network, to, text, words and lines

`to` is a room, or the key of a person told in private, and `network` is a network's name. A field
is an int, or else its words; 1400 and "1,400" are equal. A line within a field is also listed by
itself. Only the fields that the voice shows count.

A key or field that no voice has raises `LookupError`, so a check for absence cannot pass by a
misspelling. A miss prints all that was said, which pytest shows if the test fails.

Check that a secret appears nowhere on the words: `assert secret not in told`. Words that come from
the store, such as a replay's, have no lines. test_transcripts.py holds the wording.
"""

from dataclasses import dataclass, field
from fnmatch import filter as matching
from functools import cached_property

from adapters.text import Span, bare
from bot.narration.line import Line
from bot.narration.voice import Voice, fields_of
from bot.narration.voice_files import built_in

_render = Voice.render
_recorders = []


@dataclass(frozen=True)
class SaidLine:
    key: str
    fields: dict
    network: str
    to: str

    def __getitem__(self, name):
        return self.fields[name]

    def __repr__(self):
        return _describe(self.key, self.fields)


@dataclass(frozen=True)
class Render:
    words: str
    voice: Voice
    said: object


class Recorder:
    """Keeps each call of `Voice.render`.

    Between there and the network, text is joined, stored and sent again, so a message's lines are
    found by looking for each render's words in it.
    """

    def __init__(self):
        self.renders = []

    def start(self):
        _recorders.append(self)
        Voice.render = _recorded_render

    def stop(self):
        _recorders.remove(self)
        if not _recorders:
            Voice.render = _render


def _by_number(text):
    """The words, with each handle as its decker's number, which a ban does not change."""
    return "".join(
        f"<{span.whose.decker_id}>" if span.whose and span.whose.kind == "handle" else span.text
        for span in text
    )


def _recorded_render(voice, said, *args, **kwargs):
    text = _render(voice, said, *args, **kwargs)
    if words := _by_number(text).strip():
        for recorder in _recorders:
            recorder.renders.append(Render(words, voice, said))
    return text


@dataclass(frozen=True)
class Heard:
    """One message, as a network was given it."""

    network: str
    to: str  # a room, or the key of the person who got it in private
    text: tuple
    renders: list = field(repr=False, compare=False)
    rendered: int = field(repr=False, compare=False)  # how many of them came before it

    @property
    def words(self):
        return bare(self.text)

    @cached_property
    def lines(self):
        rest, found = _by_number(self.text), {}
        latest_first = reversed(self.renders[: self.rendered])
        within = [render for render in latest_first if render.words in rest]
        # The longest first and then the latest, so that no words count twice or as an older line.
        for render in sorted(within, key=lambda render: -len(render.words)):
            while (at := rest.find(render.words)) >= 0:
                found[at] = render
                rest = rest.replace(render.words, "\0" * len(render.words), 1)
        return [
            SaidLine(key, fields, self.network, self.to)
            for _, render in sorted(found.items())
            for key, fields in _lines_in(render.voice, render.said)
        ]


class Told(str):
    def __new__(cls, messages):
        told = super().__new__(cls, "\n".join(message.words for message in messages))
        told.messages = list(messages)
        return told

    @property
    def keys(self):
        return [line.key for message in self.messages for line in message.lines]

    def lines(self, key, /, *, to=None, network=None, **fields):
        keys = self._known(key, fields)
        return [
            line
            for message in self.messages
            if to in (None, message.to) and network in (None, message.network)
            for line in message.lines
            if line.key in keys
            and all(_shown(line.fields.get(name)) == _shown(fields[name]) for name in fields)
        ]

    def has(self, key, /, **fields):
        found = bool(self.lines(key, **fields))
        if not found:
            print(self._miss(key, fields))
        return found

    def line(self, key, /, **fields):
        found = self.lines(key, **fields)
        assert found, self._miss(key, fields)
        return found[-1]

    def _known(self, pattern, fields):
        voices = {id(voice): voice for voice in (built_in("plain"), built_in("street"))}
        for message in self.messages[-1:]:
            voices |= {id(render.voice): render.voice for render in message.renders}
        known = [(v, key) for v in voices.values() for key in matching(v.lines, pattern)]
        if not known:
            raise LookupError(f"no voice has a line {pattern}")
        shown = {name for voice, key in known for name in _fields(voice, key)}
        if unknown := fields.keys() - shown:
            raise LookupError(f"{pattern} shows {sorted(shown)}, and not {sorted(unknown)}")
        return {key for _, key in known}

    def _miss(self, key, fields):
        report = [f"Not said: {_describe(key, fields)}. Messages: {len(self.messages)}."]
        for message in self.messages[-10:]:
            report.append(f"  to {message.network}/{message.to}: {message.words}")
            report += [f"      {line}" for line in message.lines]
        return "\n".join(report)


def _fields(voice, key):
    return {name for variant in voice.lines[key] for name in fields_of(variant)}


def _lines_in(voice, said):
    if isinstance(said, Line):
        shown = _fields(voice, said.key)
        fields = {name: value for name, value in said.fields.items() if name in shown}
        yield said.key, {name: _plain(voice, value) for name, value in fields.items()}
        yield from _lines_in(voice, list(fields.values()))
    elif not isinstance(said, str | int | Span):
        for part in said:
            yield from _lines_in(voice, part)


def _plain(voice, value):
    """A line within a field is given in its first variant."""
    return value if isinstance(value, int) else bare(_render(voice, value, lambda *_: 0))


def _shown(value):
    return f"{value:,}" if isinstance(value, int) else value


def _describe(key, fields):
    return f"{key}({', '.join(f'{name}={value!r}' for name, value in fields.items())})"
