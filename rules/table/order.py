"""The turn order. It only calls on whoever is up, and stops nobody from acting."""

from dataclasses import replace

from rules.table import guards
from rules.table.actions import ChangeOrder, NextTurn, SetOrder
from rules.table.check import Who
from rules.table.events import OrderSet, Stepped, TurnBegan
from rules.table.limits import MAX_ORDER
from rules.table.refusals import (
    NotAllowed,
    Obstacle,
    Quantity,
    Reason,
    Refuse,
    require,
    require_at_most,
    require_of,
)
from rules.table.state import Order, Table


def set_order(table: Table, action: SetOrder) -> Stepped:
    members = tuple(dict.fromkeys(guards.living(table, who).who for who in action.members))
    if not members:
        require(table.order, Reason.NO_ORDER)
        return Stepped(replace(table, order=None), (OrderSet(()),))
    require_at_most(len(members), Quantity.ORDER, MAX_ORDER)
    first = _advance(table, Order(members, up=-1))
    require(first.events, Reason.NOBODY_ABLE)
    return Stepped(first.state, (OrderSet(members), *first.events))


def change_order(table: Table, action: ChangeOrder) -> Stepped:
    """Add members at the end, or remove some. The round goes on."""
    order = _current(table)
    added = [guards.living(table, who).who for who in action.add]
    members = tuple(dict.fromkeys((*order.members, *added)))
    require_at_most(len(members), Quantity.ORDER, MAX_ORDER)
    for who in action.remove:
        require_of(who, who in members, Obstacle.NOT_IN_ORDER)
    left = leave(replace(table, order=replace(order, members=members)), *action.remove)
    members = left.state.order.members if left.state.order else ()
    return Stepped(left.state, (OrderSet(members), *left.events))


def leave(table: Table, *gone: Who) -> Stepped:
    """Take characters out of any order. If one of them was up, the turn passes on."""
    order, was_up = table.order, table.order and table.order.who in gone
    for who in gone:
        order = order and order.without(who)
    table = replace(table, order=order)
    return _advance(table, order) if order and was_up else Stepped(table, ())


def next_turn(table: Table, action: NextTurn) -> Stepped:
    order = _current(table)
    require(action.by in (table.gm, order.who), Reason.NOT_UP)
    moved = _advance(table, order)
    require(moved.events, Reason.NOBODY_ABLE)
    return moved


def _current(table: Table) -> Order:
    if table.order is None:
        raise Refuse(NotAllowed(Reason.NO_ORDER))
    return table.order


def _advance(table: Table, order: Order) -> Stepped:
    """Pass the turn to the next member who is neither out nor dead, if there is one."""
    for position in range(order.up + 1, order.up + 1 + len(order.members)):
        laps, up = divmod(position, len(order.members))
        character = table.character(order.members[up])
        if not (character and (character.out or character.dead)):
            moved = Order(order.members, up, order.round + laps)
            event = TurnBegan(order.members[up], moved.round)
            return Stepped(replace(table, order=moved), (event,))
    return Stepped(table, ())
