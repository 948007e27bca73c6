"""A time in the past, as typed: `3h`, `2 days ago`, `yesterday`, `Friday`, `24 Dec`, `8pm`."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, timezone

from bot.errors import UserError
from bot.formats.text import plain_signs, quote

_HOURS_IN = {"minutes": 1 / 60, "mins": 1 / 60, "hours": 1, "hrs": 1, "days": 24, "weeks": 168}
_HOURS_IN |= {"wks": 168, "months": 30 * 24, "years": 365 * 24}
_SPAN = re.compile(r" ?(\d{1,4}(?:\.\d{1,2})? ?|an? |one |)([a-z]+)(?![a-z])")
_FILLER = re.compile(r"\b(?:since|the|last|past|ago|and|at|on|of)\b|(?<=\d)(?:st|nd|rd|th)\b|,")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
# 3/4 is left out, as it is March to some and April to others.
_DATES = ("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_TONIGHT = re.compile(r"tonight|(?:this )?(?:evening|session)")
_LONGEST_EVENING = timedelta(hours=12)
_STAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>|(\d{10})")
_ZONES = {"utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "aest": 10}
_ZONES |= {"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
_CLOCK = re.compile(
    r"(?<![\d.:/-])(?P<hour>[01]?\d|2[0-3])(?=[:.]\d\d ?[ap]|:\d\d| ?[ap]\.?m)"
    r"(?:[:.](?P<minute>[0-5]\d))?(?: ?(?P<half>[ap])\.?m\.?)?"
    rf"(?: ?(?P<zone>{'|'.join(_ZONES)}))?"
    r"(?: ?(?P<sign>[+-])(?P<hours>0?\d|1[0-3])(?::?(?P<minutes>[0-5]\d))?)?(?!\S)"
)


def read_since(typed: str, now: datetime) -> datetime:
    """Discord does not tell a user's time zone, so it is UTC unless a time of day names one."""
    text = _plain(typed)
    if is_tonight(typed):
        return now - _LONGEST_EVENING
    if stamp := _STAMP.fullmatch(text):
        moment: datetime | None = datetime.fromtimestamp(int(stamp[1] or stamp[2]), UTC)
    else:
        moment = _time_of_day(text, now) or _day(text, now.astimezone(UTC)) or _span(text, now)
    if moment is None:
        raise UserError(
            f"{quote(typed)} is not a time that I can read. "
            f"Try 3h, tonight, 8pm, yesterday or {now:%Y-%m-%d}."
        )
    if moment > now:
        raise UserError(f"{quote(typed)} is still to come. Give a time in the past.")
    return moment


def is_tonight(typed: str | None) -> bool:
    """If so, `read_since` gives the earliest that it can have begun."""
    return bool(_TONIGHT.fullmatch(_plain(typed or "")))


def lacks_zone(typed: str | None) -> bool:
    """Whether it holds a time of day that is read as UTC for want of a zone."""
    clock = _CLOCK.search(_plain(typed or ""))
    return bool(clock and not (clock["zone"] or clock["sign"]))


def _plain(typed: str) -> str:
    text = _FILLER.sub(" ", plain_signs(typed).casefold())
    return " ".join(text.replace("midnight", "0:00").replace("noon", "12:00").split())


def _time_of_day(text: str, now: datetime) -> datetime | None:
    """On the day that is named with it, or else the last time that the clock showed it."""
    clock = _CLOCK.search(text)
    if clock is None or (clock["half"] and not 1 <= int(clock["hour"]) <= 12):
        return None
    hour = int(clock["hour"])
    hour = hour % 12 + 12 * (clock["half"] == "p") if clock["half"] else hour
    shift = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    offset = timedelta(hours=_ZONES.get(clock["zone"], 0)) + (
        -shift if clock["sign"] == "-" else shift
    )
    local = now.astimezone(timezone(offset))
    on = text.replace(clock[0], "", 1).strip()
    latest = not on or is_tonight(on)
    day = local if latest else _day(on, local)
    if day is None:
        return None
    moment = datetime(
        day.year, day.month, day.day, hour, int(clock["minute"] or 0), tzinfo=local.tzinfo
    )
    return moment - timedelta(days=latest and moment > now)


def _day(text: str, now: datetime) -> datetime | None:
    days_back = {"today": 0, "yesterday": 1, "night": 1}
    for number, name in enumerate(_WEEKDAYS):
        days_back[name] = days_back[name[:3]] = (now.weekday() - number - 1) % 7 + 1
    if text in days_back:
        return datetime(now.year, now.month, now.day, tzinfo=UTC) - timedelta(days_back[text])
    yearless = (_date(f"{text} {year}") for year in (now.year, now.year - 1))
    return _date(text) or next((day for day in yearless if day and day <= now), None)


def _date(text: str) -> datetime | None:
    for layout in _DATES:
        with suppress(ValueError):
            return datetime.strptime(text, layout).replace(tzinfo=UTC)
    return None


def _span(text: str, now: datetime) -> datetime | None:
    if not text or _SPAN.sub("", text):
        return None
    hours = 0.0
    for amount, unit in _SPAN.findall(text):
        size = next((size for name, size in _HOURS_IN.items() if name.startswith(unit)), None)
        if size is None:
            return None
        hours += size * (float(amount) if amount[:1].isdigit() else 1)
    return now - timedelta(hours=min(hours, 50 * _HOURS_IN["years"]))
