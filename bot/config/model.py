"""The whole config, and the sections that are not networks or rules."""

import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from bot.config.networks import IrcSection, MatrixSection, NetworkSection, beside_config, split_url
from bot.config.prefix import DEFAULT_PREFIX, checked_prefix
from bot.config.rulesets import RulesSection
from bot.config.section import Section, fault, tidy_key
from bot.durations import DAY, parse_duration
from bot.names import nearest

BUILT_IN_VOICES = ("street", "plain")

Duration = Annotated[float, BeforeValidator(lambda value: parse_duration(str(value)))]
# One entry may be written without the brackets.
Names = Annotated[
    list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value or [])
]


class ClocksSection(Section):
    challenge: Duration = 300
    bid: Duration = 180
    turn: Duration = 120
    grace: Duration = 120
    slow: Duration = DAY
    match_call: Duration | None = None
    match_bid: Duration | None = None
    match_turn: Duration | None = None

    def for_matches(self) -> "ClocksSection":
        """An event waits for its slowest match, so unless they are set its clocks are short."""
        own = {
            "challenge": self.match_call or min(90, self.challenge),
            "bid": self.match_bid or min(60, self.bid),
            "turn": self.match_turn or min(45, self.turn),
        }
        return self.model_copy(update=own)


class ArenaSection(Section):
    rooms: Annotated[Names, Field(min_length=1)]
    was: str | None = None
    rules: RulesSection = Field(default_factory=RulesSection)
    clocks: ClocksSection = Field(default_factory=ClocksSection)
    voice: str = "street"
    prefix: Annotated[str, BeforeValidator(checked_prefix)] = DEFAULT_PREFIX
    max_duels_per_room: Annotated[int, Field(ge=1, le=10**6)] = 3
    threads: bool = False
    all_in_room: bool = False
    flourishes: bool = True
    public: bool | None = None  # None: the site shows it if anyone can join its rooms
    admins: Names = Field(default_factory=list)
    ignore: Names = Field(default_factory=list)
    relays: Names = Field(default_factory=list)
    web_chat: str | None = None

    @field_validator("web_chat")
    @classmethod
    def _is_web_address(cls, url: str | None) -> str | None:
        if url is not None:
            split_url(url, ("http", "https"), "https://chat.example.org/#arena")
        return url

    @field_validator("rules", mode="before")
    @classmethod
    def _preset_alone(cls, rules: Any) -> Any:
        return {"preset": rules} if isinstance(rules, str) else rules

    @field_validator("voice")
    @classmethod
    def _voice_or_file(cls, voice: str, info: ValidationInfo) -> str:
        if voice.lower() in BUILT_IN_VOICES:
            return voice.lower()
        if not voice.lower().endswith((".yaml", ".yml")):
            raise ValueError("should be street, plain, or the path of a .yaml voice file")
        return str(beside_config(Path(voice), info))

    def on(self, network: str, key: str) -> list[str]:
        """The entries of `rooms`, `admins`, `ignore` or `relays` that belong to one network."""
        entries = map(split_entry, getattr(self, key))
        return [name for where, name in entries if where.lower() == network.lower()]


def split_entry(entry: str) -> tuple[str, str]:
    network, _, name = entry.partition("/")
    return network.strip(), name.strip()


class WebSection(Section):
    listen: str
    public_url: str | None = None

    @field_validator("listen")
    @classmethod
    def _is_address(cls, listen: str) -> str:
        found = re.fullmatch(r"(?:(\[[0-9a-fA-F:]+\]|[\w.-]*):)?([0-9]{1,5})", listen)
        if not found or int(found[2]) > 65535:
            raise ValueError('should look like "127.0.0.1:8080"')
        return f"{found[1] or '127.0.0.1'}:{found[2]}"

    @field_validator("public_url")
    @classmethod
    def _is_site(cls, url: str | None) -> str | None:
        if url is not None:
            split_url(url, ("http", "https"), "https://duels.example.org")
        return url and url.rstrip("/")

    @property
    def address(self) -> tuple[str, int]:
        host, _, port = self.listen.rpartition(":")
        return host.strip("[]"), int(port)


def _network(given: Any, info: ValidationInfo) -> NetworkSection:
    if isinstance(given, NetworkSection):
        return given
    if not isinstance(given, dict):
        raise fault("should hold the network's keys, such as type and url")
    kind = next((str(value) for key, value in given.items() if tidy_key(key) == "type"), "")
    sections: dict[str, type[NetworkSection]] = {"irc": IrcSection, "matrix": MatrixSection}
    if kind.strip().lower() not in sections:
        raise fault("should be irc or matrix" if kind else "add type: irc or type: matrix", "type")
    return sections[kind.strip().lower()].model_validate(given, context=info.context)


class Config(Section):
    networks: Annotated[
        dict[str, Annotated[NetworkSection, PlainValidator(_network)]], Field(min_length=1)
    ]
    arenas: Annotated[dict[str, ArenaSection], Field(min_length=1)]
    data: Annotated[Path, AfterValidator(beside_config)] | None = None
    web: WebSection | None = None

    @model_validator(mode="after")
    def _names_are_clear(self) -> Self:
        for key, sections in (("networks", self.networks), ("arenas", self.arenas)):
            taken: set[str] = set()
            for name, section in sections.items():
                if not re.fullmatch(r"\w[\w.-]{0,99}", name):
                    raise fault("a name has only letters, digits and ._-", key, name)
                names = {name.lower(), (section.was or name).lower()}
                if names & taken:
                    raise fault("this name, or its `was`, is given twice; change one", key, name)
                taken |= names
        return self

    @model_validator(mode="after")
    def _entries_are_on_networks(self) -> Self:
        networks = {name.lower(): network for name, network in self.networks.items()}
        taken = set()
        for arena, section in self.arenas.items():
            for key in ("rooms", "admins", "ignore", "relays"):
                for index, entry in enumerate(getattr(section, key)):
                    place = ("arenas", arena, key, index)
                    where, name = split_entry(entry)
                    if where.lower() not in networks or not name:
                        near = nearest(where, networks) or next(iter(networks))
                        fix = f'"{near}/{name or where}"'
                        raise fault(f"start with a network's name, as in {fix}", *place)
                    if key != "rooms":
                        continue
                    if problem := networks[where.lower()].fault_in_room(name):
                        raise fault(problem, *place)
                    if (where.lower(), name.lower()) in taken:
                        raise fault("this room is listed twice; it can be in one arena", *place)
                    taken.add((where.lower(), name.lower()))
        return self
