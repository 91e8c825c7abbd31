"""What every section of the config shares."""

from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from bot.names import nearest

Place = tuple[str | int, ...]


def tidy_key(key: object) -> str:
    return str(key).strip().lower().replace("-", "_").replace(" ", "_")


def fault(message: str, *place: str | int) -> PydanticCustomError:
    """An error that points below the value that is being checked."""
    return PydanticCustomError("fault", "{message}", {"message": message, "place": place})


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        known: dict[str, Any] = {}
        for written, value in given.items():
            key = tidy_key(written)
            if key not in cls.model_fields:
                near = nearest(key, cls.model_fields)
                fix = f"did you mean {near}?" if near else f"use {', '.join(cls.model_fields)}"
                raise fault(f"unknown key; {fix}", written)
            if key in known:
                raise fault("this key is given twice; remove one", written)
            known[key] = value
        return known


def first_fault(error: ValidationError) -> tuple[Place, str]:
    """Where and what. It never quotes the value, which may be a password."""
    details = error.errors(include_input=False)[0]
    return (*details["loc"], *details.get("ctx", {}).get("place", ())), _wording(details)


def _wording(details: ErrorDetails) -> str:
    kind = details["type"]
    if kind == "missing":
        return "this key is required; add it"
    if kind in ("model_type", "dict_type", "model_attributes_type"):
        return "should hold keys and values, such as {key: value}"
    if kind.startswith("int_"):
        return "should be a whole number"
    if kind.startswith("bool_"):
        return "should be true or false"
    if kind == "string_type":
        return "should be text; quote it if it has a # or brackets"
    if kind == "too_short":
        return "needs at least one entry"
    return details["msg"].removeprefix("Value error, ").removeprefix("Input ")
