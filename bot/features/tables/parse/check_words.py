"""What the commands that roll share: who is played, and with which skills."""

import re
from collections.abc import Iterable
from dataclasses import replace

from bot.features.tables.own_words import own_name
from bot.features.tables.parse import cast_lookup, flavour
from bot.features.tables.parse.check_request import Asked, Skills, read_check
from bot.features.tables.parse.command_words import as_typed, tokens
from bot.features.tables.table_request import TableRequest
from bot.narration.line import Field, Line
from rules.table import Kind, Wait, Who

# The colon that starts a player's own words has gone with the command's name.
_ONLY_WORDS = re.compile(r"\b(last\s*act|in):\s*$", re.IGNORECASE)


def role_and_words(
    at_table: TableRequest, *, any_colon: bool = False
) -> tuple[Who | None, str, str]:
    """Who is played, the check that is asked for, and the words after its colon."""
    request = at_table.request
    text = request.words
    if text and _ONLY_WORDS.search(request.said.words.strip().removesuffix(text)):
        text = f": {text}"
    text, aside = text.partition(":")[::2] if any_colon else flavour.at_colon(text)
    who, words = cast_lookup.take_role(request, at_table.cast, tokens(text))
    return who, as_typed(words), aside


def read_asked(
    at_table: TableRequest,
    text: str,
    aside: str,
    rollers: Iterable[Who],
    answering: Wait | None = None,
    *,
    may_be_words: bool = False,
) -> Asked:
    """A skill is looked up on the sheets of those who roll it, if the sender may play them."""
    table = at_table.table
    played = [who for who in rollers if at_table.is_gm or who == at_table.me]
    own = [name for c in table.characters if c.who in played for name, _ in c.skills]
    others = [name for c in at_table.cast.visible for name, _ in c.skills]
    spellpunk = table.kind is Kind.SPELLPUNK
    called = answering.attempt.skill if answering else None
    asked = read_check(
        text, Skills(spellpunk, own, others, bool(answering) or may_be_words, called)
    )
    approach, skill = asked.approach, asked.approach.skill
    if skill and not spellpunk and skill not in others and skill != called:
        approach = replace(approach, skill=own_name(at_table.request, skill))
    return replace(asked, approach=approach, words=f"{asked.words} {aside}".strip())


def stand_in(at_table: TableRequest, who: Who | None) -> Field:
    if who is None or who == at_table.me or not at_table.table.is_player(who):
        return ""
    cast = at_table.cast
    return Line("table.character.stand_in", gm=cast.name(at_table.me), name=cast.name(who))
