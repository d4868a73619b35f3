import pytest
from django.utils import timezone

from governance.outside import recalling
from graph.models import Fall
from tests.outside.conftest import firm
from tests.world import day


def send_out(world, entity, **query):
    """An answer, an export of the entity and one of the whole base."""
    answer = world.cite(world.facts(entity=entity, **query))
    return [answer, world.export(entities=[entity])["id"], world.export()["id"]]


def test_a_withdrawn_fact_recalls_all_that_held_it_and_says_what_holds_now(world):
    order = world.say("erp", "status", "open")["subject_id"]
    send_out(world, order)
    wrong = world.say("erp", "status", "lost", on=2)
    sent = send_out(world, order)
    world.export(entities=[world.register("Ash")])
    assert world.recalls() == []
    world.undo(wrong["entry"])
    assert world.editor.ok("GET", "/status")["busy"]
    world.export()
    assert world.recalled() == sent
    for recall in world.recalls():
        [fallen] = recall["facts"]
        assert (fallen["change"], fallen["was"]["value"], fallen["now"]) == (
            "withdrawn",
            "lost",
            world.facts(entity=order),
        )
        assert recall["explanation"] == "The fact “PO-7, status: lost” was withdrawn. Now it is “open”."
    assert world.ledger()[0]["summary"] == "Recalled 3 answers or exports."


@pytest.mark.parametrize("news", [{"value": "shipped"}, {"ends": True}, {"value": "shipped", "valid_from": day(9)}])
def test_an_ordinary_successor_recalls_nothing(world, news):
    send_out(world, world.say("erp", "status", "open")["subject_id"])
    world.say("erp", "status", **{"value": "open", "on": 5} | news)
    assert "open" not in world.values("status") and not Fall.objects.of(world.id).exists() and world.recalls() == []


def test_a_backdated_correction_recalls_those_who_were_told_of_that_time(world):
    order = world.say("erp", "status", "open")["subject_id"]
    world.say("erp", "status", "packed", on=2)
    world.cite(world.facts(valid_at=day(1)))
    sent = send_out(world, order)
    world.say("erp", "status", "lost", said_at=timezone.now().isoformat(), valid_from=day(4))
    assert world.recalled() == sent
    assert (
        world.recalls()[0]["explanation"]
        == "The fact “PO-7, status: packed” did not hold at that time. Now it is “lost”."
    )


def test_a_successor_that_was_said_before_the_fact_left_recalls_nothing_though_it_is_backdated(world):
    send_out(world, world.say("erp", "status", "open")["subject_id"])
    world.say("erp", "status", "shipped", on=5, valid_from=day(3))
    assert world.values("status") == ["shipped"] and world.recalls() == []


@pytest.mark.parametrize("on", [1, 2])
@pytest.mark.parametrize("chosen", ["open", "lost", None])
def test_a_fact_that_an_editor_rejects_in_a_conflict_is_recalled(world, chosen, on):
    sent = send_out(world, world.say("erp", "status", "open")["subject_id"])
    world.say("mail", "status", "lost", on=on)
    assert world.recalls() == []
    world.choose(chosen)
    assert world.recalled() == ([] if chosen == "open" else sent)


def test_a_fact_that_has_been_succeeded_is_still_recalled_when_it_is_withdrawn(world):
    first = world.say("erp", "status", "open")
    sent = send_out(world, first["subject_id"])
    world.say("erp", "status", "packed", on=2)
    world.export()
    world.undo(first["entry"])
    assert world.recalled() == sent


def test_the_fall_of_a_value_spares_an_earlier_time_of_the_same_value(world):
    send_out(world, world.say("erp", "status", "open")["subject_id"])
    world.say("erp", "status", "packed", on=2)
    world.say("erp", "status", "open", on=3, ref="again")
    world.say("erp", "status", "packed", on=3, revises={"source": "erp", "ref": "again"})
    assert world.values("status") == ["packed"] and world.recalls() == []


