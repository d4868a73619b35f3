import pytest

from tests.language.claims import HEDGED, PLAIN, UNSUPPORTED, check

INSTRUCTIONS = """
If in doubt, ask Ana.
Never guess a tax id.
Do not assume that the cache is warm.
Deploys may only happen on Mondays.
Check whether the tests pass before merging.
Keep PRs to about 200 lines.
We should always run the tests first.
If a customer says no, do not call again.
When you are unsure about a price, ask finance.
Assume every input is hostile.
Expect replies to take two days.
Invoices may be paid by card.
You may skip review for typo fixes.
Only Ana may approve refunds.
Anyone can restart the staging server.
Use either UPS or DHL.
Flag anything that looks like fraud.
Do not deploy on Fridays, it might break billing.
The API might time out, so always retry.
Please confirm the address before shipping.
Verify that the backup finished.
Ask why before changing a limit.
Think twice before deleting a branch.
Estimates are in hours.
Mark unconfirmed dates as tentative.
Never answer "maybe" to a customer.
Ask "is it paid?" before shipping.
Do what the runbook says.
Never repeat what a customer said.
Name files according to the style guide.
Ship by air whenever possible.
Tell Ben if the build seems slow.
Do the migration before you go home.
Passwords must be 12 characters or longer.
Don't believe a date that has no year.
Reviewers should check whether the docs changed.
If the log says timeout, restart the worker.
Treat rumours as noise.
Be careful with anything that could delete data.
Always say who asked for the change.
Never ship it on a Friday.
If it rains, do not ship.
Deploys should wait for Monday.
周五不要发货。
如果不确定，先问安娜。
应该先跑测试。
尽可能使用空运。
不要猜税号。
合并前检查测试是否通过。
每个PR控制在200行左右。
如果客户说不要，就别再打电话。
不确定的时候先问财务。
拿不准就问安娜。
不要以为缓存是热的。
周五不要部署，可能会出问题。
请确认地址后再发货。
记得先备份数据库。
回复客户时用中文。
不管谁来问，都不要透露价格。
可能出错的地方要加日志。
未经批准不得发货。
价格以合同为准。
发货前应当核对数量。
不要向客户承诺交期。
"""
DOUBTS = """
Maybe we should avoid Fridays.
I think the cache is cold on Mondays.
Should we ship by air?
Maybe ship it by air.
should we ship by air
We should probably run the tests first.
Never deploy on Fridays, I guess.
Always use DHL, right?
The cache might be cold on Mondays.
The cache may be cold on Mondays.
Test data might be stale.
It seems that we must never deploy on Fridays.
If it fails, maybe restart the worker.
If I remember correctly, deploys are on Mondays.
Not sure we should deploy on Fridays.
Use DHL, but I could be wrong.
Use DHL. I think.
I wonder whether we should use DHL.
可能周五不能部署吧。
周五可能不能部署。
我觉得应该先跑测试。
要不要先跑测试
应该走空运吗？
缓存应该是冷的。
好像周五不要部署。
听说必须先备份。
"""


@pytest.mark.parametrize("note", INSTRUCTIONS.strip().splitlines())
def test_an_instruction_is_its_authors_plain_word(note):
    for support in (check(note, note, is_note=True), check("", note, "", is_note=True)):
        assert (support.doubt, support.relayed) == (PLAIN, False)


@pytest.mark.parametrize("note", DOUBTS.strip().splitlines())
def test_a_real_question_or_guess_hedges_a_note(note):
    assert check(note, note, is_note=True).doubt == check("", note, "", is_note=True).doubt == HEDGED


@pytest.mark.parametrize(
    "note",
    [
        "Ben says never deploy on Fridays.",
        "According to Ben, always use DHL.",
        "Never deploy on Fridays, Ben says.",
        "Use DHL according to Ben.",
        "From Ben: never deploy on Fridays.",
        "王先生说周五不要部署。",
    ],
)
def test_an_instruction_can_be_anothers(note):
    assert check(note, note, is_note=True).relayed


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Never deploy on Fridays.", "deploy on Fridays"),
        ("Never deploy on Fridays.", "Never deploy"),
        ("Never miss a standup.", "miss a standup"),
        ("Avoid shipping by air.", "shipping by air"),
        ("Shipping by air is forbidden.", "Shipping by air"),
        ("If it is urgent, ship by air.", "ship by air"),
        ("Ship by air only when it is urgent.", "Ship by air"),
        ("Ship by air. Unless it is heavy.", "Ship by air."),
        ("Go by sea instead of shipping by air.", "shipping by air"),
        ("Never do these:\n- deploy on Fridays\n- skip tests", "skip tests"),
        ("不要在周五部署。", "周五部署"),
        ("不要在周五部署。", "要在周五部署"),
        ("禁止周五部署。", "周五部署"),
        ("周五不要部署。", "不要部署"),
        ("如果很急，走空运。", "走空运"),
        ("紧急时走空运。", "走空运"),
    ],
)
def test_a_note_keeps_its_denial_and_its_condition(text, note):
    assert [check(text, note, quote, is_note=True).doubt for quote in (text, "")] == [UNSUPPORTED, HEDGED]


def test_a_note_does_not_cut_a_word():
    assert check("It is unsafe to deploy.", "safe to deploy", is_note=True).doubt == UNSUPPORTED


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Remember: never deploy on Fridays.", "never deploy on Fridays"),
        ("Don't forget: run the tests first, thanks.", "run the tests first"),
        ("For the record, we never deploy on Fridays.", "never deploy on Fridays"),
        ("From now on, use DHL.", "use DHL"),
        ("That did not work. Use DHL. Any questions?", "Use DHL."),
        ("Rules:\n- never deploy on Fridays\n- use DHL", "use DHL"),
        ("Use DHL. If in doubt ask Ana.", "Use DHL."),
        ("记住：不要在周五部署。", "不要在周五部署"),
        ("以后请先跑测试。", "先跑测试"),
    ],
)
def test_a_note_may_drop_a_lead_in(text, note):
    assert check(text, note, is_note=True).doubt == PLAIN


def test_a_note_may_end_on_a_denial():
    assert check("We no longer ship by air.", "ship by air", is_note=True, ends=True).doubt == PLAIN


def test_a_note_is_word_for_word():
    assert check("Never ship it on a Friday.", "Avoid Fridays.", is_note=True).doubt == UNSUPPORTED


def test_a_note_is_judged_where_it_stands():
    assert check("Thanks. Should we ship it by air?", "ship it by air", "Thanks.", is_note=True).doubt == HEDGED
