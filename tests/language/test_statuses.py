import pytest

from tests.language.claims import HEDGED, OCT_6, PLAIN, UNSUPPORTED, check


@pytest.mark.parametrize(
    ("value", "text", "doubt"),
    [
        ("cancelled", "订单已取消。", PLAIN),
        ("cancelled", "The order was canceled.", PLAIN),
        ("cancelled", "The order has been called off.", PLAIN),
        ("cancelled", "The order was canceled because they did not pay.", PLAIN),
        ("已取消", "The order was cancelled.", PLAIN),
        ("closed", "The order was cancelled.", PLAIN),
        ("rejected", "订单被拒绝了。", PLAIN),
        ("rejected", "They turned it down.", PLAIN),
        ("cancelled", "The order was not canceled.", HEDGED),
        ("cancelled", "The cancellation was rejected.", HEDGED),
        ("cancelled", "They refused to cancel it.", HEDGED),
        ("cancelled", "订单没有取消。", HEDGED),
        ("cancelled", "供应商拒绝取消订单。", HEDGED),
        ("cancelled", "订单可能取消了。", HEDGED),
        ("approved", "The order was rejected.", HEDGED),
        ("approved", "订单被拒绝了。", HEDGED),
        (OCT_6, "The October 6 delivery was cancelled.", HEDGED),
        (OCT_6, "10月6日的交货取消了。", HEDGED),
        ("unpaid", "The invoice has not been paid.", PLAIN),
        ("unpaid", "They didn't pay.", PLAIN),
        ("unpaid", "发票还没付款。", PLAIN),
        ("未付款", "The invoice hasn't been paid yet.", PLAIN),
        ("not started", "The work has not yet started.", PLAIN),
        ("non-refundable", "The deposit is not refundable.", PLAIN),
        ("uninsured", "It isn't insured.", PLAIN),
        ("不合格", "这批货没有合格。", PLAIN),
        ("unpaid", "Maybe the invoice has not been paid.", HEDGED),
        ("unpaid", "The invoice is not unpaid.", HEDGED),
        ("unpaid", "The invoice is not overdue.", HEDGED),
        ("unpaid", "The invoice has been paid.", UNSUPPORTED),
        ("未付款", "发票已付款。", UNSUPPORTED),
        ("paid", "The invoice has not been paid.", HEDGED),
    ],
)
def test_a_status_is_no_denial_of_itself(value, text, doubt):
    assert check(text, value).doubt == doubt


@pytest.mark.parametrize(
    ("value", "text", "doubt"),
    [
        ("open", "It is still open.", UNSUPPORTED),
        ("urgent", "The order remains urgent.", UNSUPPORTED),
        ("Ana", "Ana is still on the team.", UNSUPPORTED),
        (900, "The budget is still 900.", UNSUPPORTED),
        ("加急", "订单仍然是加急。", UNSUPPORTED),
        ("安娜", "安娜还在团队。", UNSUPPORTED),
        ("open", "It is no longer open.", PLAIN),
        ("open", "It does not remain open.", PLAIN),
        ("open", "It stays open until Friday.", PLAIN),
        ("open", "It was still open on Monday, but closed today.", PLAIN),
        ("Ana", "Ana has left, and Ben is still on the team.", PLAIN),
        ("Graz", "She no longer works in Graz or Linz.", PLAIN),
        ("unpaid", "The invoice has been paid.", PLAIN),
        ("加急", "订单不再加急，仍然走空运。", PLAIN),
    ],
)
def test_an_ending_cannot_rest_on_words_that_say_it_continues(value, text, doubt):
    assert check(text, value, ends=True).doubt == doubt
