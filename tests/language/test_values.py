from datetime import date
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.language.booleans import read_boolean
from governance.language.dates import read_date
from governance.language.numbers import read_number

NUMBERS = {
    "40000": [
        "40,000",
        40000,
        40000.0,
        "40 000",
        "40\u202f000",
        "４０，０００",
        "4万",
        "四萬",
        "forty thousand",
        "40k",
        "4e4",
    ],
    "1500000": ["1.5 million", "1.5M", "1.500.000", "15,00,000", "一百五十万", "one point five million"],
    "1234.56": ["1.234,56", "1,234.560", "1'234.56", 1234.56],
    "-500": ["(500)", "−500", "minus five hundred", "负五百"],
    "0": ["-0", -0.0, "0.00", "zero", "零"],
    "1.234": [1.234, "1.2340"],
    "1234.567": ["1234.567", "1.234,567"],
    "12.5": ["12,5", "十二点五"],
    "0.125": ["0,125", ".125", "0.125"],
    "1" * 35: ["1" * 35],
}


@pytest.mark.parametrize(("canonical", "written"), [(key, one) for key, ones in NUMBERS.items() for one in ones])
def test_spellings_of_a_number_agree(canonical, written):
    assert format(read_number(written), "f") == canonical


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        *[(written, "unit") for written in ("$5", "€5", "5 kg", "15%", "五元", "five dollars")],
        *[(written, "clear number") for written in ("", "NaN", "1,2,3", "5-6", "三四", "--5", "one two", "1e99999")],
        ("5m", "ambiguous"),
        *[
            (written, "ambiguous.*JSON number")
            for written in ("40.000", "1.234", "-999.500", "(1.234)", "４０．０００")
        ],
        (True, "yes or no"),
        (float("inf"), "finite"),
        (float("nan"), "finite"),
        ("1e400", "range"),
        ("0.12345678901234567891", "JSON"),
    ],
)
def test_a_refused_number_names_the_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        read_number(written)


@pytest.mark.parametrize(
    "written",
    [
        "2026-10-06",
        "October 6, 2026",
        "6 Oct 2026",
        "the 6th of October 2026",
        "Tue, 6 Oct 2026",
        "Tuesday, Oct. 6, 2026",
        "2026/10/6",
        "06-OCT-2026",
        "20261006",
        "2026年10月6日",
        "二〇二六年十月六日",
        "2026年10月6号",
        "2026年10月6日（周二）",
        "２０２６－１０－０６",
        "2026-10-06T23:30:00-08:00",
        "Tue, 06 Oct 2026 23:30:00 +0800",
    ],
)
def test_spellings_of_a_date_agree(written):
    assert read_date(written) == date(2026, 10, 6)


def test_the_order_decides_only_what_is_ambiguous():
    assert read_date("06/10/2026", "DMY") == read_date("10/06/2026", "MDY") == date(2026, 10, 6)
    assert read_date("25/10/2026") == read_date("10/25/2026", "DMY") == date(2026, 10, 25)
    assert read_date("06/06/2026") == date(2026, 6, 6)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        *[(written, "complete") for written in ("soonish", "tomorrow", "October 6", "October 2026", "6 Oct 26", "")],
        ("2026-W41-2", "complete"),
        ("06/10/2026", "date_order"),
        ("2026-02-30", "calendar"),
        ("Mon, 6 Oct 2026", "weekday"),
    ],
)
def test_a_refused_date_names_the_cause(written, cause):
    with pytest.raises(ValueError, match=cause):
        read_date(written)


def test_booleans():
    assert all(read_boolean(written) is True for written in (True, 1, 1.0, " Yes", "TRUE", "是", "１"))
    assert all(read_boolean(written) is False for written in (False, 0, "no", "否", "0"))
    for written in ("maybe", "", 2, float("nan")):
        with pytest.raises(ValueError, match="true or false"):
            read_boolean(written)


@settings(max_examples=150)
@given(st.decimals(-(10**9), 10**9, places=2))
def test_a_number_survives_its_spellings(number):
    german = f"{number:,}".translate(str.maketrans(",.", ".,"))
    assert {format(read_number(written), "f") for written in (f"{number:,}", german, float(number))} == {
        format(number.normalize() + Decimal(0), "f")
    }


@settings(max_examples=150)
@given(st.dates(date(1000, 1, 1)))
def test_a_date_survives_its_spellings(day):
    for written in (
        day.isoformat(),
        f"{day:%B %d, %Y}",
        f"{day:%a, %d %b %Y}",
        f"{day.year}年{day.month}月{day.day}日",
    ):
        assert read_date(written) == day


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from([*"0129 .,-/:()eakM万十点两年月日٣²\0\ud800", "oct", "2026", "one", "point"])).map("".join)
)
def test_anything_else_is_a_value_error(written):
    for read in (read_number, read_date, read_boolean):
        try:
            read(written)
        except ValueError as error:
            assert "write" in str(error).lower() or "predicate" in str(error)
