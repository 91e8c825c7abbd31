"""How the GM runs a table: opening and closing it, options, gifts, scenes and game sessions."""

from dataclasses import replace
from typing import Any

from rules.table import calls, guards
from rules.table.actions import (
    Close,
    EndSession,
    Gift,
    Give,
    HandOver,
    Reopen,
    ResetStreaks,
    SetOption,
)
from rules.table.dice import Pool, read_pool
from rules.table.events import (
    Closed,
    Given,
    HandedOver,
    Lapse,
    MontageCued,
    Opened,
    OptionSet,
    OrderSet,
    SceneBegan,
    SessionEnded,
    Stepped,
    StreaksReset,
)
from rules.table.limits import MAX_NUMBER
from rules.table.refusals import (
    BadNumber,
    Obstacle,
    Quantity,
    Reason,
    Refuse,
    require,
    require_of,
    require_range,
)
from rules.table.state import D100, SWITCHES, Character, Coin, Kind, Option, Options, Table


def unopened(kind: Kind, gm: int) -> Table:
    plain = kind is Kind.CHECKS
    options = Options(style_points=plain, comeback_coin=plain, dice=D100 if plain else None)
    return Table(kind, gm, options, is_open=False)


def reopen(table: Table, action: Reopen) -> Stepped:
    require(not table.is_open, Reason.ALREADY_OPEN)
    _require_host(table, action)
    options = table.options
    if action.dice is not None:
        options = replace(options, dice=_read_dice(table, action.dice))
    event = Opened(table.kind, action.by, options, len(table.characters))
    return Stepped(replace(table, is_open=True, gm=action.by, options=options), (event,))


def close(table: Table, action: Close) -> Stepped:
    _require_host(table, action)
    lapsed = calls.lapse(table, table.waits, Lapse.TABLE_CLOSED)
    return Stepped(replace(lapsed.state, is_open=False), (*lapsed.events, Closed(action.by)))


def hand_over(table: Table, action: HandOver) -> Stepped:
    _require_host(table, action)
    require(action.to != table.gm, Reason.ALREADY_GM)
    return Stepped(replace(table, gm=action.to), (HandedOver(table.gm, action.to),))


def set_option(table: Table, action: SetOption) -> Stepped:
    option, value = action.option, _allowed_value(table, action)
    change: dict[str, Any] = {option.value: value}
    event = OptionSet(option, str(value) if isinstance(value, Pool) else value)
    return Stepped(replace(table, options=replace(table.options, **change)), (event,))


def give(table: Table, action: Give) -> Stepped:
    most = 1 if action.gift is Gift.COIN else MAX_NUMBER
    require_range(abs(action.amount), Quantity.AMOUNT, 1, most)
    if action.gift is Gift.COIN:
        return _give_coin(table, action)
    character = guards.living(table, action.who)
    who = character.who
    if action.gift is Gift.MOTIVATION:
        guards.require_spellpunk(table)
        had, lack = character.motivation, Obstacle.NO_MOTIVATION
        total = max(0, had + action.amount)
        character = replace(character, tracked_motivation=total)
    else:
        require(table.options.style_points, Reason.STYLE_OFF)
        require_of(who, table.is_player(who) or action.amount < 0, Obstacle.PLAYERS_ONLY)
        had, lack = character.style_points, Obstacle.NO_STYLE_POINT
        total = max(0, had + action.amount)
        character = replace(character, style_points=total)
    require_of(who, total != had, lack)
    if table.character(who) is None:
        guards.require_room(table, who)
    return Stepped(table.with_characters(character), (Given(who, action.gift, total - had, total),))


def reset_streaks(table: Table, action: ResetStreaks) -> Stepped:
    guards.require_spellpunk(table)
    character = replace(guards.living(table, action.who), acting=None, defending=None)
    return Stepped(table.with_characters(character), (StreaksReset(character.who),))


def cue_montage(table: Table) -> Stepped:
    require(table.montage, Reason.NO_MONTAGE)
    return Stepped(replace(table, montage=()), (MontageCued(table.montage),))


def new_scene(table: Table) -> Stepped:
    """Begin the next scene, in which characters who were out are back."""
    ended = _end_scene(table)
    back = tuple(_revived(c) for c in ended.state.characters if c.out)
    table = replace(ended.state.with_characters(*back), scene=table.scene + 1)
    return Stepped(table, (*ended.events, SceneBegan(table.scene, back)))


def end_session(table: Table, action: EndSession) -> Stepped:
    """End a game session. Style Points are lost, except by the players in `keep`."""
    # Naming the wrong player would cost the right one their points.
    for who in action.keep:
        require_of(who, guards.living(table, who).style_points, Obstacle.NO_STYLE_POINT)
    ended = Stepped(table, ()) if action.by_itself else _end_scene(table)
    holders = [c for c in ended.state.characters if c.style_points]
    losers = [c for c in holders if c.who not in action.keep]
    event = SessionEnded(
        lost=tuple((c.who, c.style_points) for c in losers),
        kept=tuple((c.who, c.style_points) for c in holders if c.who in action.keep),
        coin=table.coin,
    )
    table = ended.state.with_characters(*(replace(c, style_points=0) for c in losers))
    return Stepped(table, (*ended.events, event))


def _require_host(table: Table, action: Reopen | Close | HandOver) -> None:
    require(action.operator or action.by == table.gm, Reason.GM_ONLY)


def _read_dice(table: Table, text: str) -> Pool:
    require(table.kind is Kind.CHECKS, Reason.PLAIN_ONLY)
    return read_pool(text)


def _allowed_value(table: Table, action: SetOption) -> bool | int | Pool:
    option, value = action.option, action.value
    if option is Option.DICE:
        return _read_dice(table, str(value))
    if option in SWITCHES:
        return bool(value)
    if not (isinstance(value, int) and 1 <= value <= MAX_NUMBER):
        raise Refuse(BadNumber(option.value, 1, MAX_NUMBER))
    return value


def _give_coin(table: Table, action: Give) -> Stepped:
    who = action.who
    require(table.options.comeback_coin, Reason.COIN_OFF)
    if action.amount < 0:
        require_of(who, table.holds_coin(who), Obstacle.NO_COIN)
        return Stepped(replace(table, coin=None), (Given(who, Gift.COIN, -1, 0),))
    require_of(who, table.is_player(who), Obstacle.PLAYERS_ONLY)
    require_of(who, not table.holds_coin(who), Obstacle.HOLDS_COIN)
    guards.living(table, who)
    event = Given(who, Gift.COIN, 1, 1, table.coin.holder if table.coin else None)
    return Stepped(replace(table, coin=Coin(int(who), table.options.coin_margin)), (event,))


def _end_scene(table: Table) -> Stepped:
    characters = tuple(replace(c, open_check=None) for c in table.characters)
    cleared = replace(table, characters=characters, montage=(), order=None)
    lapsed = calls.lapse(cleared, table.waits, Lapse.SCENE_OVER)
    return Stepped(lapsed.state, lapsed.events + ((OrderSet(()),) if table.order else ()))


def _revived(character: Character) -> Character:
    taken = min(character.injuries_taken, character.max_injuries - 1)
    return replace(character, out=False, injuries_taken=taken)
