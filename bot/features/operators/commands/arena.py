"""Operators' commands over the arena itself."""

import json
import re
from functools import partial

from pydantic import ValidationError

from bot.chat.arguments import (
    DURATION,
    PAGE,
    REASON,
    either,
    pattern,
)
from bot.chat.grammar import Arg, Fit, Found, FreeText, Usage, optional, plain
from bot.chat.request import Request
from bot.chat.rights import admins_only, announce
from bot.config.model import ClocksSection
from bot.config.rulesets import RulesSection
from bot.config.section import first_fault, tidy_key
from bot.durations import parse_duration, show_duration
from bot.features.duels.telling.topics import settings_line
from bot.features.operators.ref import ONLY_A_REASON, family, ref
from bot.features.tournaments.calls import call_matches
from bot.names import fold
from bot.narration.line import Line, RefusedError, joined, listed, quoted
from rules.duel.ruleset import STARTING_RP
from rules.table.names import is_printable

_AT_ONCE = ("flourishes", "prefix", "max_duels_per_room")
_RULE_OPTIONS = [option for option in RulesSection.model_fields if option != "preset"]
OPTIONS = ["rules", *_RULE_OPTIONS, *ClocksSection.model_fields, "voice", "guests", *_AT_ONCE]
_OPTION = re.compile(r"(\S+)\s*(?:to\s+)?")
_TIME = either(DURATION, pattern("90", r"[\d.]*\d", parse_duration))
_LOG_PAGE, _LONGEST_SEASON_NAME = 5, 24


def set_closed(closed: bool, request: Request) -> None:
    places = request.store.places
    if places.is_closed(request.arena.id) == closed:
        raise RefusedError("ref.already_closed" if closed else "ref.already_open")
    places.set_closed(request.arena.id, closed)
    deed = Line("ref.closed" if closed else "ref.opened")
    announce(request, deed, request.text, request.arena.rooms)


def _read_setting(request: Request, text: str) -> Found | None:
    """Read an option and its value, which for a prefix may look like a sentence's end."""
    match = _OPTION.match(text)
    if match is None:
        return None
    option, rest = tidy_key(match[1]), text[match.end() :]
    option = option.removeprefix("clocks.").removeprefix("rules.")
    option = "rules" if option in ("ruleset", "preset") else option
    value = rest.partition(" ")[0]
    end, value = len(value), value.strip("\"'“”`" if option == "prefix" else ".,!?")
    if option in ClocksSection.model_fields and (length := _TIME.read(request, rest)):
        end, value = length.end, show_duration(length.value)
    fit = Fit.EXACT if option in OPTIONS else Fit.ANY
    return Found((option, plain(value).lower()[:40]), match.end() + end, fit)


_SETTING = Arg[tuple[str, str]]("OPTION VALUE", _read_setting)


def set_option(request: Request) -> None:
    world, arena = request.work.world, request.arena
    if not request.words:
        request.reply(settings_line(world.settings(arena)))
        return
    (option, value), reason = request.get(_SETTING) or ("", ""), request.text
    if not value:
        request.misused()
    if option not in OPTIONS:
        raise RefusedError("ref.no_option", word=quoted(option, 30), options=joined(OPTIONS))
    if option == "voice" and value not in (*world.voices, "default"):
        raise RefusedError("ref.bad_value", option=option, why=joined(world.voices, Line("who.or")))
    overrides = json.loads(request.store.places.overrides(arena.id))
    key = "preset" if option == "rules" else option
    for replaced in (key, *(_RULE_OPTIONS if option == "rules" else ())):
        overrides.pop(replaced, None)
    stored = json.dumps(overrides if value == "default" else overrides | {key: value})
    try:
        arena.settings(stored)
    except ValidationError as error:
        raise RefusedError("ref.bad_value", option=option, why=first_fault(error)[1]) from None
    request.store.places.set_overrides(arena.id, stored)
    when = "" if option in _AT_ONCE else Line("ref.for_later_duels")
    deed = Line("ref.set", option=option, value=quoted(value), when=when)
    announce(request, deed, reason, arena.rooms)
    call_matches(request.work)


def show_log(request: Request) -> None:
    skipped = ((request.get(PAGE) or 1) - 1) * _LOG_PAGE
    entries = request.store.audit.latest(request.arena.id, _LOG_PAGE, skipped)
    if not entries:
        raise RefusedError("ref.empty_log")
    for entry in reversed(entries):
        reason = [quoted(piece) for piece in entry.reason if piece]
        request.reply(
            Line(
                "ref.log_entry",
                ago=show_duration(request.work.now - entry.at),
                name=listed(entry.name),
                deed=[quoted(piece, 300) for piece in entry.deed],
                reason=Line("ref.because", reason=reason) if reason else "",
            )
        )


def begin_season(request: Request) -> None:
    store, arena, name = request.store, request.arena, request.text.rstrip(".")
    seasons = store.places.seasons(arena.id)
    if not 0 < len(name) <= _LONGEST_SEASON_NAME or not is_printable(name):
        request.misused()
    if any(fold(season.name) == fold(name) for season in seasons):
        raise RefusedError("ref.season_taken", name=quoted(name))
    if store.live_duels.any_rated(arena.id):
        raise RefusedError("ref.season_busy")
    old, new = quoted(seasons[-1].name), quoted(name)
    request.confirm(Line("ref.season_question", old=old, new=new, rp=STARTING_RP), seasons[-1].id)
    leader = store.ledger.ladder(seasons[-1].id, 1)
    store.places.begin_season(arena.id, name, request.work.now)
    winner = (
        Line("ref.season_winner", name=leader[0].handle, rp=leader[0].standing.rp) if leader else ""
    )
    deed = Line("ref.season", old=old, new=new, winner=winner, rp=STARTING_RP)
    announce(request, deed, "", arena.rooms)


COMMANDS = [
    family(""),
    ref("close", partial(set_closed, True), ONLY_A_REASON),
    ref("open", partial(set_closed, False), ONLY_A_REASON),
    ref("set", set_option, Usage(optional(_SETTING), text=REASON)),
    ref("log", show_log, Usage(optional(PAGE))),
    ref("season", begin_season, Usage(text=FreeText("NAME", is_needed=True)), admins_only),
]