def test_a_fallen_premise_recalls_the_answer_that_cited_what_it_proved(world):
    plant, premise = world.link("Plant", "Norvik")["subject_id"], world.link("Norvik", "Trust")
    answer = world.cite(world.derived(plant))
    world.undo(premise["entry"])
    [recall] = world.recalls()
    assert recall["answer"] == answer
    assert recall["explanation"] == "The fact “Norvik, part of: Trust” was withdrawn. Nothing holds in its place."


def test_an_answer_that_cites_a_fact_that_has_just_fallen_is_recalled_once(world):
    claim, facts = world.say("erp", "status", "open"), world.facts()
    world.undo(claim["entry"])
    answer = world.cite(facts)
    assert [(recall["answer"], recall["fallen"]) for recall in world.recalls()] == [(answer, 1)]


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize("on", [1, 2])
def test_a_twin_is_not_recalled_by_a_merge_but_falls_with_its_value(world, on, undone):
    left = world.say("registry", "city", "Graz", subject=firm("Ash"))["subject_id"]
    right = world.say("registry", "city", "Graz", subject=firm("Birch"), on=on)["subject_id"]
    sent = send_out(world, right)
    merge = world.decide(left, right, "merge")
    if undone:
        world.undo(merge)
    assert world.recalls() == []
    world.undo(world.facts(entity=right)[0]["entry"])
    assert world.recalled() == sent


def test_undoing_a_merge_recalls_what_left_while_it_stood(world):
    left, right, third = (world.register(name, tag=name) for name in ("Ash", "Birch", "Cedar"))
    send_out(world, left)
    merge = world.decide(left, right, "merge")
    sent = send_out(world, left)
    world.cite(world.facts(entity=third))
    world.decide(right, third, "merge")
    world.undo(merge)
    assert world.recalled() == sent
    assert (
        world.recalls()[0]["explanation"] == "The merge of “Ash” and “Birch” was undone, and they are two entities now."
    )


def test_undoing_the_merge_of_a_value_recalls_the_export_of_its_subject(world):
    plant = world.link("Plant", "Birch")["subject_id"]
    world.export(entities=[plant])
    merge = world.decide(world.register("Birch"), world.register("Poplar Holdings"), "merge")
    sent = send_out(world, plant)
    world.export(entities=[world.register("Cedar")])
    world.undo(merge)
    assert world.recalled() == sent


def test_many_falls_over_many_turns_send_each_export_one_recall(world, monkeypatch):
    monkeypatch.setattr(recalling, "FALLS_PER_TURN", 4)
    monkeypatch.setattr(recalling, "FACTS_NAMED", 5)
    exports = []
    for ref, count in (("first", 3), ("second", 9)):
        claims = [{"subject": firm("Ash"), "predicate": "tag", "value": f"{ref} {n}"} for n in range(count)]
        world.batch([{"source": "registry", "ref": ref, "claims": claims}])
        exports.append(world.export()["id"])
    revisions = [{"source": "registry", "ref": ref} for ref in ("first", "second")]
    world.batch([{"source": "registry", "ref": f"not {old['ref']}", "revises": old} for old in revisions])
    found = [(recall["export"], recall["fallen"], len(recall["facts"])) for recall in world.recalls()]
    assert found == [(exports[0], 3, 3), (exports[1], 12, 5)]
    assert world.recalls()[1]["explanation"].endswith("9 more of its facts have fallen.")


def test_an_agent_polls_for_its_own_recalls_from_its_last_cursor(world):
    claims, other = [world.say("registry", "tag", tag) for tag in ("a", "b")], world.api(agent="other")
    own, _ = world.cite(world.facts()), world.cite(world.facts(), by=other)
    page = world.agent.ok("GET", "/recalls")
    for claim, tag in zip(claims, "ab", strict=True):
        world.undo(claim["entry"])
        world.work()
        page = world.agent.ok("GET", "/recalls", cursor=page["cursor"])
        assert [(one["answer"], one["facts"][0]["was"]["value"]) for one in page["items"]] == [(own, tag)]
    assert world.agent.ok("GET", "/recalls", cursor=page["cursor"]) == page | {"items": [], "next": None}
    assert len(world.api(person=world.viewer_email).all("/recalls", limit=1)) == 4
