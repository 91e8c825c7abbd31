"""Reading voice files: the built-in ones, and an operator's own."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any

import structlog
import yaml

from adapters.text import clean
from bot.config.document import Document
from bot.config.model import BUILT_IN_VOICES
from bot.errors import UserError
from bot.names import nearest
from bot.narration.tale_rules import SECTIONS, Rule, RuleError, Tale, check_rule, read_rule
from bot.narration.voice import Voice, fields_of

_FOLDER = Path(__file__).with_name("voices")
_LONGEST_LINE = 1000
_MOST_SUGGESTIONS = 20  # each takes milliseconds, and a reload holds up every room

Report = Callable[[str], object]
_Path = tuple[str, ...]  # the keys that lead to a value in a YAML file

log = structlog.get_logger()


def voice_name(setting: str) -> str:
    """Return the name that chat knows a voice by: a file's stem, unless that is a built-in's."""
    if setting in BUILT_IN_VOICES:
        return setting
    name = Path(setting).stem.lower()
    return f"{name}.yaml" if name in BUILT_IN_VOICES else name


def _log_unused(problem: str) -> None:
    log.warning("Part of a voice file is not used", problem=problem)


def load_voices(settings: Iterable[str], report: Report = _log_unused) -> dict[str, Voice]:
    """Return the built-in voices and those of these files, by name.

    `report` is given a sentence for each line or rule of a file that cannot be used.
    """
    voices = {name: built_in(name) for name in BUILT_IN_VOICES}
    files: dict[str, str] = {}
    for setting in sorted(set(settings) - set(BUILT_IN_VOICES)):
        name = voice_name(setting)
        if files.setdefault(name, setting) != setting:
            raise UserError(f"{files[name]} and {setting} would be one voice; rename one of them.")
        voices[name] = _VoiceFile(Path(setting), report).voice()
    return voices


@cache
def built_in(name: str) -> Voice:
    """Load `plain`, which has every line, or `street`, which says some of them its own way."""
    lines = {} if name == "plain" else dict(built_in("plain").lines)
    lines |= {key: _with_code(variants) for key, variants in _lines_of(name).items()}
    parts = [_read(path) for path in sorted((_FOLDER / name / "tale").glob("*.yaml"))]
    tale = Tale(
        {s: [read_rule(rule) for part in parts for rule in part.get(s, ())] for s in SECTIONS},
        {place: where for part in parts for place, where in part.get("places", {}).items()},
    )
    return Voice(lines, styled=name != "plain", tale=tale)


@cache
def _lines_of(name: str) -> dict[str, list[str]]:
    return {
        ".".join(place): [variants] if isinstance(variants, str) else variants
        for path in sorted((_FOLDER / name).glob("*.yaml"))
        for place, variants in _flatten(_read(path))
    }


def _with_code(variants: Iterable[str]) -> tuple[str, ...]:
    """Give each command in these lines the look of code, unless it has a look already."""
    mark = partial(_command().sub, lambda found: found[1] or f"<code>{found[0]}</code>")
    return tuple(mark(each) if "!" in each else each for each in variants)


@cache
def _command() -> re.Pattern[str]:
    """Matches a stretch with a look, as its first group, or else a command and its arguments."""
    # Every command has a line of help, whose key shows how many words its name has.
    keys = (key.removeprefix("help.") for key in _lines_of("plain") if key.startswith("help."))
    names = "|".join(sorted((key.replace("_", " ") for key in keys), key=len, reverse=True))
    argument = r"[A-Z]{2,}|\d+[a-z]?|#?\{\w+\}|armor|chrome|style|wires|auto|friendly|slow"
    return re.compile(
        r"(<(\w+)>.*?</\2>)|(?<![\w}!])(?<!\w>)!"
        rf"(?:(?:{names}|[a-z]+)\b|\{{(?:command|action)\}})(?: (?:{argument})(?!\w))*"
    )


def _read(path: Path) -> Any:
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def _flatten(node: Any, place: _Path = ()) -> Iterator[tuple[_Path, Any]]:
    if isinstance(node, dict):
        for key, value in node.items():
            yield from _flatten(value, (*place, key))
    else:
        yield place, node


class _VoiceFile:
    """An operator's voice file, laid over the built-in voice that it extends.

    A line or rule that names something unknown is reported and left out, so that a file still
    loads after the built-in lines have changed. One of the wrong shape raises `UserError`.
    """

    def __init__(self, path: Path, report: Report) -> None:
        self._document, self._report = Document(path), report

    def voice(self) -> Voice:
        content = self._document.content
        if not isinstance(content, dict):
            shape = "a voice file holds keys and lines, such as `extends: street`"
            raise self._document.error((), shape)
        extends = str(content.pop("extends", "street")).lower()
        if extends not in BUILT_IN_VOICES:
            raise self._document.error(("extends",), "should be street or plain")
        told = {key.lower(): content.pop(key) for key in list(content) if key.lower() == "tale"}
        base, lines = built_in(extends), dict(self._lines(content))
        tale = self._tale(told.get("tale") or {}, base.tale, frozenset(lines))
        return Voice({**base.lines, **lines}, base.styled, tale=tale)

    def _lines(self, content: dict[str, Any]) -> Iterator[tuple[str, tuple[str, ...]]]:
        known, searches = built_in("plain").lines, count()
        for at, given in _flatten(content):
            key = ".".join(at).lower()
            if key not in known:
                near = next(searches) < _MOST_SUGGESTIONS and nearest(key, known)
                self._leave_out(at, "there is no such line" + (f" (is it {near}?)" if near else ""))
                continue
            variants = self._variants(at, given)
            allowed = _fields(v for name in BUILT_IN_VOICES for v in built_in(name).lines[key])
            if unknown := _fields(variants) - allowed:
                choices = ", ".join(f"{{{field}}}" for field in sorted(allowed)) or "no fields"
                reason = f"there is no field {{{min(unknown)}}}; this line has {choices}"
                self._leave_out(at, reason)
            else:
                yield key, _with_code(variants)

    def _tale(self, given: Any, base: Tale, replaced: frozenset[str]) -> Tale:
        given, _ = self._keyed(("tale",), given, (*SECTIONS, "places"))
        own = {at: rule for section in SECTIONS for at, rule in self._rules(section, given)}
        remembered = base.remembered().union(*(rule.remember for rule in own.values()))
        rules = {section: list(base.rules[section]) for section in SECTIONS}
        for at, rule in own.items():
            try:
                check_rule(rule, remembered)
                rules[at[1]].append(rule)
            except RuleError as error:
                self._leave_out((*at, error.key), error.reason)
        places = given.get("places") or {}
        if not isinstance(places, dict) or not all(map(_is_line, places.values())):
            example = "should be like `pier: on a rotting pier`"
            raise self._document.error(("tale", "places"), example)
        own_places = {name.lower(): clean(where) for name, where in places.items()}
        return Tale(rules, {**base.places, **own_places}, replaced)

    def _rules(self, section: str, tale: dict[str, Any]) -> Iterator[tuple[_Path, Rule]]:
        if not isinstance(listed := tale.get(section) or [], list):
            shape = "should be a list of rules, each after a -"
            raise self._document.error(("tale", section), shape)
        for number, given in enumerate(listed):
            at = ("tale", section, str(number))
            rule, is_whole = self._keyed(at, given, ("on", "when", "say", "remember"))
            if not is_whole:
                continue  # without a misspelt `when`, it would be said at the wrong times
            say = self._variants((*at, "say"), rule.get("say"))
            try:
                yield at, read_rule(rule | {"say": say}, own=True)
            except RuleError as error:
                self._leave_out((*at, error.key), error.reason)

    def _keyed(self, at: _Path, given: Any, keys: tuple[str, ...]) -> tuple[dict[str, Any], bool]:
        """Return a mapping with its keys in lower case, and whether all of them are known."""
        if not isinstance(given, dict):
            raise self._document.error(at, f"should hold keys: {', '.join(keys)}")
        unknown = [key for key in given if key.lower() not in keys]
        for key in unknown:
            self._leave_out((*at, key), f"the keys here are {', '.join(keys)}")
        return {key.lower(): value for key, value in given.items()}, not unknown

    def _variants(self, at: _Path, given: Any) -> tuple[str, ...]:
        variants = given if isinstance(given, list) else [given]
        if not variants or not all(map(_is_line, variants)):
            each = f"each of at most {_LONGEST_LINE:,} characters"
            raise self._document.error(at, f"should be a line in quotes or a list of them, {each}")
        return tuple(clean(variant).strip() for variant in variants)

    def _leave_out(self, at: _Path, reason: str) -> None:
        self._report(f"{self._document.error(at, reason)}. The built-in wording is used.")


def _is_line(given: Any) -> bool:
    return isinstance(given, str) and len(given) <= _LONGEST_LINE and bool(clean(given).strip())


def _fields(templates: Iterable[str]) -> set[str]:
    return {field for template in templates for field in fields_of(template)}
