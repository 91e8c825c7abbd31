"""Game-master tables: Spellpunk Cyberfight: Revised, plain checks, Style Points and the coin.

`open_table` makes a `Table`, and `step` applies one of `actions` to it. Both return a `Stepped`,
with the new table and its `events`, or one of `refusals`.

>>> table = open_table(Kind.CHECKS, gm=1).state
>>> (checked,) = step(table, actions.MakeCheck(by=2, target=20), lambda sides: 40).events
>>> checked.check.total, checked.check.success, checked.earned_style
(40, True, True)

Each of `Table.waits` needs a clock, which sends `actions.Expire` with its serial.
"""

from rules.table import actions, events, limits, names, people, refusals
from rules.table.actions import Action, Approach
from rules.table.check import Attempt, Boost, Check, Form, Joint, Part, Who
from rules.table.dice import Dice, Pool
from rules.table.events import Event, Stepped
from rules.table.machine import open_table, refuse_undo, step
from rules.table.refusals import Refusal
from rules.table.spellpunk import ROLLED, SHEET_ENTRIES, SKILLS, Stat
from rules.table.state import (
    SWITCHES,
    Character,
    Coin,
    Kind,
    Option,
    Options,
    Order,
    Table,
    Wait,
)

__all__ = [
    "ROLLED",
    "SHEET_ENTRIES",
    "SKILLS",
    "SWITCHES",
    "Action",
    "Approach",
    "Attempt",
    "Boost",
    "Character",
    "Check",
    "Coin",
    "Dice",
    "Event",
    "Form",
    "Joint",
    "Kind",
    "Option",
    "Options",
    "Order",
    "Part",
    "Pool",
    "Refusal",
    "Stat",
    "Stepped",
    "Table",
    "Wait",
    "Who",
    "actions",
    "events",
    "limits",
    "names",
    "open_table",
    "people",
    "refusals",
    "refuse_undo",
    "step",
]
