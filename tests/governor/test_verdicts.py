"""People's decisions on pairs."""

import pytest


def statuses(world, *pair):
    return [row["status"] for row in world.decisions(*pair)]


def test_an_undone_merge_is_not_made_again_even_through_a_third(world):
    short, full = world.twins("Norvik Logistics")
    assert world.act(world.decisions()[0], "undo").status_code == 200
    third = world.register("Norvik Logistics Limited")
    assert (world.joined(short, full), world.joined(short, third) and world.joined(full, third)) == (False, False)
    assert statuses(world, short, full) == ["reverted"]
    world.decide(short, full, "merge")
    assert world.joined(short, full)


def test_accepting_a_merge_confirms_it_and_undoing_that_leaves_it_applied(world):
    pair = world.twins("Norvik Logistics")
    [decision] = world.decisions()
    entry = world.act(decision, "accept").json()["entry"]
    assert (statuses(world), world.act(decision, "accept").status_code) == (["accepted"], 409)
    world.undo(entry)
    assert (statuses(world), world.joined(*pair)) == (["applied"], True)


def test_overriding_a_merge_keeps_them_apart_and_undoing_that_asks(world):
    pair = world.twins("Norvik Logistics")
    [decision] = world.decisions()
    entry = world.act(decision, "override").json()["entry"]
    assert (statuses(world), world.joined(*pair), world.cards()) == (["overridden"], False, [])
    assert world.editor.refusal("POST", f"/ledger/{decision['entry']}/undo")["status"] == 409
    world.undo(entry)
    assert (world.joined(*pair), [card["reason"] for card in world.duplicates()]) == (False, ["undone"])


@pytest.mark.parametrize(("action", "joined"), [("accept", False), ("override", True), ("undo", False)])
def test_an_automatic_keep(world, action, joined):
    pair = world.register("Heron", "product"), world.register("Heron 2", "product")
    world.agent.ok("POST", "/pairs", {"left": pair[0], "right": pair[1]})
    [decision] = world.decisions()
    assert (decision["action"], decision["status"], world.act(decision, action).status_code) == ("keep", "applied", 200)
    assert (world.joined(*pair), len(world.duplicates())) == (joined, action == "undo")


@pytest.mark.parametrize(("option", "status"), [("merge", "accepted"), ("keep", "overridden")])
def test_a_cards_answer_is_undone_back_to_the_card(world, option, status):
    pair = world.two_ceos()
    [card] = world.duplicates()
    entry = world.answer(card, option)
    assert (statuses(world, *pair), world.joined(*pair)) == ([status], option == "merge")
    assert world.editor.refusal("POST", f"/review/{card['id']}", {"option": "keep"})["status"] == 409
    world.undo(entry)
    assert (world.joined(*pair), [one["id"] for one in world.cards()]) == (False, [card["id"]])
    assert statuses(world, *pair) == ["reverted" if option == "merge" else "proposed"]


def test_keep_apart_binds_whole_clusters(world):
    one, two, three = (world.register(name) for name in ("Alder", "Birch", "Cedar"))
    kept = world.decide(one, two, "keep")
    world.decide(one, three, "merge")
    refusal = world.editor.refusal("POST", "/pairs", {"left": three, "right": two, "verdict": "merge"})
    assert (refusal["status"], kept in refusal["message"]) == (409, True)
    world.undo(kept)
    world.decide(three, two, "merge")
    assert world.joined(one, two)


def test_keep_inside_a_cluster_names_the_merge_to_undo(world):
    one, two, three, four = (world.register(name) for name in ("Alder", "Birch", "Cedar", "Damson"))
    _, needed, _ = (world.decide(*pair, "merge") for pair in ((one, two), (two, three), (one, four)))
    refusal = world.editor.refusal("POST", "/pairs", {"left": one, "right": three, "verdict": "keep"})
    assert (refusal["status"], needed in refusal["message"]) == (409, True)


def test_an_answer_sends_sibling_proposals_back_to_the_governor(world):
    staff = [world.register("张伟", "person", key=key, city=city) for key, city in (("E-1", "北京"), ("E-2", "深圳"))]
    bare = world.register("张伟", "person", tag="on leave")
    cards = {tuple(card["pair"]): card for card in world.duplicates()}
    world.decide(*staff, "keep")
    world.answer(cards[staff[0], bare], "merge")
    assert (world.duplicates(), world.joined(staff[1], bare)) == ([], False)
    assert statuses(world, staff[1], bare)[:2] == ["applied", "superseded"]


