"""What holds in an arena now."""

from typing import Any, NamedTuple

from bot.config.model import ArenaSection, ClocksSection
from bot.config.networks import NetworkSection
from bot.config.rulesets import RulesSection
from rules.duel.ruleset import Ruleset


class Settings(NamedTuple):
    """An arena's config, with what its operators have set over it."""

    preset: str
    rules: Ruleset
    clocks: ClocksSection
    voice: str
    max_duels_per_room: int
    prefix: str
    guests: str | None = None  # in place of each network's own
    threads: bool = False
    all_in_room: bool = False
    flourishes: bool = True


def settings_of(config: ArenaSection, overrides: dict[str, Any], voice: str) -> Settings:
    def over(section: RulesSection | ClocksSection) -> dict[str, Any]:
        own = {key: overrides[key] for key in type(section).model_fields if key in overrides}
        # A preset that an operator chose replaces the config's options too.
        return own if "preset" in own else section.model_dump(exclude_unset=True) | own

    rules = RulesSection.model_validate(over(config.rules))
    places = overrides.get("max_duels_per_room", config.max_duels_per_room)
    prefix = overrides.get("prefix", config.prefix)
    checked = ArenaSection.model_validate(
        {
            "rooms": config.rooms,
            "max_duels_per_room": places,
            "prefix": prefix,
            "flourishes": overrides.get("flourishes", config.flourishes),
        }
    )
    guests = overrides.get("guests")
    if guests is not None:
        guests = NetworkSection.model_validate({"type": "any", "guests": guests}).guests
    return Settings(
        rules.preset,
        rules.ruleset,
        ClocksSection.model_validate(over(config.clocks)),
        overrides.get("voice", voice),
        checked.max_duels_per_room,
        checked.prefix,
        guests=guests,
        threads=config.threads,
        all_in_room=config.all_in_room,
        flourishes=checked.flourishes,
    )
