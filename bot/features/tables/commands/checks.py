"""The commands that roll a check, or wait for one."""

from dataclasses import replace

from bot.chat.arguments import after
from bot.chat.grammar import Usage, optional
from bot.chat.request import Request
from bot.features.tables.parse.characters import CHARACTER, PARTY, ROLE, named, party
from bot.features.tables.parse.checks import (
    FLAVOUR,
    HOW,
    SKILL,
    SKILL_INSTEAD,
    SPEND,
    TARGET,
    approach,
    would_roll,
)
from bot.features.tables.table_request import TableRequest, for_gm, for_players
from bot.narration.line import Line, RefusedError
from rules.table import actions

_OPPONENT = after("vs|against|with", CHARACTER, or_alone=True)
_COIN = replace(SPEND, shown="coin")


def check(request: Request) -> None:
    at_table, who, spent = TableRequest.of_player(request), named(request, ROLE), request.get(SPEND)
    me, secret = at_table.me, request.private and at_table.is_gm
    how, target = approach(at_table, [who or me]), request.get(TARGET)
    action = actions.MakeCheck(me, how, target, spent == "style", spent == "coin", who, secret)
    if secret:
        at_table.ask()
        at_table.answer(at_table.attempt(action))
        return
    if request.private:
        at_table.doubts.append(Line("table.doubt.public", room=request.room.name))
    at_table.play(action, role=who)


def answer(request: Request) -> None:
    at_table, who, spent = TableRequest.of_player(request), named(request, ROLE), request.get(SPEND)
    rollers = (who,) if who else at_table.table.answerers(at_table.me)
    wait = at_table.table.wait_of(rollers[0])
    if wait and request.get(TARGET) not in (None, wait.target):
        raise RefusedError("table.bad.own_target")
    how = approach(at_table, rollers, wait.attempt.skill if wait else None)
    action = actions.Answer(at_table.me, how, spent == "style", spent == "coin", who)
    if (done := at_table.preview(action)).state == at_table.table:
        at_table.answer(done)  # the room has heard it already
    else:
        at_table.play(action, role=rollers[0])


def contest(request: Request) -> None:
    at_table = TableRequest.of_player(request)
    role = named(request, ROLE)
    spent = request.get(_COIN)
    if spent == "style":
        raise RefusedError("table.no.style_in_contest")
    opponent, how = request.arg(_OPPONENT)(), approach(at_table, [role or at_table.me])
    at_table.play(actions.Contest(at_table.me, opponent, how, bool(spent), role), role=role)


def call(request: Request) -> None:
    """Each who is named rolls for themselves."""
    at_table, members = TableRequest.of_gm(request), party(request, able=True)
    how, target = approach(at_table, members), request.get(TARGET)
    at_table.play(*(actions.Call(at_table.me, who, how, target) for who in members))


def group(request: Request) -> None:
    at_table, members = TableRequest.of_gm(request), tuple(party(request, able=True))
    how, target = approach(at_table, members), request.get(TARGET)
    at_table.play(actions.CallGroup(at_table.me, members, how, target))


_SKILL, _TARGET, _SPEND, _ROLE = optional(SKILL), optional(TARGET), optional(SPEND), optional(ROLE)
_CHECK = Usage(_SKILL, _TARGET, *HOW, _SPEND, _ROLE, text=FLAVOUR, effect=would_roll)
_IN = Usage(optional(SKILL_INSTEAD), _TARGET, *HOW, _SPEND, _ROLE, text=FLAVOUR, effect=would_roll)
_CONTEST = Usage(_OPPONENT, _SKILL, *HOW, optional(_COIN), _ROLE, text=FLAVOUR, effect=would_roll)
_CALL = Usage(*PARTY, _SKILL, _TARGET, *HOW, text=FLAVOUR, effect=would_roll)
_GROUP = Usage(_SKILL, _TARGET, *PARTY, *HOW, text=FLAVOUR, effect=would_roll)

COMMANDS = [
    replace(for_players("check", check, _CHECK), everyday=("check",)),
    replace(for_players("in", answer, _IN), everyday=("in",)),
    for_players("contest", contest, _CONTEST),
    replace(for_gm("call", call, _CALL), everyday=("call",)),
    for_gm("group", group, _GROUP),
]
