"""Mail through the API and the gate."""

import pytest

from tests.intake.files import load
from tests.intake.letters import CLERK, SUPPLIER, answer, claim, letter, post
from tests.world import day

DUE = "It will arrive on October 6, 2025."
QUOTING = f"Thanks.\n\nOn Sat, Mar 1, 2025 at 12:00 PM Ana Berg <{SUPPLIER}> wrote:\n> {DUE}\n"


def test_the_whole_story(world, tmp_path):
    world.set_up(members=[{"email": CLERK}])
    sheet = ["Supplier;Order;ETA"]

    def supplier_and_clerk(order):
        raw = letter(f"Order {order} slips. {DUE}", Message_ID=f"<{order}@norvik.example>")
        mail = post(world.agent, raw).json()
        (tmp_path / "supplier.eml").write_bytes(raw)
        assert "0 recorded, 1 already loaded" in load(world, tmp_path / "supplier.eml")[0]
        said = claim(world, mail, "2025-10-06", DUE, order)
        assert (said["status"], said["reason"]) == ("pending", "uncorroborated")
        sheet.append(f"Norvik;{order};6 Oct 2025")
        (tmp_path / "orders.csv").write_text("\n".join(sheet))
        assert load(world, tmp_path / "orders.csv")[1] == ""
        assert (world.now(said)["status"], world.now(said)["reason"]) == ("pending", "not_independent")
        return said

    def carrier(order, date):
        notice = letter(f"We deliver {order} on {date}.", From="notices@carrier.example", Date=day(3))
        mail = post(world.agent, notice.replace(b"<m1@", f"<{order}@".encode()), "carrier").json()
        return claim(world, mail, date, mail["text"], order)

    said = supplier_and_clerk("PO-7")
    assert world.facts() == []
    assert carrier("PO-7", "October 6, 2025")["rule"] == world.now(said)["rule"] == "corroborated"
    assert [card for card in world.cards() if card["predicate"] == "due"] == []

    supplier_and_clerk("PO-8")
    assert carrier("PO-8", "October 20, 2025")["status"] == "conflict"
    assert world.values("due") == ["2025-10-06"] and world.card("conflict")["subject"]["name"] == "PO-8"
    world.choose("2025-10-20")
    assert world.values("due") == ["2025-10-06", "2025-10-20"]


def test_a_from_header_is_no_owners_word_even_once_its_source_vouches(world):
    claims = [
        claim(world, post(world.agent, letter(DUE, From=world.owner), source).json(), "2025-10-06", DUE)
        for source in ("talk", "mail")
    ]
    world.set_up(sources=[{"key": "mail", "vouches": True}])
    assert [world.now(one)["status"] for one in claims] == ["pending", "pending"]


@pytest.mark.parametrize("linked", [{"In_Reply_To": "<m1@norvik.example>"}, {}])
def test_a_quote_is_not_the_senders_word_and_never_corroborates_its_original(world, linked):
    reply = post(world.agent, answer(QUOTING, **linked)).json()
    [quoted] = reply["quoted"]
    assert (reply["text"], quoted["author"]) == ("Thanks.", SUPPLIER)
    assert claim(world, reply, "2025-10-06", DUE)["reason"] == "unsupported_quote"
    claim(world, quoted, "2025-10-06", DUE)
    for source in ("mail", "chat"):
        original = post(world.agent, letter(DUE), source)
        assert original.status_code == 201
        assert claim(world, original.json(), "2025-10-06", DUE)["status"] == "pending"


def test_quoting_an_old_message_does_not_bring_its_value_back(world):
    news = "It will arrive on October 20, 2025."
    later = claim(world, post(world.agent, letter(news, Date=day(3))).json(), "2025-10-20", news)
    old = claim(world, post(world.agent, answer(QUOTING)).json()["quoted"][0], "2025-10-06", DUE)
    assert (world.now(old)["status"], world.now(later)["status"]) == ("superseded", "pending")


@pytest.mark.parametrize("missing", [{}, {"Message_ID": None, "Date": None}])
def test_posting_again_changes_nothing(world, missing):
    first, entries = post(world.agent, answer(QUOTING, **missing)), world.ledger()
    again = post(world.agent, answer(QUOTING, **missing).replace(b"\n", b"\r\n"))
    assert (first.status_code, again.status_code) == (201, 200)
    assert again.json() == first.json() | {"new": False} and world.ledger() == entries


def test_a_refused_message_leaves_none_of_its_quotes(world):
    post(world.agent, answer("Other words under the same id."))
    assert post(world.agent, answer(QUOTING)).status_code == 409
    assert len(world.editor.all("/observations")) == 1


def test_it_takes_an_agents_token_for_that_source_and_a_message(world):
    assert post(world.editor, letter(DUE)).status_code == post(world.agent, letter(DUE), "other").status_code == 403
    assert post(world.agent, b'{"text": "Hello"}').json()["error"]["field"] == "From"
    assert post(world.agent, letter("a" * 11 * 2**20)).status_code == 413


@pytest.mark.parametrize("arguments", [["one.EML"], ["one.txt", "--format=eml"]])
def test_a_file_is_one_message_only_if_its_name_or_format_says_so(world, tmp_path, arguments):
    for name in (arguments[0], "one.mbox"):
        (tmp_path / name).write_bytes(b"\xef\xbb\xbf" + letter("Soon.\nFrom March on."))
    assert load(world, tmp_path / arguments[0], *arguments[1:])[1] == ""
    assert "not an mbox" in load(world, tmp_path / "one.mbox")[1]
    assert [one["text"] for one in world.editor.all("/observations")] == ["Soon.\nFrom March on."]
