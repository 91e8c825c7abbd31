"""Opening, closing and setting up a table."""

from dataclasses import replace
from typing import Any

from rules.table import calls
from rules.table.actions import Close, HandOver, Reopen, SetOption
from rules.table.dice import Pool, read_pool
from rules.table.events import Closed, HandedOver, Lapse, Opened, OptionSet, Stepped
from rules.table.limits import MAX_NUMBER
from rules.table.refusals import BadNumber, Reason, Refuse, require
from rules.table.state import D100, SWITCHES, Kind, Option, Options, Table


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
