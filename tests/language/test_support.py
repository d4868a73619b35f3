from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.language import chinese, english
from tests.language.claims import HEDGED, OCT_6, OCT_20, PLAIN, UNSUPPORTED, check


@pytest.mark.parametrize(
    ("text", "quote", "found"),
    [
        ("Hi. It ships to Graz.", "ships to Graz", "ships to Graz"),
        ("Hi. It SHIPS\r\n  to Ｇraz.", "ships to graz", "SHIPS\r\n  to Ｇraz"),
        ("> It ships\n> to Graz.", "ships to Graz", "ships\n> to Graz"),
        ("Große Straße… it’s “Graz” now", 'it\'s "Graz"', "it’s “Graz”"),
        ("Straße…Graz…Maß", "graz", "Graz"),
        ("好的，发往 Graz，已定。", "发往Graz,已定", "发往 Graz，已定"),
    ],
)
def test_the_span_points_into_the_original(text, quote, found):
    support = check(text, "Graz", quote)
    assert (text[slice(*support.span)], support.doubt) == (found, PLAIN)


@pytest.mark.parametrize(("text", "quote"), [("", "Graz"), ("It ships to Linz.", "Graz"), ("Lots 1 23", "lots 12 3")])
def test_a_missing_quote_is_unsupported(text, quote):
    support = check(text, "Graz", quote)
    assert (support.span, support.doubt) == (None, UNSUPPORTED)


@pytest.mark.parametrize(
    "words",
    [
        "October 6",
        "Oct. 6th",
        "6 Oct 2026",
        "the 6th of October",
        "2026-10-06",
        "2026-10-06T08:00:00Z",
        "06/10/2026",
        "10/6",
        "06-Oct-2026",
        "October sixth",
        "the 6th",
        "tomorrow",
        "Tuesday",
        "Tuesday, October 6",
        "October 6 at 3pm",
        "10月6日",
        "十月六号",
        "２０２６年１０月６日",
        "明天",
        "周二",
        "6号",
    ],
)
def test_a_date_supports_only_itself(words):
    assert check(f"PO-1042, 3 boxes: {words}.", OCT_6).doubt == PLAIN
    assert check(f"PO-1042, 3 boxes: {words}.", date(2026, 10, 21)).doubt == UNSUPPORTED
    assert check(f"Fine. Maybe {words}.", OCT_6, "").doubt == HEDGED


@pytest.mark.parametrize(
    "words",
    [
        "40,000",
        "$40000.00",
        "40 000",
        "40k",
        "USD40000",
        "forty thousand",
        "0.04 million",
        "4万",
        "四万元",
        "４００００",
        "4w",
        "4萬",
    ],
)
def test_a_number_supports_only_itself(words):
    assert check(f"On October 6 PO-1042 got {words}.", 40000).doubt == PLAIN
    for other in (55000, 1042, 6, 40, -40000):
        assert check(f"On October 6 PO-1042 got {words}.", other).doubt == (
            PLAIN if (words, other) == ("40 000", 40) else UNSUPPORTED
        )
    assert check(f"Fine. Maybe {words}.", 40000, "").doubt == HEDGED


