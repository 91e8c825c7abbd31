"""The keys of a campaign file. It is a stored format: a new key needs a default."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from adapters.text import clean
from bot.config.section import Section
from rules.table import Kind, limits

MAX_BYTES = 16 * 2**20
MAX_LINES = 200_000
JOURNAL_COLUMNS = (
    *("night", "time", "topic", "author", "player", "name", "named_by"),
    *("skill", "total", "target", "count", "words"),
)

Text = Annotated[str, AfterValidator(clean)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Positive = Annotated[int, Field(ge=1, le=10**9)]


class Part(Section):
    @model_validator(mode="before")
    @classmethod
    def _without_blanks(cls, given: Any) -> Any:
        """Treat a key with no value as if it were absent."""
        is_section = isinstance(given, dict)
        return {k: v for k, v in given.items() if v is not None} if is_section else given


class StreakPart(Part):
    skill: Text
    uses: Positive


class CharacterPart(Part):
    name: Text | None = None
    sheet: dict[Text, int] = Field(default_factory=dict)
    scratches_taken: Count = 0
    injuries_taken: Count = 0
    out: bool = False
    dead: bool = False
    style_points: Count = 0
    acting: StreakPart | None = None
    defending: StreakPart | None = None


class PlayerPart(CharacterPart):
    player: Text


class NpcPart(CharacterPart):
    name: Text
    hidden: bool = False


class CoinPart(Part):
    holder: Text
    mark: Positive


class CampaignFile(Part):
    campaign: Text
    format: Literal["1"] = "1"
    kind: Annotated[Kind, BeforeValidator(lambda kind: str(kind).strip().lower())]
    room: Text | None = None
    gm: Text
    scene: Positive = 1
    options: dict[Text, Text] = Field(default_factory=dict)
    coin: CoinPart | None = None
    players: Annotated[list[PlayerPart], Field(max_length=limits.MAX_PLAYERS)] = Field(
        default_factory=list
    )
    characters: Annotated[list[NpcPart], Field(max_length=limits.MAX_NPCS)] = Field(
        default_factory=list
    )
    # A last line may end in a tab, before an empty cell.
    journal: Annotated[str, StringConstraints(strip_whitespace=False)] = ""
