from hypothesis import given, settings
from hypothesis import strategies as st

from governance import backlog, work
from graph.models import Claim, Fact, Token
from tests.attention.conftest import order
from tests.gate.test_properties import forget, observations, predicates, remarks, state, write
from tests.gate.test_properties import world as ruled_world  # noqa: F401


def retract(world, **target):
    return world.editor.ok("POST", "/retractions", target)


def test_what_rested_on_it_alone_falls_and_what_it_displaced_returns(world):
    world.owner_says("budget", 900)
    fallen = world.say("registry", "budget", 1, on=2)
    for source in ("registry", "mail", "carrier"):
        world.say(source, "city", "Graz")
    preview = retract(world, source="registry", preview=True)
    assert (preview["entry"], preview["observations"], preview["facts"], preview["returning"]) == (None, 2, 1, 1)
    assert [fact["value"] for fact in preview["sample"]] == world.values("budget") == [1]
    entry = retract(world, source="registry")["entry"]
    assert (world.values("budget"), world.values("city"), world.now(fallen)["status"]) == ([900], ["Graz"], "retracted")
    assert retract(world, source="registry")["entry"] == entry
    assert world.say("registry", "tag", "later")["status"] == "committed"
    world.undo(entry)
    assert (world.values("budget"), world.now(fallen)["status"]) == ([1], "committed")


def test_retracting_a_revision_brings_back_the_version_before_it(world):
    versions = [world.say("erp", "status", "open", ref="v1")]
    for number, status in ((2, "paid"), (3, "shipped")):
        revises = {"source": "erp", "ref": f"v{number - 1}"}
        versions.append(world.say("erp", "status", status, ref=f"v{number}", revises=revises, on=number))
    middle = retract(world, observation=versions[1]["observation"])
    assert (middle["facts"], world.values("status")) == (0, ["shipped"])
    last = retract(world, observation=versions[2]["observation"])
    assert (last["facts"], last["returning"], world.values("status")) == (1, 1, ["open"])
    world.undo(middle["entry"])
    assert (world.values("status"), world.now(versions[0])["status"]) == (["paid"], "superseded")


def test_a_token_takes_with_it_the_claims_that_it_added_to_others_observations(world):
    poisoned = world.api(agent="poisoned", sources=["erp"], reads_pending=True)
    own = world.say("erp", "status", "open")
    added = world.observation("erp", "status", "lost", subject=order(2))["claims"]
    poisoned.ok("POST", f"/observations/{own['observation']}/claims", {"claims": added})
    poisoned.ok("POST", "/observations", world.observation("erp", "status", "lost", on=2))
    assert retract(world, token=Token.objects.get(base=world.id, agent="poisoned").id)["facts"] == 2
    assert world.values("status") == ["open"]


def test_what_two_retractions_cover_stays_retracted_until_both_are_undone(world):
    claim = world.say("erp", "status", "open")
    world.say("erp", "status", "open", subject=order(2))
    entries = [retract(world, observation=claim["observation"])["entry"], retract(world, source="erp")["entry"]]
    world.undo(entries[0])
    assert world.facts() == []
    world.undo(entries[1])
    assert len(world.facts()) == 2


def test_a_value_that_lost_only_to_the_retracted_one_is_asked_about_again(world):
    world.batch([world.observation(source, "city", city) for source, city in (("mail", "Graz"), ("chat", "Linz"))])
    world.choose("Graz")
    retract(world, source="mail")
    assert (world.facts(), world.card("claim")["value"]) == ([], "Linz")


def test_a_large_retraction_is_a_job_with_visible_progress(world, monkeypatch):
    monkeypatch.setattr(backlog, "SLOTS_PER_TURN", 10)
    world.batch([world.observation("erp", "status", "open", subject=order(number)) for number in range(25)])
    assert retract(world, source="erp")["facts"] == 25
    work.take_turn(world.id)
    assert [(job["slots_done"], job["slots"]) for job in world.editor.all("/retractions")] == [(10, 25)]
    assert world.editor.ok("GET", "/status")["busy"]
    world.work()
    assert (world.editor.all("/retractions")[0]["slots_done"], world.facts()) == (25, [])


def answer_for(world, subject, value):
    """Accepts this value wherever a card of the subject shows it."""
    for card in world.cards():
        if card["subject"] and card["subject"]["id"] == str(subject):
            ids = [option["id"] for option in card["options"] if option["label"] == value]
            if ids or (card["value"] == value and "stopped" not in card["question"]):
                return world.answer(card, ids[0] if ids else "accept")


def facts_of(subject):
    return sorted(
        Fact.objects.filter(subject=subject).values_list("value", "valid_from", "valid_to", "contested"), key=str
    )


@settings(max_examples=40)
@given(
    st.lists(remarks(), min_size=1, max_size=6),
    st.lists(remarks(("sheet",)), min_size=1, max_size=3),
    predicates,
    st.data(),
)
def test_retracting_a_source_is_as_if_it_had_never_written(ruled_world, others, own, predicate, data):  # noqa: F811
    world, decided = ruled_world, data.draw(st.sampled_from(["A", "B", "Z"]))
    world.set_up(sources=[{"key": "sheet", "settles": data.draw(st.sampled_from([[], ["*"]]))}])
    without = write(world, list(observations(world, others, predicate)))
    batch = list(observations(world, others, predicate))
    subject = write(world, batch)
    for one in (without, subject):
        answer_for(world, one, decided)
    extra = list(observations(world, own, predicate))
    for observation in extra:
        observation["ref"] += "+"
        observation["claims"][0]["subject"] = batch[0]["claims"][0]["subject"]
        if "revises" in observation:
            observation["revises"]["ref"] += "+"
    write(world, extra)
    before = state(subject)
    entry = retract(world, source="sheet")["entry"]
    assert (facts_of(subject), state(subject)[2]) == (facts_of(without), state(without)[2])
    assert {claim.status for claim in Claim.objects.filter(subject=subject, observation__source__key="sheet")} == {
        "retracted"
    }
    world.undo(entry)
    assert state(subject) == before
    retract(world, source="sheet")
    forget(subject)
    forget(without)


def test_a_card_that_the_job_has_yet_to_reach_takes_no_answer(world, monkeypatch):
    monkeypatch.setattr(backlog, "SLOTS_PER_TURN", 2)
    world.batch([world.observation("mail", "city", "Graz", subject=order(number)) for number in range(5)])
    retract(world, source="mail")
    assert world.editor.refusal("POST", f"/review/{world.cards()[0]['id']}", {"option": "accept"})["status"] == 409


def test_a_duplicate_card_retires_with_all_that_named_one_side(world):
    for source in ("erp", "registry"):
        world.say(source, "status", "active", subject={"name": "Iris Varga", "type": "person"})
    world.work()
    card = world.card("duplicate")
    entry = retract(world, source="erp")["entry"]
    world.work()
    assert world.cards() == []
    world.undo(entry)
    world.work()
    assert world.card("duplicate")["id"] == card["id"]
