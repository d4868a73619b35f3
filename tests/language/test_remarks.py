import pytest

from tests.language.claims import HEDGED, OCT_6, PLAIN, check

UNRELATED = """
It arrives on October 6. Let me know if that is a problem.
It arrives on October 6. If that is a problem let me know.
It arrives on October 6. Any questions?
It arrives on October 6. Maybe Ben can unload it.
It arrives on October 6. Ben says hello.
It arrives on October 6. No problem.
Can you update the sheet? It arrives on October 6.
That is wrong. It arrives on October 6.
Let's be clear: it arrives on October 6.
10月6日到货。有问题吗？
10月6日到货。如果不方便请告诉我。
能更新一下表格吗？10月6日到货。
"""
RELATED = """
It arrives on October 6. I think.
It arrives on October 6. Or does it?
It arrives on October 6. Or October 7.
It arrives on October 6. Maybe October 7.
It arrives on October 6. I'm not sure about that, though.
It arrives on October 6. But that's just my guess.
It arrives on October 6. That depends on customs.
It arrives on October 6. Can you confirm?
It arrives on October 6. Sorry, ignore that.
It arrives on October 6. The date is not confirmed yet.
It arrives on October 6. Ben drives. None of this is confirmed.
It arrives on October 6. Actually no, October 7.
It arrives on October 6. Sorry, I meant October 7.
10月6日到货。不对，是7日。
Just a guess. It arrives on October 6.
Suppose customs clears it. It arrives on October 6.
Customs might clear it today. Then it arrives on October 6.
Let's say it arrives on October 6.
10月6日到货。不过我也不太确定。
10月6日到货。还是7日？
10月6日到货。这只是我的猜测。
我猜的。10月6日到货。
"""


@pytest.mark.parametrize("text", UNRELATED.strip().splitlines())
def test_another_matter_in_the_quote_does_not_count(text):
    support = check(text, OCT_6)
    assert (support.doubt, support.relayed) == (PLAIN, False)


@pytest.mark.parametrize("text", RELATED.strip().splitlines())
def test_a_remark_on_the_value_counts(text):
    assert check(text, OCT_6).doubt == HEDGED


@pytest.mark.parametrize(
    "text", ["Norvik wrote back. It arrives on October 6.", "It arrives on October 6. So Ben says."]
)
def test_a_remark_can_name_another_speaker(text):
    assert check(text, OCT_6).relayed


def test_the_whole_quote_counts_for_a_paraphrase():
    assert check("Is it late? I cannot tell.", "delayed").doubt == HEDGED
