"""Django's named formats for English, which follow the reader's region."""

from accounts import dates


class _Regional(str):
    """Filled in each time that Django formats a date with it.

    Django keeps one value for each language, and the admin writes them as JSON, which a lazy string is not.
    """

    __slots__ = ()

    def __str__(self) -> str:
        return self.format(dates.style())


DATE_FORMAT = _Regional("{0.date}")
SHORT_DATE_FORMAT = _Regional("{0.short_date}")
MONTH_DAY_FORMAT = _Regional("{0.day}")
TIME_FORMAT = _Regional("{0.time}")
DATETIME_FORMAT = _Regional("{0.date}, {0.time}")
SHORT_DATETIME_FORMAT = _Regional("{0.short_date}, {0.time}")
