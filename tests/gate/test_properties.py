"""What must hold for any claims, in any order, with any answers."""

from itertools import count, pairwise
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.attention.today import count_open
from governance.change import GATE, locked
from governance.models import Card
from governance.slots import reroute
from graph.models import IDS_PER_BASE, Claim, Fact, Predicate, Source
from tests.world import World

RULED = [{"name": name, "many": name == "trusted_tag"} for name in ("weighed", "trusted", "trusted_tag")]
serial = count()
rarely = st.sampled_from([False] * 5 + [True])


def hour(number):
    return f"2025-03-{1 + number // 24:02}T{number % 24:02}:00:00Z"


@st.composite
def remarks(draw, sources=("mail", "chat", "carrier", "digest", "erp", "registry", "talk"), plain=False):
    remark = {"source": draw(st.sampled_from(sources)), "value": draw(st.sampled_from("AAABBC"))}
    remark |= {"at": draw(st.integers(0, 6)), "ends": draw(rarely) and draw(st.booleans()), "inferred": draw(rarely)}
    if not plain and draw(rarely):
        remark["from"] = draw(st.integers(0, 9))
    if not plain and not remark["ends"] and draw(rarely):
        remark["for"] = draw(st.integers(1, 4))
    for tie in ("derived_from", "revises", "author", "audience"):
        if not plain and draw(rarely):
            remark[tie] = draw(st.integers(0, 5))
    return remark


def observations(world, remarks, predicate):
    subject = {"name": f"case {next(serial)}"}

    def reference(number):
        return {"source": remarks[number]["source"], "ref": f"{subject['name']}/{number}"}

    for number, remark in enumerate(remarks):
        more = reference(number) | {
            "said_at": hour(remark["at"]),
            "ends": remark["ends"],
            "inferred": remark["inferred"],
        }
        if "from" in remark:
            more["valid_from"] = hour(remark["from"])
        if "for" in remark:
            more["valid_to"] = hour(remark.get("from", remark["at"]) + remark["for"])
        if "author" in remark:
            more["author"] = f"person{remark['author'] % 2}@example.com"
        if "audience" in remark:
            more["audience"] = ["person0@example.com"]
        if "derived_from" in remark:
            more["derived_from"] = [reference(remark["derived_from"] % len(remarks))]
        earlier = [n for n in range(number) if remarks[n]["source"] == remark["source"]]
        if "revises" in remark and earlier:
            more["revises"] = reference(earlier[remark["revises"] % len(earlier)])
        if remark["source"] == "talk":
            more |= {"author": world.owner, "text": f"It is {remark['value']}."}
        source = more.pop("source")
        yield world.observation(source, predicate, remark["value"], subject=subject, **more)


def write(world, batch):
    results = world.batch(batch)
    assert all("claims" in result for result in results), results
    return int(results[0]["claims"][0]["subject_id"])


def state(subject):
    facts = Fact.objects.filter(subject=subject).values_list("value", "valid_from", "valid_to", "rule", "contested")
    claims = Claim.objects.filter(subject=subject).values_list("observation__ref", "status", "reason", "holds_until")
    cards = Card.objects.filter(subject=subject, open=True).values_list("kind", "value_key", "ends", "reason")
    return sorted(facts, key=str), sorted((ref.split("/")[1], *rest) for ref, *rest in claims), sorted(cards)


