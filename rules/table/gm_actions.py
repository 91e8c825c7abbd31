"""How the GM runs the story: gifts, streaks, montages, scenes and game sessions."""

from dataclasses import replace

from rules.table import calls, guards
from rules.table.actions import EndSession, Gift, Give, ResetStreaks
from rules.table.events import (
    Given,
    Lapse,
    MontageCued,
    OrderSet,
    SceneBegan,
    SessionEnded,
    Stepped,
    StreaksReset,
)
from rules.table.limits import MAX_NUMBER
from rules.table.refusals import (
    Obstacle,
    Quantity,
    Reason,
    require,
    require_of,
    require_range,
)
from rules.table.state import Character, Coin, Table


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
