"""Spellpunk's own commands: Motivation, ceding and the last act."""

import re
from dataclasses import replace

from bot.chat.registry import Command
from bot.chat.request import Request
from bot.features.tables.own_words import own_words
from bot.features.tables.parse import cast_lookup, flavour
from bot.features.tables.parse.check_words import read_asked, role_and_words, stand_in
from bot.features.tables.parse.command_words import as_typed, number, tokens
from bot.features.tables.table_request import TableRequest
from bot.narration.line import Line, RefusedError
from rules.table import Kind, Who, actions, names

_HELPING = re.compile(r"\bfor\s+", re.IGNORECASE)


def motivate(request: Request) -> None:
    at_table, text, help_given = TableRequest.of_player(request), request.words, ""
    friend: Who | None = None
    helping = _HELPING.search(text.partition(":")[0])
    after = tokens(text[helping.end() :]) if helping else []
    if helping and after and (after[0].lower() == "me" or not flavour.is_starter(after[0])):
        friend, after = cast_lookup.take(request, at_table.cast, after)
        text, help_given = text[: helping.start()], as_typed(after).lstrip(" :,-")
        if at_table.is_gm and at_table.table.is_player(friend):
            raise RefusedError("table.unable.players_only", name=at_table.cast.listed(at_table.me))
    text, aside = flavour.at_colon(text)
    role, (use, *rest) = _use_and_rest(at_table, text)
    while rest and rest[0].lower() in ("die", "the", "my", "penalty", "penalties"):
        if rest[0].lower() in ("the", "my") and len(rest) > 2 and rest[1].lower() != "die":
            break  # a sentence
        del rest[0]
    die = number(rest[0]) if rest else None
    use, who = _meant(use, "reroll", "ignore"), friend or role
    words = f"{flavour.trailing(as_typed(rest[die is not None :]))} {aside}"
    if not use or (use == "ignore" and die is not None):
        request.misused()
    if friend is None and rest and cast_lookup.is_known(request, at_table.cast, rest):
        raise flavour.doubt(rest[0])  # it would be spent on their own check
    if friend in (None, at_table.me):
        words, help_given = f"{words} {help_given}", ""
    # Someone whose words are not heard can still help.
    helped = help_given and (own_words(request, help_given) or "…")
    action = (
        actions.Reroll(at_table.me, who, helped, die)
        if use == "reroll"
        else actions.Ignore(at_table.me, who, helped)
    )
    at_table.announce(at_table.attempt(action), words, stand_in(at_table, role))


def cede(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    text, aside = flavour.at_colon(request.words)
    role, words = _use_and_rest(at_table, text)
    first, *rest = words[1:] if words[0].lower() == "it" and words[1:] else words
    if not (share := _meant(first, *actions.Share)):
        request.misused()
    said = f"{flavour.trailing(as_typed(rest))} {aside}"
    done = at_table.attempt(actions.Cede(at_table.me, actions.Share(share), role))
    at_table.announce(done, said, stand_in(at_table, role))


def last_act(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    who, text, aside = role_and_words(at_table, any_colon=True)
    asked = read_asked(at_table, text, aside, [who or at_table.me], may_be_words=not aside)
    if at_table.table.kind is Kind.SPELLPUNK and not asked.words:
        raise RefusedError("table.bad.last_words")
    if asked.style or asked.coin:
        request.misused()
    words = own_words(request, asked.words) or "…"
    action = actions.LastAct(at_table.me, words, asked.approach, asked.target, who)
    at_table.attempt(action)
    name = at_table.cast.name(who or at_table.me)
    at_table.confirm(asked.doubt, Line("table.death.question", name=name))
    at_table.play(replace(action, confirmed=True))


def _use_and_rest(at_table: TableRequest, text: str) -> tuple[Who | None, list[str]]:
    role, words = cast_lookup.take_role(at_table.request, at_table.cast, tokens(text))
    return role, words or [""]


def _meant(word: str, *choices: str) -> str:
    """Return the choice that the word is the start of, or an empty string."""
    typed = names.key(word)
    return next((choice for choice in choices if typed and choice.startswith(typed)), "")


COMMANDS = [
    Command("motivate", motivate, aliases=("motivation",)),
    Command("cede", cede),
    Command("lastact", last_act, aliases=("last act",)),
]