@pytest.mark.parametrize(
    ("text", "value", "doubt"),
    [
        ("PO-1042 has the usual budget.", 900, PLAIN),
        ("It was set on October 6, 2026 at 14:30.", 900, PLAIN),
        ("It was founded on 24 August 2014.", 2014, PLAIN),
        ("It arrives in October.", OCT_6, PLAIN),
        ("It arrives in November.", OCT_6, UNSUPPORTED),
        ("It arrives October 6, 2025.", OCT_6, UNSUPPORTED),
        ("It arrives Tuesday, October 13.", OCT_6, UNSUPPORTED),
        ("It runs from October 6 to October 20.", OCT_6, PLAIN),
        ("It moved from October 6 to October 20.", OCT_6, HEDGED),
        ("It moved from October 6 to October 20.", OCT_20, PLAIN),
        ("交期从10月6日改到10月20日。", OCT_6, HEDGED),
        ("交期从10月6日改到10月20日。", OCT_20, PLAIN),
        ("The budget is 40,000, not 55,000.", 40000, PLAIN),
        ("The budget is 40,000, not 55,000.", 55000, HEDGED),
        ("The budget is not 55,000 but 40,000.", 40000, PLAIN),
        ("The budget is 40,000 instead of 55,000.", 55000, HEDGED),
        ("预算不是五万，是四万。", 40000, PLAIN),
        ("预算是四万，不是五万。", 40000, PLAIN),
        ("预算是四万，不是五万。", 50000, HEDGED),
        ("The budget, 40,000, was not approved.", 40000, HEDGED),
        ("We asked for October 6, but they cannot do it.", OCT_6, HEDGED),
        ("We do not ship to Linz, Graz or Wels.", "Graz", HEDGED),
        ("Boarding is at gate A38.", "A37", UNSUPPORTED),
        ("Boarding is at gate A37.", "A37", PLAIN),
        ("It is in room 14.", "Room 12", UNSUPPORTED),
        ("货在5号仓库。", "3号仓库", UNSUPPORTED),
        ("All 3 boxes are at the usual gate.", "A37", PLAIN),
        ("The invoice is unpaid.", "paid", UNSUPPORTED),
        ("It arrives October 6. I think.", OCT_6, HEDGED),
        ("The work is not started.", "not started", PLAIN),
        ("The lender is Maybe Finance.", "Maybe Finance", PLAIN),
        ("Maybe the lender is Maybe Finance.", "Maybe Finance", HEDGED),
        ("It arrives no later than May 6.", date(2026, 5, 6), PLAIN),
        ("未来的不锈钢都从无锡的酒吧发往上海。", "上海", PLAIN),
        ("PO-1042 may reach Graz.", "Graz", HEDGED),
        ("the 6 may delivery went to Graz", "Graz", PLAIN),
        ("is Marek the approver", "Marek", HEDGED),
        ("Will definitely ship to Graz", "Graz", PLAIN),
        ("It is not insured.", False, PLAIN),
        ("It is not insured.", True, HEDGED),
        ("Maybe it is not insured.", False, HEDGED),
    ],
)
def test_a_value_is_judged_by_its_place_in_the_sentence(text, value, doubt):
    assert check(text, value).doubt == doubt


@pytest.mark.parametrize(
    ("plain", "hedged"),
    [
        ("Although we expected a delay, it went to Graz.", "Although I am not sure, it went to Graz."),
        ("We hoped for Linz, but it went to Graz.", "I thought it went to Graz, but never looked."),
        ("The proposed hub was opened in Graz.", "The proposed hub is Graz."),
        ("Ana, who could not come, is in Graz.", "Sorry, which hub was it, Graz"),
        ("It went to Graz because Linz might close.", "It went to Graz because Linz closed, I think."),
        ("It went to Graz, we should tell the buyer.", "It went to Graz, but I could be mixing them up."),
        ("It is in Graz if you need it.", "It goes to Graz if you need it by Friday."),
        ("That is wrong, it is Graz.", "That is wrong: it is Graz."),
        ("按你的建议，货已发往Graz。", "我的建议是发往Graz。"),
        ("货已发往Graz，预计下周到。", "货已发往Graz，我听说是这样。"),
        ("没验收的那批已发往Graz。", "没把我们的货发往Graz。"),
        ("目的地还是Graz。", "目的地Graz还是林茨"),
        ("明天就发往Graz。", "验收合格就发往Graz。"),
        ("不同批次都发往Graz。", "客户不同意发往Graz。"),
    ],
)
def test_a_cue_counts_only_where_it_bears_on_the_value(plain, hedged):
    assert (check(plain, "Graz").doubt, check(hedged, "Graz").doubt) == (PLAIN, HEDGED)


def test_digits_in_the_subject_are_no_value():
    assert check("Atlas 2 has the usual budget.", 900, subject="Atlas 2").doubt == PLAIN
    assert check("Atlas 2 costs 900.", 2, subject="Atlas 2").doubt == UNSUPPORTED


def test_an_ambiguous_date_follows_the_order():
    doubts = [check("Due 06/10/2026.", OCT_6, order=order).doubt for order in ("DMY", "MDY")]
    assert doubts == [PLAIN, UNSUPPORTED]


