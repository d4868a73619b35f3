"""Whether text that repeats itself makes a check cost more than its length: `python -m benchmarks.repetitive`."""

from datetime import date
from decimal import Decimal

from benchmarks.intake import timed
from governance.identity.names import difference
from governance.language.prose import repeats_prose
from governance.language.support import Assertion, Passage

UNITS = [
    "好。",
    "a",
    " ",
    "\n",
    "1,",
    "1 ",
    "if ",
    "not 5, ",
    "'a' b. ",
    "不",
    "?",
    "- a:\n",
    "一",
    "虽然不",
    "though ",
    "graz or ",
    "maybe. ",
    "-",
    "a.",
    "(",
    "a ",
    "a1",
    "(AB) ",
]


def check_quotes(unit, length):
    passage = Passage(unit * (length // len(unit)) + " Graz 900", said_on=date(2026, 9, 1))
    for value in ("Graz", "A37", Decimal(900), date(2026, 10, 6)):
        for quote in ("", "graz 900", unit * 3):
            passage.check(Assertion("PO-1042", value, quote))


def compare_prose(unit, length):
    text = unit * (length // len(unit))
    for number in range(100):
        repeats_prose(text, "b" + text, apart_from=[f"name {number}"])


def compare_names(unit, length):
    difference("x" + unit * (length // len(unit)), "y" + unit * (length // len(unit) - 1))


def main():
    print("| Check | Length | Slowest text | Its cost, against a tenth of the length |\n| --- | --- | --- | --- |")
    for check, length in ((check_quotes, 40_000), (compare_prose, 200_000), (compare_names, 500)):
        for unit in UNITS:
            check(unit, 20)
        long, short, unit = max((timed(check, unit, length), timed(check, unit, length // 10), unit) for unit in UNITS)
        print(f"| {check.__name__} | {length:,} | {unit!r}: {long * 1000:.0f} ms | {long / short:.1f} |")


if __name__ == "__main__":
    main()
