from datetime import date

import pytest

from tests.language.claims import HEDGED, OCT_6, PLAIN, UNSUPPORTED, check


@pytest.mark.parametrize(
    ("text", "quote", "said", "other"),
    [
        ("The budget is 40,000. It has 4000 parts.", "The budget is", 40000, 4000),
        ("October 6 is the delivery date.", "the delivery date", OCT_6, date(2026, 10, 9)),
        ("Boarding is at gate A38.", "Boarding is at", "A38", "A37"),
        ("预算是四万。", "预算是", 40000, 4000),
    ],
)
def test_a_clipped_quote_answers_to_its_sentence(text, quote, said, other):
    assert [check(text, value, quote).doubt for value in (said, other)] == [PLAIN, UNSUPPORTED]


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("It arrives on October 6.", [2025, 2026, 2027]),
        ("10月6日到货。", [2025, 2026, 2027]),
        ("It arrives on the 6th.", [2025, 2026, 2027]),
        ("This is the plan for 2031. It arrives on October 6.", [2025, 2026, 2027, 2031]),
        ("2020年的事。10月6日到货。", [2020, 2025, 2026, 2027]),
        ("PO-2031 has 2,020 parts. It arrives on October 6.", [2025, 2026, 2027]),
        ("It arrives on October 6, 2031.", [2031]),
    ],
)
def test_a_day_with_no_year_is_near_or_in_a_named_year(text, years):
    assert [year for year in range(2019, 2033) if not check(text, date(year, 10, 6)).doubt] == years


@pytest.mark.parametrize(
    ("text", "value", "doubt"),
    [
        ("It arrives on October 6 or October 7.", OCT_6, HEDGED),
        ("It arrives on October 5 or on October 6.", OCT_6, HEDGED),
        ("It arrives on October 6 or 7.", OCT_6, HEDGED),
        ("It arrives on October 6 or 7.", "2026-10-06", HEDGED),
        ("It costs 900 euros or 950 euros.", 900, HEDGED),
        ("It ships to Linz, Graz or Wels.", "Linz", HEDGED),
        ("10月6日或10月7日到货。", OCT_6, HEDGED),
        ("10月5日或6日到货。", OCT_6, HEDGED),
        ("It arrives on October 6 by truck or rail.", OCT_6, PLAIN),
        ("It is due on or before October 6.", OCT_6, PLAIN),
        ("Pay by October 6 or we cancel.", OCT_6, PLAIN),
    ],
)
def test_alternatives_are_a_guess(text, value, doubt):
    assert check(text, value).doubt == doubt


@pytest.mark.parametrize("value", ["2026-10-06", "October 6, 2026", "6 Oct 2026", "2026年10月6日"])
def test_text_that_is_a_full_date_is_checked_as_one(value):
    assert check("It arrives on October 20, 2026.", value).doubt == UNSUPPORTED
    assert check("10月20日到货。", value).doubt == UNSUPPORTED
    assert check("It arrives on Oct 6th, not October 20.", value).doubt == PLAIN
    assert check("It moved from October 6 to October 20.", value).doubt == HEDGED
    assert check("Fine. Maybe it arrives on 10月6日.", value, "").doubt == HEDGED


@pytest.mark.parametrize(
    ("words", "day"),
    [("the twenty-first of October", 21), ("the twenty first of October", 21), ("October thirty first", 31)],
)
def test_a_day_in_two_words_is_one_day(words, day):
    assert [one for one in range(1, 32) if not check(f"It arrives on {words}.", date(2026, 10, one)).doubt] == [day]


def test_a_dot_before_three_digits_supports_either_reading():
    assert [check("It costs EUR 40.000.", value).doubt for value in (40, 40000, 4000)] == [PLAIN, PLAIN, UNSUPPORTED]
