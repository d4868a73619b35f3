from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from graph.phrases import phrase


def in_utc(moment: datetime, zone: ZoneInfo) -> datetime:
    """A time with no offset is in the base's time zone. Raises ValueError at the ends of the calendar."""
    try:
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)
    except OverflowError:
        raise ValueError(phrase("%(time)s is outside the years 1 to 9999 in UTC.", time=moment.isoformat())) from None
