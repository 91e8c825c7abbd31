"""Spellpunk's own commands: Motivation, ceding and the last act."""

from bot.chat.arguments import after, number, one_of
from bot.chat.grammar import Usage, optional
from bot.chat.request import Request
from bot.features.tables.own_words import own_words
from bot.features.tables.parse.characters import ROLE, SOMEONE, named
from bot.features.tables.parse.checks import (
    DEED,
    FLAVOUR,
    HOW,
    SKILL_INSTEAD,
    TARGET,
    approach,
    would_roll,
)
from bot.features.tables.table_request import TableRequest, for_players
from bot.narration.line import Line, RefusedError
from rules.table import Approach, Kind, actions

_USE = one_of("reroll", "ignore", ignore_penalty="ignore", ignore_penalties="ignore")
_DIE = after("die", number("DIE"), or_alone=True)
_FRIEND = after("for", SOMEONE)
_SHARE = after("it", one_of(*actions.Share), or_alone=True)
_OPPONENT = after("vs|against", SOMEONE)


def motivate(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    friend = named(request, _FRIEND)
    role = named(request, ROLE)
    is_ignore, die, me = request.get(_USE) == "ignore", request.get(_DIE), at_table.me
    if (is_ignore and die is not None) or (friend and role):
        request.misused()
    is_help = friend is not None and friend != me and at_table.table.is_player(friend)
    if is_help and at_table.is_gm:
        raise RefusedError("table.unable.players_only", name=at_table.cast.listed(me))
    # Someone whose words are not heard can still help.
    how = (own_words(request, request.text) or "…") if is_help and request.text else ""
    who = friend or role
    action = actions.Ignore(me, who, how) if is_ignore else actions.Reroll(me, who, how, die)
    at_table.play(action, role=role, holds_words=is_help)


def _whose_check(request: Request) -> Line:
    at_table, who = TableRequest.of_player(request), named(request, _FRIEND) or named(request, ROLE)
    return Line("table.would.be_for", names=at_table.cast.listed(who or at_table.me))


def cede(request: Request) -> None:
    at_table, role = TableRequest.of_player(request), named(request, ROLE)
    at_table.play(actions.Cede(at_table.me, actions.Share(request.arg(_SHARE)), role), role=role)


def last_act(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    who = named(request, ROLE)
    target = request.get(TARGET)
    me, opponent = at_table.me, named(request, _OPPONENT)
    if at_table.table.kind is Kind.SPELLPUNK and not request.text:
        raise RefusedError("table.bad.last_words")
    if opponent and target is not None:
        raise RefusedError("table.bad.contest_target")
    how, words = approach(at_table, [who or me]), own_words(request, request.text) or "…"
    if how == Approach() and target is None and not opponent:
        at_table.doubts.append(Line("table.death.unrolled"))
    at_table.doubts.append(Line("table.death.question", name=at_table.cast.name(who or me)))
    at_table.play(actions.LastAct(me, words, how, target, who, opponent), holds_words=True)


_WHOSE = (optional(_DIE), optional(ROLE), optional(_FRIEND))
_LAST_ACT = Usage(
    optional(SKILL_INSTEAD),
    optional(TARGET),
    optional(_OPPONENT),
    *HOW,
    optional(ROLE),
    text=FLAVOUR,
    effect=would_roll,
)

COMMANDS = [
    for_players(
        "motivate", motivate, Usage(_USE, *_WHOSE, text=DEED, effect=_whose_check), "motivation"
    ),
    for_players("reroll", motivate, Usage(*_WHOSE, text=DEED, effect=_whose_check)),
    for_players("cede", cede, Usage(_SHARE, optional(ROLE), text=DEED, effect=_whose_check)),
    for_players("lastact", last_act, _LAST_ACT, "last act"),
]
