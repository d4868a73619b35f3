"""What is read from a message, as mail programs write them."""

from base64 import b64encode, encodebytes
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.intake.mail.files import read_mbox
from governance.intake.mail.reading import read_message
from graph.errors import Invalid, Refusal, TooLarge
from tests.intake.letters import CLERK, SUPPLIER, answer, letter, multipart

ANA, NOON = f"Ana Berg <{SUPPLIER}>", "2025-03-01T12:00:00+01:00"
OUTLOOK = f"From: Ana Berg [mailto:{SUPPLIER}]\nSent: Saturday, March 1, 2025 12:00 PM\nTo: Carl\nSubject: PO-7\n"


def read(raw):
    return read_message(raw, "mail")


def parents(observation):
    return [link.ref for link in observation.derived_from]


def test_sender_audience_time_and_lineage():
    readers = {"To": f'"Diaz, Carl" <{CLERK}>,\n Team: b@example.com;', "Cc": "C@Example.com", "Bcc": "d@example.com"}
    thread = {"References": "<a@x>\n <b@x>", "In_Reply_To": "<b@x> (Carl's message)"}
    [said] = read(letter("Soon.", From=f"Berg, Ana <{SUPPLIER.upper()}>", Subject="Re: PO-7", **readers, **thread))
    assert (said.ref, said.author, said.said_at) == ("<m1@norvik.example>", SUPPLIER, "2025-03-01T12:00:30+01:00")
    assert said.audience == [CLERK, "b@example.com", "c@example.com", "d@example.com"]
    assert (said.text, parents(said)) == ("Re: PO-7\n\nSoon.", ["<a@x>", "<b@x>"])


@pytest.mark.parametrize(
    "body",
    [
        f"Thanks.\n\nOn Sat, Mar 1, 2025 at 12:00\u202fPM {ANA} wrote:\n\n> Soon.",
        f"Thanks.\nOn Sat, Mar 1, 2025 at 12:00 PM Ana Berg <\n{SUPPLIER}> wrote:\n> Soon.",
        "Thanks.\nOn 1 Mar 2025 12:00, Ana Berg wrote:\n> Soon.".replace(" ", "\xa0", 7),
        "On 01/03/2025 12:00, Ana Berg wrote:\n> Soon.\nThanks.",
        "On 03/01/2025 12:00 PM, Ana Berg wrote:\n> Soon.\n\nThanks.",
        f"Thanks.\n\n> On Mar 1, 2025, at 12:00, {ANA} wrote:\n>\n> Soon.",
        f"Thanks.\n\nAm 01.03.2025 um 12:00 schrieb {ANA}:\n> Soon.",
        f"Thanks.\n\nAm Sa., 1. März 2025 um 12:00 Uhr schrieb {ANA}:\n  > Soon.",
        f"Thanks.\n\nGesendet: Samstag, 01. März 2025 um 12:00 Uhr\nVon: {ANA}\nBetreff: PO-7\n\nSoon.",
        f"Thanks.\n\nAnfang der weitergeleiteten Nachricht:\n\nVon: {ANA}\nDatum: 1. März 2025 um 12:00 MEZ\n\nSoon.",
        f"Thanks.\n----- Forwarded message from {ANA} -----\n\nDate: 1 Mar 2025 12:00\nFrom: {ANA}\n\nSoon.",
        f"Thanks.\n\n{OUTLOOK}\nSoon.",
        f"Thanks.\n\n-----Original Message-----\n{OUTLOOK}\nSoon.",
        f"Thanks.\n---------- Forwarded message ---------\nFrom: {ANA}\nDate: Sat, 1 Mar 2025 at 12:00\n\nSoon.",
        f"Thanks.\nBegin forwarded message:\n\n> From: {ANA}\n> Date: 1 March 2025 at 12:00:00 GMT+1\n>\n> Soon.",
        f"Thanks.\n\n{ANA} 于2025年3月1日周六 12:00写道：\n\n> Soon.",
        f'Thanks.\n\n在 2025-03-01 12:00:00，"安娜" <{SUPPLIER}> 写道：\nSoon.',
        f"Thanks.\n-- 原始邮件 --\n发件人: {ANA};\n发送时间: 2025年3月1日(星期六) 中午12:00\n主题: 订单\n\nSoon.",
        f"Thanks.\n\n寄件者: {ANA}\n寄件日期: 2025年3月1日 下午 12:00\n主旨: 訂單\n\nSoon.",
    ],
)
def test_a_quote_is_kept_apart_under_its_own_author_and_time(body):
    own, quoted = read(answer(body, In_Reply_To="<m1@norvik.example>"))
    assert (own.text, quoted.author, quoted.said_at) == ("Thanks.", SUPPLIER, NOON)
    assert quoted.text.endswith("\n\nSoon.") and CLERK in quoted.audience
    assert (parents(own), parents(quoted)) == (["<m1@norvik.example>", quoted.ref], ["<m1@norvik.example>"])


