"""A ruleset as it is written: a preset, with options over it."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from bot.config.section import Section, first_fault
from rules.duel.ruleset import CEILING, MIN_STYLE, PRESETS, Ruleset

# With flourishes at their longest, a duel of this many turns still fits a 1 MiB record.
MOST_TURNS = 1000


def _word(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _no_limit(value: Any) -> Any:
    return None if _word(value) in ("none", "off", "null") else value


Word = BeforeValidator(_word)
Limit = BeforeValidator(_no_limit)


class RulesSection(Section):
    preset: Annotated[Literal["standard", "written", "league"], Word] = "standard"
    bidding: Annotated[Literal["staged", "sealed"], Word] = "staged"
    equal_budgets: bool = False
    style_cap: Annotated[Annotated[int, Field(ge=MIN_STYLE, le=CEILING)] | None, Limit] = None
    pose_rp_cap: Annotated[Annotated[int, Field(ge=0, le=CEILING)] | None, Limit] = None
    table_stakes: bool = False
    turn_limit: Annotated[int, Field(ge=1, le=MOST_TURNS)] = 200
    rated_per_pair_per_day: Annotated[Annotated[int, Field(ge=0, le=10**6)] | None, Limit] = None

    @property
    def ruleset(self) -> Ruleset:
        options = self.model_dump(exclude_unset=True, exclude={"preset"})
        return replace(PRESETS[self.preset], **options)


def parse_rules(text: str) -> RulesSection:
    """Read `league` or `league,style_cap=75`."""
    options = {}
    for part in text.split(","):
        option, equals, value = part.partition("=")
        options[option if equals else "preset"] = value if equals else option
    try:
        return RulesSection.model_validate(options)
    except ValidationError as error:
        place, reason = first_fault(error)
        raise ValueError(f"{place[0]}: {reason}") from None
