"""Reading JSON that anyone may have written: a value of the wrong type reads as empty."""

from typing import Any

Json = dict[str, Any]


def part(source: object, *path: str) -> Json:
    """Return the object at a path of keys."""
    for key in path:
        source = source.get(key) if isinstance(source, dict) else None
    return source if isinstance(source, dict) else {}


def string(source: Json, key: str) -> str:
    value = source.get(key)
    return value if isinstance(value, str) else ""


def objects(source: Json, key: str) -> list[Json]:
    value = source.get(key)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def strings(source: Json, key: str) -> list[str]:
    value = source.get(key)
    return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []


def sent_at(event: Json, key: str = "origin_server_ts") -> float:
    """Return when an event was sent, in seconds since the epoch."""
    stamp = event.get(key)
    return stamp / 1000 if isinstance(stamp, int) and abs(stamp) < 2**63 else 0.0


def server_of(name: str) -> str:
    """The server in a user id or an alias."""
    return name.partition(":")[2]


def localpart(user: str) -> str:
    return user.removeprefix("@").partition(":")[0]