@pytest.mark.parametrize(
    "body",
    [
        "From: Oslo\nTo: Graz\nDate: October 6, 2025",
        "Date: October 6, 2025\nFrom: Oslo\nTo: Graz",
        "On October 6, 2025 at 10:00 we deliver.",
        "Here is what I wrote:\nSoon.",
        "Original message\nwas lost.",
    ],
)
def test_look_alikes_stay_the_senders_words(body):
    assert [one.text for one in read(letter(body))] == [body]


def test_answers_between_lines_and_quotes_within_quotes():
    inner = f"> On 28 Feb 2025, Carl <{CLERK}> wrote:\n>> Price?"
    said = read(answer(f"On 1 Mar 2025 12:00, {ANA} wrote:\n> When?\nMonday.\n> Where?\nGraz.\n{inner}"))
    assert [(one.author, one.text.split("\n\n")[-1]) for one in said] == [
        (CLERK, "Monday.\nGraz."),
        (SUPPLIER, "When?\nWhere?"),
        (CLERK, "Price?"),
    ]


def test_a_quote_is_never_dated_after_the_message_that_quotes_it():
    body = f"On 1 Mar 2025 12:00, {ANA} wrote:\n> New.\n> On 1 Mar 2025 18:00, {ANA} wrote:\n>> Old, from Shanghai."
    _, new, old = read(answer(body))
    assert old.author == SUPPLIER and old.said_at < new.said_at


@pytest.mark.parametrize("heading", ["", "Ana wrote:\n", f"On some day at 12:00, {ANA} wrote:\n"])
def test_a_quote_with_no_date_has_no_author(heading):
    own, quoted = read(answer(f"Thanks.\n{heading}> Soon."))
    assert (own.text, quoted.author, quoted.said_at) == ("Thanks.", "", own.said_at)
    assert quoted.text.split() == f"{heading}Soon.".split()


@pytest.mark.parametrize("in_base64", [False, True])
def test_an_attached_message_derives_from_its_original(in_base64):
    inside = (
        b"Content-Transfer-Encoding: base64\n\n" + encodebytes(letter("Soon."))
        if in_base64
        else b"\n" + letter("Soon.")
    )
    table = b"Content-Disposition: attachment\n\nnot read"
    own, copy = read(answer(**multipart("mixed", b"\nSee below.", b"Content-Type: message/rfc822\n" + inside, table)))
    assert (own.text, copy.text, copy.author, copy.ref) == ("See below.", "Soon.", SUPPLIER, "<m2@example.com>#1")
    assert parents(copy) == parents(own)[:1] == ["<m1@norvik.example>"]


def test_html_alone_reads_as_its_plain_text_would():
    html = (
        '<html><head><meta charset="latin1"><title>T</title><style>p {}</style></head><p>Thanks,\n <b>Zoë</b> &amp; I.'
        "<table><tr><td>PO-7<td>12</table><!-- unseen --><div>On 1 Mar 2025 12:00, Ana Berg wrote:<br>"
        "<blockquote><div>Soon.</div>Really.</blockquote></div>Bye."
    )
    own, quoted = read(answer(**multipart("alternative", b"\n ", b"Content-Type: text/html\n\n" + html.encode())))
    assert (own.text, quoted.author) == ("Thanks, Zoë & I.\nPO-7\t12\nBye.", SUPPLIER)
    assert quoted.text.endswith("Soon.\nReally.")


