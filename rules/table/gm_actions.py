"""How the GM runs the story: gifts, streaks, montages, scenes, game sessions and turn order."""

from dataclasses import replace

from rules.table import calls, guards
from rules.table.actions import EndSession, Gift, Give, NextTurn, ResetStreaks, SetOrder
from rules.table.events import (
    Given,
    Lapse,
    MontageCued,
    OrderSet,
    SceneBegan,
    SessionEnded,
    Stepped,
    StreaksReset,
    TurnBegan,
)
from rules.table.limits import MAX_NUMBER, MAX_ORDER
from rules.table.refusals import (
    NotAllowed,
    Obstacle,
    Quantity,
    Reason,
    Refuse,
    require,
    require_at_most,
    require_of,
    require_range,
)
from rules.table.state import Character, Coin, Order, Table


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
    ended = _end_scene(table)
    holders = [c for c in ended.state.characters if c.style_points]
    losers = [c for c in holders if c.who not in action.keep]
    event = SessionEnded(
        lost=tuple((c.who, c.style_points) for c in losers),
        kept=tuple((c.who, c.style_points) for c in holders if c.who in action.keep),
        coin=table.coin,
    )
    table = ended.state.with_characters(*(replace(c, style_points=0) for c in losers))
    return Stepped(table, (*ended.events, event))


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
    table = replace(table, characters=characters, montage=(), order=None)
    return calls.lapse(table, table.waits, Lapse.SCENE_OVER)


def _revived(character: Character) -> Character:
    taken = min(character.injuries_taken, character.max_injuries - 1)
    return replace(character, out=False, injuries_taken=taken)


def set_order(table: Table, action: SetOrder) -> Stepped:
    """Set a turn order. It only calls on whoever is up, and stops nobody from acting."""
    members = tuple(dict.fromkeys(guards.living(table, who).who for who in action.members))
    if not members:
        require(table.order, Reason.NO_ORDER)
        return Stepped(replace(table, order=None), (OrderSet(()),))
    require_at_most(len(members), Quantity.ORDER, MAX_ORDER)
    first = _advance(table, Order(members, up=-1))
    return Stepped(first.state, (OrderSet(members), *first.events))


def next_turn(table: Table, action: NextTurn) -> Stepped:
    order = table.order
    if order is None:
        raise Refuse(NotAllowed(Reason.NO_ORDER))
    require(action.by in (table.gm, order.who), Reason.NOT_UP)
    return _advance(table, order)


def _advance(table: Table, order: Order) -> Stepped:
    """Pass the turn to the next member who is neither out nor dead."""
    for position in range(order.up + 1, order.up + 1 + len(order.members)):
        laps, up = divmod(position, len(order.members))
        character = table.character(order.members[up])
        if not (character and (character.out or character.dead)):
            moved = Order(order.members, up, order.round + laps)
            event = TurnBegan(order.members[up], moved.round)
            return Stepped(replace(table, order=moved), (event,))
    raise Refuse(NotAllowed(Reason.NOBODY_ABLE))
