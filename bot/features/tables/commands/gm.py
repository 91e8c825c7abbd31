"""The GM's commands for harm, Motivation, gifts, scenes and game sessions."""

from dataclasses import replace

from bot.chat.arguments import WORDS, after, either, number, one_of, pattern, spare
from bot.chat.grammar import FreeText, Usage, optional
from bot.chat.request import Request
from bot.features.tables.parse.characters import (
    ANY_PARTY,
    COUNTED_PARTY,
    LIST,
    PARTY,
    is_everyone,
    party,
)
from bot.features.tables.table_request import TableRequest, for_anyone, for_gm
from bot.narration.line import Line, RefusedError
from rules.table import Who, actions, limits
from rules.table.actions import Gift

_AMOUNT = after("for|by", number(sign=r"[+-]?"), or_alone=True)
_HEALED = either(_AMOUNT, pattern("all", "all|fully|full", lambda _: limits.MAX_NUMBER))
_GIFTS = one_of(*Gift, style_points="style", style_point="style", comeback_coin="coin")
_GIFT = after("a|the", _GIFTS, or_alone=True)
_KEEP = after("keep", LIST)
_KIND_OF_HARM = pattern("", "injury|injuries", str)  # which the GM cannot choose
_NOT_A_TITLE = pattern("", "(?:list|show|help|undo|recap|end|next|new)$", str)


def hurt(request: Request) -> None:
    at_table, amount = TableRequest.of_gm(request), request.arg(_AMOUNT)
    each = (actions.Hurt(at_table.me, who, amount) for who in party(request))
    at_table.play(*each, may_skip=is_everyone(request))


def heal(request: Request) -> None:
    at_table, amount = TableRequest.of_gm(request), request.get(_HEALED)
    if amount is None:
        amount = limits.MAX_NUMBER if is_everyone(request) else request.misused()
    each = (actions.Heal(at_table.me, who, amount) for who in party(request))
    at_table.play(*each, may_skip=is_everyone(request))


def refresh(request: Request) -> None:
    at_table, members = TableRequest.of_gm(request), party(request)
    table = at_table.table
    players = {c.who for c in table.characters if table.is_player(c.who) and not c.dead}
    is_whole_table = not members or (is_everyone(request) and players <= set(members))
    named: list[Who | None] = [None] if is_whole_table else [*members]
    at_table.play(*(actions.Refresh(at_table.me, who) for who in named))


def reset_streaks(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    at_table.play(*(actions.ResetStreaks(at_table.me, who) for who in party(request)))


def _gift(request: Request) -> tuple[Gift, int]:
    amount = request.get(_AMOUNT)
    return Gift(request.arg(_GIFT)), 1 if amount is None else amount


def give(request: Request) -> None:
    at_table, members, (gift, amount) = TableRequest.of_gm(request), party(request), _gift(request)
    if gift is Gift.COIN and amount > 0 and len(members) > 1:
        raise RefusedError("table.bad.one_coin")
    each = (actions.Give(at_table.me, who, gift, amount) for who in members)
    at_table.play(*each, may_skip=is_everyone(request))


def montage(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    at_table.play(actions.CueMontage(at_table.me))


def scene(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    at_table.play(actions.NewScene(at_table.me))


def end_session(request: Request) -> None:
    at_table = TableRequest.of_gm(request)
    holders = [c.who for c in at_table.table.characters if c.style_points and not c.dead]
    keep = [who for find in request.get(_KEEP) or () for who in ([find()] if find else holders)]
    if npc := next((who for who in keep if isinstance(who, str)), None):
        raise RefusedError("table.unable.players_only", name=at_table.cast.listed(npc))
    at_table.play(actions.EndSession(at_table.me, tuple(map(int, keep))))


def _for_whom(request: Request) -> Line:
    cast, members = TableRequest.of_gm(request).cast, party(request)
    return Line("table.would.be_for", names=cast.names(members) if members else "everyone")


def _would_give(request: Request) -> Line:
    gift, amount = _gift(request)
    return Line("table.would.give", whom=_for_whom(request), amount=amount, gift=gift.value)


def _would_end(request: Request) -> Line:
    kept = request.get(_KEEP) or []
    return Line("table.would.end", count="all" if None in kept else len(kept))


_HARM = FreeText(not_like=(_KIND_OF_HARM,))
_HURT = Usage(*COUNTED_PARTY, _AMOUNT, spare("damage"), text=_HARM, effect=_for_whom)
_HEAL = Usage(*COUNTED_PARTY, optional(_HEALED), text=_HARM, effect=_for_whom)
_REFRESH = Usage(*ANY_PARTY, spare("motivation"), text=WORDS, effect=_for_whom)
_GIVE = Usage(*COUNTED_PARTY, _GIFT, optional(_AMOUNT), text=WORDS, effect=_would_give)
_SCENE = Usage(
    text=FreeText("TITLE", not_like=(_NOT_A_TITLE,)), effect=lambda _: Line("table.would.scene")
)

COMMANDS = [
    for_gm("hurt", hurt, _HURT),
    for_gm("heal", heal, _HEAL),
    for_gm("refresh", refresh, _REFRESH),
    for_anyone("streak", Request.misused, Usage(text=WORDS)),
    for_gm("streak reset", reset_streaks, Usage(*PARTY, text=WORDS, effect=_for_whom)),
    replace(for_gm("give", give, _GIVE), everyday=("give",)),
    for_gm("montage", montage, Usage(text=FreeText("SONG"))),
    for_gm("scene", scene, _SCENE),
    for_anyone("session", Request.misused, Usage(text=WORDS)),
    for_gm("session end", end_session, Usage(optional(_KEEP), text=WORDS, effect=_would_end)),
]
