"""Operators' commands over the arena itself."""

import json
from functools import partial

from pydantic import ValidationError

from bot.chat.request import Request
from bot.chat.rights import admins_only, announce, take_args, take_duration
from bot.config.model import ClocksSection
from bot.config.rulesets import RulesSection
from bot.config.section import first_fault, tidy_key
from bot.durations import show_duration
from bot.features.duels.telling.topics import settings_line
from bot.features.operators.ref import ref, show_commands
from bot.features.tournaments.calls import call_matches
from bot.names import fold
from bot.narration.line import Line, RefusedError, joined, listed, quoted
from rules.duel.ruleset import STARTING_RP
from rules.table.names import is_printable

_AT_ONCE = ("flourishes", "prefix", "max_duels_per_room")
_RULE_OPTIONS = [option for option in RulesSection.model_fields if option != "preset"]
OPTIONS = ["rules", *_RULE_OPTIONS, *ClocksSection.model_fields, "voice", "guests", *_AT_ONCE]
_LOG_PAGE, _LONGEST_SEASON_NAME = 5, 24


def set_closed(closed: bool, request: Request) -> None:
    places = request.store.places
    if places.is_closed(request.arena.id) == closed:
        raise RefusedError("ref.already_closed" if closed else "ref.already_open")
    places.set_closed(request.arena.id, closed)
    deed = Line("ref.closed" if closed else "ref.opened")
    announce(request, deed, take_args(request, 0)[1], request.arena.rooms)


def set_option(request: Request) -> None:
    world, arena = request.work.world, request.arena
    if not request.args:
        request.reply(settings_line(world.settings(arena)))
        return
    words = request.words.split()
    if words[1:] and words[0].lower() == "prefix":  # its value may look like a sentence's end
        (written, value), reason = words[:2], " ".join(words[2:])
        value = value.strip("\"'“”`")
    else:
        (written, value), reason = take_args(request, 2)
    option = tidy_key(written).removeprefix("clocks.").removeprefix("rules.")
    option, value = "rules" if option in ("ruleset", "preset") else option, value.lower()[:40]
    if option not in OPTIONS:
        raise RefusedError("ref.no_option", word=quoted(written, 30), options=joined(OPTIONS))
    if option in ClocksSection.model_fields:
        seconds, reason = take_duration(f"{value} {reason}")
        value, reason = (show_duration(seconds), reason) if seconds else (value, "")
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
    page = request.args[0] if request.args else "1"
    if not (page.isascii() and page.isdigit() and len(page) < 9 and int(page)):
        request.misused()
    entries = request.store.audit.latest(request.arena.id, _LOG_PAGE, (int(page) - 1) * _LOG_PAGE)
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
    store, arena, name = request.store, request.arena, " ".join(request.args)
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
    ref("", show_commands),
    ref("close", partial(set_closed, True)),
    ref("open", partial(set_closed, False)),
    ref("set", set_option),
    ref("log", show_log),
    ref("season", begin_season, admins_only),
]