@pytest.mark.parametrize(
    ("text", "value", "quote"),
    [
        ("The budget is 40,000.", 40, "The budget is 40"),
        ("The budget is 140.", 40, "40"),
        ("预算是4万。", 4, "预算是4"),
        ("Due October 20.", date(2026, 10, 2), "Due October 2"),
        ("It ships to Grazerfeld.", "Graz", "ships to Graz"),
        ("Gate A370.", "A37", "Gate A37"),
    ],
)
def test_a_cut_value_is_unsupported(text, value, quote):
    assert check(text, value, quote).doubt == UNSUPPORTED


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("If customs clears it,\nit ships to Graz.", HEDGED),
        ("If the carrier and\nNorvik agree then it ships to Graz.", HEDGED),
        ("If Mr. Li of Acme Inc. pays approx. 5 it ships to Graz.", HEDGED),
        ("If customs clears it:\n- we pay\n- it ships to Graz", HEDGED),
        ("It ships to Graz... maybe.", HEDGED),
        ("It ships to Graz. Right?", HEDGED),
        ("Is it late? It ships to Graz. Can you sign?", PLAIN),
        ("- maybe we pay\n- it ships to Graz", PLAIN),
        ("Maybe we pay\n\nit ships to Graz", PLAIN),
        ("Is it Graz? Yes, it is Graz.", PLAIN),
        ("It ships to Graz. Sorry, it does not ship to Graz.", HEDGED),
        ("It ships to Graz, see https://example.com/a?maybe=1", PLAIN),
    ],
)
def test_the_whole_sentence_counts(text, doubt):
    assert check(text, "Graz", "Graz").doubt == doubt


@pytest.mark.parametrize("guess", ["Maybe", "I think", "Apparently", "It seems", "Perhaps", "I suspect"])
@pytest.mark.parametrize("denial", ["does not ship", "never ships", "won't ship"])
def test_a_closing_denial_counts_also_beside_a_guess(guess, denial):
    assert check(f"It ships to Graz. {guess} it {denial} to Graz.", "Graz", "Graz").doubt == HEDGED


def test_without_a_quote_only_sentences_with_the_value_count():
    text = "Maybe it is late. It ships to Graz. Is the other one in LINZ?"
    assert [check(text, city, "").doubt for city in ("Graz", "Linz", "Wels")] == [PLAIN, HEDGED, PLAIN]


def test_an_ending_may_be_a_denial():
    assert check("Ana is no longer on the team.", "Ana", ends=True).doubt == PLAIN
    assert check("Ana might not be on the team.", "Ana", ends=True).doubt == HEDGED


@pytest.mark.parametrize(
    ("text", "relayed"),
    [
        ("Norvik says it ships to Graz.", True),
        ("Norvik confirmed that it ships to Graz.", True),
        ("According to Ben it ships to Graz.", True),
        ("It ships to Graz, per the carrier.", True),
        ("供应商说发往Graz。", True),
        ("From Norvik: it ships to Graz.", True),
        ("From the Norvik sales desk:\nIt ships to Graz.", True),
        ("Norvik's reply: it ships to Graz.", True),
        ("来自Norvik：发往Graz。", True),
        ("供应商的消息：发往Graz。", True),
        ("From Monday: it ships to Graz.", False),
        ("From now on: it ships to Graz.", False),
        ("> It ships to Graz.\nThanks.", True),
        ("FYI\n---------- Forwarded message ---------\nHello.\n\nIt ships to Graz.", True),
        ('Ben: "All is well. It ships to Graz."', True),
        ("It ships to Graz.\n---------- Forwarded message ---------\nHello.", False),
        ("On Monday Ben wrote:\n> Where to?\n\nIt ships to Graz.", False),
        ("I confirm that it ships to Graz.", False),
        ("As I said, it ships to Graz.", False),
        ("Delivery is confirmed for Graz.", False),
        ('City: "Graz"', False),
        ("It ships to Graz at 5 euros per box.", False),
        ("我说了，发往Graz。", False),
    ],
)
def test_relayed_words_stay_evidence(text, relayed):
    support = check(text, "Graz", "Graz")
    assert (support.doubt, support.relayed) == (PLAIN, relayed)


PIECES = st.sampled_from(
    [*'0123456789 \n.,/-:?>"ßİ…年月日万十两点不٣\ud800', "Oct", "may", "if", "not", "th", "one", "周二"]
)


@settings(max_examples=300)
@given(st.lists(PIECES, max_size=30).map("".join), st.integers(0, 20), st.integers(1, 20))
def test_any_part_of_any_text_is_found(text, start, length):
    quote = text[start : start + length].strip()
    for value in ("A1", 10, OCT_6, True):
        span = check(text, value, quote).span
        assert text[slice(*span)] == quote if quote else span is None
        if span := check(text, value, quote.upper()).span:
            assert 0 <= span[0] < span[1] <= len(text)


def test_every_cue_compiles():
    for language in (english, chinese):
        assert check(" ".join(language.CUES.values()).replace("\n", " "), "Graz").doubt == HEDGED
