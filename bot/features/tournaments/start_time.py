"""When a tournament starts, as an argument: `in 15m`, or `at 20:00` with or without a zone."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from bot.chat.arguments import DURATION, END, after
from bot.chat.grammar import Arg, Found, plain
from bot.chat.request import Request
from bot.durations import DAY
from bot.narration.line import RefusedError, quoted

_LONGEST_WAIT = 366 * DAY
_FLAGS = re.IGNORECASE | re.ASCII
_IN = after("in", DURATION, or_alone=True)
_MEANT_AS_ONE = re.compile(r"(?:at|in) \d", _FLAGS)
_TIME = re.compile(
    r"(?P<tomorrow>tomorrow )?(?:at )?(?:(?P<day>[0-9]{4}-[0-9]{2}-[0-9]{2})[ t])?"
    r"(?P<hour>[0-9]{1,2})(?:[:.](?P<minute>[0-9]{2}))?(?: ?(?P<half>[ap]m))?"
    r"(?: ?(?P<zone>(?:utc|gmt)? ?[+-][0-9]{1,2}(?::?[0-9]{2})?|utc|gmt|z|[a-z]+/[\w/+-]+))?"
    rf"(?P<later> tomorrow)?{END}",
    _FLAGS,
)


def _read(request: Request, text: str) -> Found | None:
    now, at = request.work.now, _TIME.match(plain(text))
    if at and (at["minute"] or at["half"]):
        try:
            # It is UTC unless it says, and the next word may be a zone by another name.
            found = Found(_moment(at, now), at.end(), may_go_on=not at["zone"])
        except (ValueError, OverflowError):
            raise RefusedError("tourney.bad_time") from None
    elif wait := _IN.read(request, text):
        found = wait._replace(value=now + wait.value)
    elif _MEANT_AS_ONE.match(text):
        raise RefusedError("tourney.bad_time")
    else:
        return None
    if not now < found.value <= now + _LONGEST_WAIT:
        raise RefusedError("tourney.time_out_of_range")
    return found


WHEN = Arg[float]("in 15m|at 20:00", _read)


def _moment(at: re.Match[str], now: float) -> float:
    hour, zone = int(at["hour"]), _zone(at["zone"] or "utc")
    if at["half"]:
        if not 1 <= hour <= 12:
            raise ValueError("there is no such hour")
        hour = hour % 12 + (12 if at["half"].lower() == "pm" else 0)
    clock = time(hour, int(at["minute"] or 0), tzinfo=zone)
    day = date.fromisoformat(at["day"]) if at["day"] else datetime.fromtimestamp(now, zone).date()
    is_past = datetime.combine(day, clock).timestamp() <= now
    if not at["day"] and (is_past or at["tomorrow"] or at["later"]):
        day += timedelta(days=1)
    return datetime.combine(day, clock).timestamp()


def _zone(word: str) -> tzinfo:
    if "/" in word:
        import zoneinfo

        for name in zoneinfo.available_timezones():
            if name.lower() == word.lower():
                return zoneinfo.ZoneInfo(name)
        raise RefusedError("tourney.bad_zone", word=quoted(word, 40))
    if offset := re.search(r"([+-])([0-9]{1,2}?):?([0-9]{2})?$", word):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    return UTC