def decide(world, subject, choice):
    """Answers one of the subject's cards, if it has any, and gives the entry."""
    cards = [card for card in world.cards() if card["subject"] and card["subject"]["id"] == str(subject)]
    if cards:
        card = cards[choice % len(cards)]
        return world.answer(card, card["options"][choice // 3 % len(card["options"])]["id"])


def forget(subject):
    """Checks the running count of cards, and keeps their list short, so that later examples stay quick."""
    cards = Card.objects.of(subject // IDS_PER_BASE).filter(open=True)
    assert count_open(subject // IDS_PER_BASE).total() == cards.count()
    with locked(subject // IDS_PER_BASE, GATE) as change:
        for card in cards.filter(subject=subject):
            change.set_card(card, open=False)
            card.save()


@pytest.fixture
def world(database):
    world = World()
    world.set_up(members=[{"email": world.owner, "owns": ["*"]}], predicates=RULED)
    weighed = str(Predicate.objects.get(base=world.id, name="weighed").id)
    for source, right in (("mail", 9), ("chat", 6), ("carrier", 1)):
        Source.objects.filter(base=world.id, key=source).update(record={weighed: [right, 9]})
    world.editor.ok("POST", "/rules", {"weighing": True, "predicates": ["weighed"]})
    world.editor.ok("POST", "/rules", {"source": "mail", "predicates": ["trusted", "trusted_tag"]})
    world.editor.ok("POST", "/rules", {"source": "carrier", "predicates": ["trusted", "trusted_tag"], "prevails": True})
    return world


predicates = st.sampled_from(["status", "status", "city", "tag", "undeclared", *(one["name"] for one in RULED)])


@settings(max_examples=60)
@given(st.lists(remarks(), min_size=2, max_size=7), predicates, st.data())
def test_any_arrival_order_gives_the_same_facts(world, said, predicate, data):
    together = write(world, list(observations(world, said, predicate)))
    for observation in data.draw(st.permutations(list(observations(world, said, predicate)))):
        one_by_one = write(world, [observation])
    assert state(one_by_one) == state(together)


@given(st.lists(remarks(), min_size=1, max_size=9), st.sampled_from(["status", "city", "weighed", "trusted"]))
def test_a_single_valued_slot_never_holds_two_facts_at_once(world, said, predicate):
    subject = write(world, list(observations(world, said, predicate)))
    facts = list(Fact.objects.filter(subject=subject).order_by("valid_from"))
    assert all(earlier.valid_to and earlier.valid_to <= later.valid_from for earlier, later in pairwise(facts))
    assert not Claim.objects.filter(id__in=[claim for fact in facts for claim in fact.basis]).exclude(doubt="")


@settings(max_examples=30)
@given(st.lists(remarks(), min_size=1, max_size=7), predicates, st.lists(st.integers(0, 50), min_size=15, max_size=15))
def test_answers_empty_the_queue_and_undoing_them_restores_it(world, said, predicate, choices):
    subject = write(world, list(observations(world, said, predicate)))
    before = state(subject)
    entries = [entry for choice in choices if (entry := decide(world, subject, choice))]
    assert state(subject)[2] == []
    assert not Claim.objects.filter(subject=subject, status__in=["pending", "conflict"]).exclude(cause="agrees")
    for entry in sorted(entries, key=lambda entry: hash((int(entry), choices[0]))):
        world.undo(entry)
    assert state(subject) == before
    forget(subject)


histories = st.sampled_from(
    [("erp",), ("erp", "erp", "mail"), ("mail", "carrier"), ("erp", "talk", "mail", "chat")]
).flatmap(
    lambda sources: st.lists(st.one_of(*[remarks(sources, plain=True)] * 6, remarks(sources)), min_size=10, max_size=24)
)


@settings(max_examples=20)
@given(histories, predicates, st.data())
def test_an_abridged_history_gives_what_the_whole_one_does(world, said, predicate, data):
    said = [
        r | {"at": n * 4 + r["at"]} | ({"from": n * 4 - 6 + r["from"]} if "from" in r else {})
        for n, r in enumerate(said, 2)
    ]
    with patch.multiple("governance.routing.abridging", LONG_HISTORY=2, LEFT_UNCUT=data.draw(st.integers(0, 1))):
        for observation in observations(world, said, predicate):
            subject = write(world, [observation])
            if data.draw(rarely):
                decide(world, subject, data.draw(st.integers(0, 50)))
    assert_routed_as_from_scratch(world, subject, predicate)


def assert_routed_as_from_scratch(world, subject, predicate):
    def in_full():
        claims = Claim.objects.filter(subject=subject).order_by("id")
        waiting = claims.filter(status__in=["pending", "conflict"])
        return (
            state(subject),
            [*claims.values_list("rule", "cause", "crowded", "fact_id", "entry_id")],
            [*waiting.values_list("card_id")],
            [*Fact.objects.filter(subject=subject).order_by("id").values()],
        )

    abridged = in_full()
    with locked(world.id, GATE) as change:
        reroute(change, [(subject, change.setup.predicate(predicate).id, "")])
    assert abridged == in_full()
    forget(subject)


@st.composite
def runs(draw):
    """In each run, one or two origins repeat themselves in turn, perhaps with an end. Some repeats are late."""
    said = []
    for _ in range(draw(st.integers(2, 4))):
        voices = draw(
            st.lists(remarks(("mail", "digest", "carrier", "erp", "talk"), plain=True), min_size=1, max_size=2)
        )
        lasting = draw(st.sampled_from([0, 0, 0, 2, 5]))
        for voice in voices * draw(st.integers(1, 5)):
            late = draw(st.sampled_from([0, 0, 0, 0, 2, 3]))
            end = {"for": lasting} if lasting and not voice["ends"] else {}
            said.append(voice | {"at": 2 * len(said) + 3 - late} | end)
    return said


@settings(max_examples=40)
@given(runs(), predicates)
def test_repeats_that_are_not_loaded_get_the_verdicts_that_they_would_have(world, said, predicate):
    with patch.multiple("governance.routing.abridging", LONG_HISTORY=3, LEFT_UNCUT=1):
        for observation in observations(world, said, predicate):
            subject = write(world, [observation])
    assert_routed_as_from_scratch(world, subject, predicate)