@pytest.mark.parametrize(
    ("named", "real", "text"),
    [
        ("gb2312", "gbk", "朱镕基路的訂單"),
        ("GBK", "gb18030", "𠮷田"),
        ("big5", "cp950", "裏面的訂單"),
        ("us-ascii", "utf-8", "订单"),
    ],
)
def test_chinese_in_the_superset_of_the_set_that_is_named(named, real, text):
    headers = {"Content_Type": f"text/plain; charset={named}"}
    worded = letter(text.encode(real), Subject=f"Re: =?{named}?B?{b64encode(text.encode(real)).decode()}?=", **headers)
    raw = letter(text.encode(real), Subject="Re: *", **headers).replace(b"*", text.encode(real), 1)
    assert read(worded)[0].text == read(raw)[0].text == f"Re: {text}\n\n{text}"


@pytest.mark.parametrize("charset", ["utf-8", "unheard-of"])
def test_text_that_is_not_in_its_character_set_is_refused(charset):
    with pytest.raises(Invalid, match=charset):
        read(letter("订单".encode("gbk"), Content_Type=f"text/plain; charset={charset}"))


def test_odd_message_ids():
    def ref(body, written):
        return read(letter(body, Message_ID=written))[0].ref

    assert ref("a", "m1@x") == ref("a", "<m1@\n x> (added by a relay)") == "<m1@x>"
    assert ref("a", None) == ref("a", "<>") != ref("b", None)
    assert ref("a", "x" * 900) != ref("a", "x" * 901)


@pytest.mark.parametrize(
    "written", [None, "soon", "03/01/2025 12:00", "1 Mar 2035 12:00 +0100", "2025-03-01 12:00+01:00"]
)
def test_an_odd_date_gives_way_to_the_time_of_arrival(written):
    assert read(letter("a", Date=written, Received="by mx; Sat, 1 Mar 2025 12:00:00 +0100"))[0].said_at == NOON


def nested(depth):
    return b"".join(b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n" % (n, n) for n in range(depth))


@pytest.mark.parametrize(
    "make",
    [
        lambda: b"From: a@x\n" + nested(5000),
        lambda: letter(**multipart("mixed", *[b"\na"] * 501)),
        lambda: letter(">" * 5000),
        lambda: letter(f"{OUTLOOK}\na\n" * 101),
        lambda: letter("<div>" * 5000, Content_Type="text/html"),
        lambda: letter("<br>" * 200_001, Content_Type="text/html"),
        lambda: letter("a", To="(" * 5000),
        lambda: letter("a", To="a@x," * 80_000),
        lambda: letter("a", Content_Type='text/plain; a="' + ";" * 5000),
        lambda: letter("\n" * 500_000),
        lambda: letter("a" * 1_000_001),
    ],
)
def test_too_large_or_too_deep_is_refused(make):
    with pytest.raises(TooLarge):
        read(make())


PIECES = st.sampled_from(
    [
        *(
            f"\n{name}: ".encode()
            for name in ("From", "To", "Date", "Subject", "Message-ID", "Content-Type", "Received")
        ),
        *(b"\n\n", b"\n--b\n", b"\n> ", b"\xff", b"\0", b"=?gbk?B?", b"?=", b"<", b">", b";", b"text/html", b"a@b.c"),
        *(b"multipart/mixed; boundary=b", b"message/rfc822", b"; charset*=x''", b"\nContent-Transfer-Encoding: base64"),
        *(b"1 Jan 0001 00:00 +2359", b"31 Dec 9999 23:59 -9999", b"\nOn ", b"1 Mar 2025 12:00 +9900", b" wrote:\n>"),
    ]
)


@settings(max_examples=200)
@given(st.lists(PIECES | st.binary(max_size=4), max_size=25))
def test_any_bytes_are_read_or_refused(pieces):
    with suppress(Refusal):
        assert all(one.unverified for one in read(b"From: a@x" + b"".join(pieces)))


def test_an_mbox_is_read_message_by_message(tmp_path):
    messages = [letter(">From March on.\n"), b"\nNo headers.\n", letter("a" * 11 * 2**20 + "\n"), answer("> Soon.\n")]
    path = tmp_path / "inbox.mbox"
    path.write_bytes(b"".join(b"From a@x Sat Mar  1 12:00:00 2025\n%s\n" % one for one in messages))
    rows = list(read_mbox(path, "mail"))
    assert [row.place.removeprefix(f"{path}, message ") for row in rows] == ["1", "2", "3", "4", "4"]
    assert [getattr(row.content, "text", type(row.content)) for row in rows] == [
        "From March on.",
        Invalid,
        TooLarge,
        "",
        "Soon.",
    ]
