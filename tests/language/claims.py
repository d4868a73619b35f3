"""Checks one claim against one text."""

from datetime import date
from decimal import Decimal

from governance.language.support import Assertion, Passage

SAID_ON = date(2026, 10, 5)
OCT_6, OCT_20 = date(2026, 10, 6), date(2026, 10, 20)
PLAIN, HEDGED, UNSUPPORTED = "", "hedged", "unsupported_quote"


def check(text, value, quote=None, *, subject="PO-1042", order="", **more):
    value = Decimal(value) if type(value) is int else value
    passage = Passage(text, said_on=SAID_ON, date_order=order)
    return passage.check(Assertion(subject, value, text if quote is None else quote, **more))
