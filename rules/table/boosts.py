"""Spending and earning Style Points and the Comeback Coin."""

from rules.table.check import Attempt, Boost, Check, Form
from rules.table.events import CoinWon
from rules.table.refusals import Obstacle, Reason, Refuse, require, require_of
from rules.table.state import Character, Coin, Entry, Table


def read_boost(style: bool, coin: bool, form: Form, target: int | None) -> Boost | None:
    """Return the boost that was asked for. Refuse one that this form of check cannot take."""
    if not (style or coin):
        return None
    require(not (style and coin), Reason.STYLE_WITH_COIN)
    require(not (style and form is Form.CONTEST), Reason.STYLE_IN_CONTEST)
    require(not (coin and form is Form.GROUP), Reason.COIN_IN_GROUP)
    require(target is not None or form is Form.CONTEST, Reason.LEVEL_NEEDED)
    return Boost.STYLE if style else Boost.COIN


def enter(
    table: Table, character: Character, attempt: Attempt, boost: Boost | None, counts: bool = True
) -> Entry:
    """Return the character's entry for a check. Refuse a boost that they cannot pay for."""
    who = character.who
    require(counts or not boost, Reason.SPENDING_UNCALLED)
    if boost is Boost.STYLE:
        require(table.options.style_points, Reason.STYLE_OFF)
        require_of(who, character.style_points, Obstacle.NO_STYLE_POINT)
        require_of(who, character.skill(attempt.skill) > 0, Obstacle.NO_SKILL_BONUS)
    elif boost is Boost.COIN:
        require(table.options.comeback_coin, Reason.COIN_OFF)
        require_of(who, table.holds_coin(who), Obstacle.NO_COIN)
    return Entry(who, attempt, boost)


def can_still_pay(table: Table, character: Character, entry: Entry) -> bool:
    """Return whether a boost promised to a waiting check has not been spent or lost since."""
    try:
        enter(table, character, entry.attempt, entry.boost)
    except Refuse:
        return False
    return True


def earns_style(table: Table, check: Check) -> bool:
    """Return whether a player passed a hard check with twice its target on the dice alone."""
    return bool(
        table.options.style_points
        and table.is_player(check.who)
        and check.success
        and check.target is not None
        and check.target >= table.options.style_level
        and check.raw >= 2 * check.target
    )


def wins_coin(table: Table, check: Check) -> CoinWon | None:
    """Give the coin for a wide miss at a trained skill, if it is wider than the holder's."""
    who, held = check.who, table.coin
    if not (table.options.comeback_coin and isinstance(who, int) and table.is_player(who)):
        return None
    if check.skill_bonus <= 0 or check.miss < table.options.coin_margin:
        return None
    if held and (held.holder == who or check.miss <= held.mark):
        return None
    return CoinWon(Coin(who, check.miss), held.holder if held else None)
