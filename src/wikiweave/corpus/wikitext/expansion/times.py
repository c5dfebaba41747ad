"""Reading and writing dates as `#time` does, in UTC."""

import calendar
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from wikiweave.corpus.sites.language import Language, language_of

MAX_DATE_CHARACTERS = 200
_MONTH = r"(?P<name>[a-z]{3,9})\.?"
_DAY, _YEAR, _MONTH_NUMBER = r"(?P<d>\d\d?)", r"(?P<y>\d{4})", r"(?P<m>\d\d?)"
_ORDINAL = f"{_DAY}(?:st|nd|rd|th)?"
_DATES = [
    re.compile(pattern, re.ASCII)
    for pattern in (
        "(?:now|today)?",
        rf"{_YEAR}(?:[-/]{_MONTH_NUMBER}(?:[-/]{_DAY})?)?",
        rf"{_YEAR}(?P<m>\d\d)(?P<d>\d\d)(?:(?P<h>\d\d)(?P<i>\d\d)(?P<s>\d\d))?",
        rf"{_DAY}[-.]{_MONTH_NUMBER}[-.]{_YEAR}",
        rf"{_MONTH_NUMBER}/{_DAY}(?:/{_YEAR})?",
        rf"(?:{_ORDINAL}[ .-]*)?{_MONTH}(?:[ ,-]*{_YEAR})?",
        rf"{_MONTH}[ -]*{_ORDINAL}(?:[ ,-]+{_YEAR})?",
        rf"{_YEAR}[ -]+{_MONTH}(?:[ -]+{_DAY})?",
    )
]
_CLOCK = re.compile(r"(?:^|[ t,]+)(\d\d?):(\d\d)(?::(\d\d))? ?(am|pm)?(?: ?(?:z|utc|\+00:?00))?")
_SHIFT = re.compile(r"([-+]? ?\d{1,9}) ?(year|month|week|day|hour|minute|second)s?( ago)?")
_FORMAT = re.compile(r'\\(.)|"([^"]*)"|(x[ijkmot]?.|.)', re.DOTALL)
_ROMAN = "M 1000 CM 900 D 500 CD 400 C 100 XC 90 L 50 XL 40 X 10 IX 9 V 5 IV 4 I 1".split()
_NUMBERS: dict[str, Callable[[datetime], object]] = {
    "Y": lambda t: f"{t.year:04}",
    "y": lambda t: f"{t.year % 100:02}",
    "o": lambda t: t.isocalendar().year,
    "L": lambda t: int(calendar.isleap(t.year)),
    "n": lambda t: t.month,
    "m": lambda t: f"{t.month:02}",
    "t": lambda t: calendar.monthrange(t.year, t.month)[1],
    "j": lambda t: t.day,
    "d": lambda t: f"{t.day:02}",
    "z": lambda t: t.timetuple().tm_yday - 1,
    "W": lambda t: f"{t.isocalendar().week:02}",
    "N": lambda t: t.isoweekday(),
    "w": lambda t: t.isoweekday() % 7,
    "G": lambda t: t.hour,
    "H": lambda t: f"{t.hour:02}",
    "g": lambda t: t.hour % 12 or 12,
    "h": lambda t: f"{t.hour % 12 or 12:02}",
    "i": lambda t: f"{t.minute:02}",
    "s": lambda t: f"{t.second:02}",
    "U": lambda t: int(t.timestamp()),
    "xkY": lambda t: t.year + 543,
}
_FIXED = {"xx": "x", "e": "UTC", "T": "UTC", "I": "0", "Z": "0", "O": "+0000", "P": "+00:00"}


class OtherCalendarError(Exception):
    pass


def parse_time(written: str, today: datetime) -> datetime:
    """Raises `ValueError` for what PHP would not read, and for its rarer forms."""
    text = " ".join(written.lower().split())
    if len(text) > MAX_DATE_CHARACTERS:
        raise ValueError(written)
    try:
        shifts, text = _SHIFT.findall(text), _SHIFT.sub("", text).strip()
        if re.fullmatch(r"@-?\d+", text):
            moment = datetime.fromtimestamp(0, UTC) + timedelta(seconds=int(text[1:]))
        else:
            moment = _absolute(text, today)
        for amount, unit, ago in shifts:
            moment = _shifted(moment, int(amount.replace(" ", "")) * (-1 if ago else 1), unit)
    except OverflowError as error:
        raise ValueError(written) from error
    return moment


def _absolute(text: str, today: datetime) -> datetime:
    clock, text = _CLOCK.search(text), _CLOCK.sub("", text, 1).strip()
    if not (found := next(filter(None, (date.fullmatch(text) for date in _DATES)), None)):
        raise ValueError(text)
    given = {key: value for key, value in found.groupdict().items() if value}
    if name := given.pop("name", None):
        given["m"] = str(_month_number(name))
    numbers = {key: int(value) for key, value in given.items()}
    day = numbers.get("d", 1 if {"y", "m"} <= numbers.keys() else today.day)
    hour, minute, second = (
        int(n or 0) for n in (clock.groups()[:3] if clock else map(given.get, "his"))
    )
    if clock and clock[4]:
        hour = hour % 12 + 12 * (clock[4] == "pm")
    if day > 31 or hour > 24 or minute > 59:
        raise ValueError(text)
    month = datetime(numbers.get("y", today.year), numbers.get("m", today.month), 1, tzinfo=UTC)
    return month + timedelta(day - 1, hours=hour, minutes=minute, seconds=second)


def _month_number(name: str) -> int:
    for number, month in enumerate(language_of("en").months, 1):
        if name in (month.lower(), month.lower()[:3]) or (name, number) == ("sept", 9):
            return number
    raise ValueError(name)


def _shifted(moment: datetime, amount: int, unit: str) -> datetime:
    """As in PHP, a day that the month lacks runs on into the next."""
    if unit not in ("year", "month"):
        return moment + timedelta(**{f"{unit}s": amount})
    year, month = divmod(
        12 * moment.year + moment.month - 1 + amount * (12 if unit == "year" else 1), 12
    )
    return moment.replace(year, month + 1, 1) + timedelta(moment.day - 1)


def format_time(pattern: str, moment: datetime, language: Language) -> str:
    month, day = moment.month - 1, moment.weekday()
    names = _FIXED | {
        "F": language.months[month],
        "xg": language.genitive_months[month],
        "M": language.short_months[month],
        "l": language.days[day],
        "D": language.short_days[day],
        "a": "am" if moment.hour < 12 else "pm",
        "A": "AM" if moment.hour < 12 else "PM",
        "c": moment.isoformat(timespec="seconds"),
    }
    written, next_number, stays_raw = [], "", False
    for escaped, quoted, code in _FORMAT.findall(pattern):
        if code in _NUMBERS:
            number = str(_NUMBERS[code](moment))
            if next_number == "xr":
                number = _roman(int(number))
            written.append(number if next_number or stays_raw else language.in_own_digits(number))
            next_number = ""
        elif code in ("xn", "xr"):
            next_number = code
        elif code == "xN":
            stays_raw = not stays_raw
        elif len(code) == 3 or code in ("xh", "r"):
            raise OtherCalendarError
        else:
            written.append(escaped or quoted or names.get(code, code[-1:]))
    return "".join(written)


def _roman(number: int) -> str:
    if not 0 < number <= 10_000:
        return str(number)
    numeral = ""
    for letters, value in zip(_ROMAN[::2], map(int, _ROMAN[1::2]), strict=True):
        count, number = divmod(number, value)
        numeral += letters * count
    return numeral