def test_only_peoples_decisions_are_precedent(world):
    world.twins("Norvik Logistics")
    assert world.decisions(*world.twins("Quenby Textiles"))[0]["precedents"] == []
    left, right = world.twins("Orbisk Marine")
    entry = world.act(world.decisions(left, right)[0], "accept").json()["entry"]
    again = world.register("Orbisk Marine Limited")
    assert [one["entry"] for row in world.decisions() if again in row["pair"] for one in row["precedents"]] == [entry]


def test_who_may_do_what(world):
    left, right = world.twins("Norvik Logistics")
    pair, viewer = {"left": left, "right": right}, world.api(person=world.viewer_email)
    calls = [
        ("POST", "/pairs", pair),
        ("GET", "/decisions"),
        ("POST", "/pairs", pair | {"verdict": "merge"}),
        ("POST", f"/decisions/{world.decisions()[0]['id']}", {"action": "undo"}),
        ("POST", f"/entities/{left}/split", {"sources": ["registry"]}),
        ("PATCH", "", {"governance": False}),
    ]
    assert [world.agent.send(*call).status_code for call in calls] == [202, 403, 403, 403, 403, 403]
    assert [viewer.send(*call).status_code for call in calls] == [403, 200, 403, 403, 403, 403]
    assert world.agent.refusal("POST", "/pairs", pair | {"right": left})["status"] == 422
    assert world.agent.refusal("POST", "/pairs", pair | {"right": type(world)().register("Other")})["status"] == 404


def test_a_split_moves_a_sources_claims_and_its_later_mentions(world):
    both = world.register("Mercury", city="Graz")
    assert (
        world.register("Mercury", source="mail", city="Linz")
        == world.register("Mercury", source="chat", city="Linz")
        == both
    )
    world.say("mail", "ceo", {"name": "Mercury"})
    split = world.editor.ok("POST", f"/entities/{both}/split", {"sources": ["mail", "chat"]})
    namesake = split["entity"]
    assert [world.values("city", entity=entity) for entity in (both, namesake)] == [["Graz"], ["Linz"]]
    assert world.card("claim")["value"]["id"] == namesake
    assert [world.register("Mercury", source=source) for source in ("registry", "mail", "chat")] == [
        both,
        namesake,
        namesake,
    ]
    assert (world.joined(both, namesake), world.duplicates()) == (False, [])
    world.undo(split["entry"])
    assert (world.joined(both, namesake), world.card("conflict")["predicate"]) == (True, "city")


def test_a_split_needs_claims_on_both_sides(world):
    path = f"/entities/{world.register('Mercury')}/split"
    assert [world.editor.refusal("POST", path, body)["status"] for body in ({}, {"sources": ["registry"]})] == [
        422,
        422,
    ]


def test_undoing_a_merge_gives_back_the_fact_that_lost_its_conflict(world):
    world.two_ceos()
    merge = world.answer(world.duplicates()[0], "merge")
    conflict = world.card("conflict")
    world.answer(conflict, conflict["options"][0]["id"])
    assert len(world.facts(predicate="ceo")) == 1
    world.undo(merge)
    assert len(world.facts(predicate="ceo")) == 2


def test_a_reopened_card_retires_when_its_sides_are_joined_another_way(world):
    left, right = world.two_ceos()
    world.undo(world.answer(world.duplicates()[0], "merge"))
    third = world.register("Cedar")
    for side in (left, right):
        world.decide(side, third, "merge")
    assert world.duplicates() == []


def test_undoing_a_keep_hands_the_pair_to_the_governor(world):
    pair = world.register("Harbor Trust"), world.register("Harbor Trust Ltd")
    world.undo(world.decide(*pair, "keep"))
    assert world.joined(*pair)


def test_while_off_a_kept_pair_that_has_changed_goes_to_a_person(world):
    pair = {"left": world.register("Acme"), "right": world.register("Acme 2")}
    world.agent.ok("POST", "/pairs", pair)
    world.work()
    world.editor.ok("PATCH", "", {"governance": False})
    world.register("Acme 2", city="Graz")
    world.agent.ok("POST", "/pairs", pair)
    assert [card["reason"] for card in world.duplicates()] == ["governance_off"]
