"""Precedent and the identity rules, in bases of a few entities."""

from dataclasses import replace

import pytest

from governance.identity.judge import Judge
from governance.identity.terms import Answer, Case, Profile, Schema

SCHEMA = Schema(frozenset({"city", "ceo", "tax_id"}), frozenset({"tag"}), frozenset({"tax_id"}))


def thing(names, kind="organization", key=None, **facts):
    stated = {predicate: (value,) for predicate, value in (facts or {"tag": "known"}).items()}
    return Profile(tuple(names.split("|")), kind, stated, {1: frozenset({key})} if key else {})


def opinion(left, right, answers=(), others=(), **case):
    return Judge([left, right, *others], SCHEMA, answers).judge([Case(left, right, **case)])[0]


def outcome(*sides, **more):
    found = opinion(*sides, **more)
    assert found.applies != bool(found.stopped_by)
    assert found.reason.endswith(".")
    return found.action if found.applies else "ask"


@pytest.mark.parametrize(
    ("one", "other", "kind", "expected"),
    [
        ("Norvik Logistics", "Norvik Logistics Ltd", "organization", "merge"),
        ("青松物流", "青松物流有限公司", "organization", "merge"),
        ("星河（上海）", "星河(上海)", "organization", "merge"),
        ("青松物流", "白鹭科技", "organization", "keep"),
        ("Harbor Trust", "Quayside Fund", "organization", "keep"),
        ("Boiler Inspection Notice BN-2031-117", "Boiler Inspection Notice BN-2031-118", "document", "keep"),
        ("Heron Analytics", "Heron Analytics 2", "product", "keep"),
        ("Veltrane", "lawsuit filed against Veltrane", "organization", "keep"),
        ("Orbisk", "Orbisk, Tallow and Quenby", "organization", "keep"),
        ("张伟", "张伟", "person", "ask"),
        ("Okafor", "Iris Okafor", "person", "ask"),
        ("青松物流", "Harbor Trust", "organization", "ask"),
    ],
)
@pytest.mark.parametrize("others", [0, 3])
def test_names_decide_when_everything_shares_a_tag(one, other, kind, expected, others):
    rest = [thing(name) for name in ("Alder", "Birch", "Cedar")[:others]]
    assert outcome(thing(one, kind), thing(other, kind), others=rest) == expected


def test_values_of_a_many_valued_predicate_never_disagree():
    assert outcome(thing("Acme", tag="first"), thing("Acme Ltd", tag="second")) == "merge"


def test_disagreeing_facts_stop_a_legal_form():
    assert outcome(thing("Acme", founded="1950"), thing("Acme Ltd", founded="2011")) != "merge"
    assert outcome(thing("Acme", city="Graz"), thing("Acme Ltd", city="Linz"), contradiction="city") == "ask"
    assert outcome(thing("Acme", tax_id="91-555"), thing("Acme Ltd", tax_id="17-208")) != "merge"


def test_a_contradiction_beside_a_shared_identifier_is_left_to_the_impact_gate():
    left, right = thing("Acme", tax_id="91-555", ceo="Iris Okafor"), thing("Acme Corp", tax_id="91555", ceo="Tom Lind")
    assert outcome(left, right, contradiction="ceo") == "merge"


def test_a_placeholder_identifies_nothing():
    people = [thing("Iris Okafor", "person", tax_id="n/a") for _ in range(10)]
    assert outcome(*people[:2], others=people[2:]) == "ask"


def test_a_bare_name_that_fits_two_is_asked_about():
    assert outcome(thing("Acme"), thing("Acme Inc."), lookalikes=("Acme GmbH",)) == "ask"
    assert outcome(thing("Acme"), thing("Acme"), lookalikes=("Acme",)) == "ask"
    assert outcome(thing("Acme"), thing("Acme Inc."), lookalikes=("Acme Inc",)) == "merge"


@pytest.mark.parametrize("names", ["Acme Cloud Services", "Acme 2", "Acme Ltd|Acme 2"])
def test_the_rules_hold_for_every_name_whatever_is_shared(names):
    assert outcome(thing("Acme", tax_id="7"), thing(names, tax_id="7")) == "ask"


def test_types_that_differ_never_merge():
    assert opinion(thing("Mercury", "person", tax_id="7"), thing("Mercury", tax_id="7")).stopped_by == "type_conflict"
    assert outcome(thing("Georgia", "state"), thing("Georgia", "country")) == "ask"


def test_keys_of_one_source_keep_apart_or_ask():
    assert outcome(thing("张伟", "person", "E-1", city="北京"), thing("张伟", "person", "E-2", city="深圳")) == "keep"
    assert outcome(thing("Acme", key="1", tax_id="7"), thing("Acme Ltd", key="2", tax_id="7")) == "ask"


def test_namesakes_need_more_than_one_common_value():
    assert outcome(thing("张伟", "person", city="北京"), thing("张伟", "person", city="北京")) == "ask"
    assert outcome(thing("张伟", "person", tax_id="7"), thing("张伟", "person", tax_id="7")) == "merge"


@pytest.mark.parametrize(("same", "expected"), [(True, "merge"), (False, "keep")])
def test_an_answer_on_two_names_is_applied(same, expected):
    answer = Answer(thing("IBM", tag="old"), thing("International Business Machines"), same, teaches=False)
    found = opinion(thing("International Business Machines"), thing("ibm"), [answer])
    assert (found.action, found.applies, found.by, found.precedents) == (expected, True, "precedent", (answer,))


def test_an_answer_on_two_names_yields_to_facts_and_to_other_answers():
    merged, kept = (Answer(thing("Alder", tag="old"), thing("Birch"), same) for same in (True, False))
    assert outcome(thing("Alder", tax_id="1"), thing("Birch", tax_id="2"), [merged]) == "ask"
    assert outcome(thing("Alder", tax_id="1"), thing("Birch", tax_id="1"), [kept]) == "ask"
    assert outcome(thing("Alder"), thing("Birch"), [merged, kept]) == "ask"
    assert outcome(thing("Alder"), thing("Birch|Alder 2"), [merged]) != "merge"


@pytest.mark.parametrize("same", [True, False])
def test_identical_names_are_not_the_same_pair(same):
    def namesake(**facts):
        return thing("张伟", "person", **facts)

    answers = [Answer(namesake(city="北京"), namesake(tag="a"), same), Answer(namesake(), namesake(), same)]
    assert outcome(namesake(city="深圳"), namesake(tag="a"), answers) == "ask"
    assert outcome(namesake(), namesake(), answers) == "ask"
    assert outcome(namesake(tag="a"), namesake(city="北京"), answers) == ("merge" if same else "keep")


def test_an_undone_merge_stops_its_own_names_only():
    undone = [Answer(thing(name), thing(f"{name} Ltd"), False, undid_merge=True) for name in ("Norvik", "Quenby")]
    assert opinion(thing("Norvik"), thing("Norvik Inc."), undone).stopped_by == "undone_merge"
    assert outcome(thing("Veltrane"), thing("Veltrane Ltd"), undone) == "merge"


def test_a_habit_on_a_pair_of_types_blocks_the_rule():
    kept = [Answer(thing(f"Firm{letter}"), thing(f"Firm{letter} Ltd"), False) for letter in "abcdefghijklmnopqrst"]
    assert opinion(thing("Veltrane"), thing("Veltrane Ltd"), kept).stopped_by == "history"


def test_empty_and_huge_profiles_are_judged():
    hub = Profile(("Hub",), "", {"^member": tuple(map(str, range(5000))), "note": ("word " * 5000,), "none": ()})
    assert outcome(Profile(("?",)), hub) != "merge"
    assert Judge([], Schema(), []).judge([]) == []


@pytest.mark.parametrize(
    "value",
    ["unknown", "N/A", "none", "-", "0", "000000000", "00-0000000", "tbd", "Not provided", "无", "未知", "ｎ／ａ"],
)
def test_a_placeholder_is_no_value_at_all(value):
    for one, other, kind in (("白鹭科技", "Acme Freight", "company"), ("Iris Okafor", "Iris Okafor", "person")):
        bare = opinion(Profile((one,), kind), Profile((other,), kind))
        assert opinion(thing(one, kind, tax_id=value), thing(other, kind, tax_id=value)) == bare
    assert outcome(thing("Acme", tax_id=value), thing("Acme Ltd", tax_id="91-555")) == "merge"


def test_zero_is_a_value_where_it_identifies_nothing():
    assert outcome(thing("Acme", staff="0"), thing("Acme Ltd", staff="950")) != "merge"
    assert outcome(thing("Acme", staff="unknown"), thing("Acme Ltd", staff="950")) == "merge"


def waiting(profile):
    return replace(profile, unratified=frozenset({("tax_id", profile.facts["tax_id"][0])}))


@pytest.mark.parametrize("other", ["白鹭科技", "Harbor Freight", "Quayside Fund"])
def test_an_unratified_identifier_needs_support_from_the_names(other):
    left, right = thing("Acme Freight", tax_id="91-555"), thing(other, tax_id="91555")
    assert opinion(waiting(left), right).stopped_by == opinion(left, waiting(right)).stopped_by == "rule"


def test_an_identifier_merges_when_it_is_ratified_or_the_names_agree():
    left = thing("Acme Freight", tax_id="91-555")
    assert outcome(left, thing("白鹭科技", tax_id="91-555")) == "merge"
    assert outcome(waiting(left), waiting(thing("Acme Freight Ltd", tax_id="91-555"))) == "merge"


def test_holders_of_an_identifier_count_once_if_their_names_agree():
    names = ["Iris Okafor"] * 8 + [
        "I. Okafor",
        "Dr. Iris Okafor",
        "Okafor",
        "Iris N. Okafor",
        "Okafor, Iris",
        "Iris Okafur",
    ]
    people = [thing(name, "person", tax_id="91-555") for name in names]
    assert outcome(*people[:2], others=people[2:]) == "merge"
    strangers = [
        thing(f"{name} Okafor", "person", tax_id="91-555") for name in ("Tom", "Ana", "Ben", "Vic", "Joy", "Max")
    ]
    assert outcome(*people[:2], others=people[2:] + strangers) == "ask"


def test_linked_entities_are_never_merged():
    left, right = thing("Acme GmbH", subsidiary_of="Acme", tax_id="7"), thing("Acme", tax_id="7")
    for pair in ((left, right), (thing("Acme GmbH", subsidiary_of="Acme"), thing("Acme"))):
        assert outcome(*pair, link="subsidiary_of") == "ask"
        assert "subsidiary of" in opinion(*pair, link="subsidiary_of").reason
    merged = Answer(thing("Acme GmbH"), thing("Acme"), True)
    assert outcome(left, right, [merged], link="subsidiary_of") == "ask"
    assert outcome(thing("Harbor Trust"), thing("Quayside Fund"), link="owner") == "keep"


@pytest.mark.parametrize(
    "names",
    [
        *("星河|星河银行", "星河|星河医院", "星河|星河（上海）", "星河|星河控股", "Acme|Acme Bank", "Acme|Acme (UK)"),
        *("Acme|Acme - Europe", "Acme|Acme (Graz)", "Acme|Acme Holdings", "Acme Ltd|Acme Group Ltd"),
    ],
)
def test_a_division_or_a_parent_is_never_merged(names):
    for facts in ({"tax_id": "91-555"}, {"phone": "+43 316 555 0199", "city": "Graz"}):
        assert outcome(*(thing(name, **facts) for name in names.split("|"))) != "merge"


def test_incompatible_types_limit_a_shared_identifier():
    def of(name, kind, *other_types):
        return replace(thing(name, kind, tax_id="7"), other_types=other_types)

    assert opinion(of("Mercury", "person"), of("Mercury", "product")).stopped_by == "type_conflict"
    assert opinion(of("Mercury", "product", "person"), of("Mercury", "product")).stopped_by == "type_conflict"
    assert opinion(of("Mercury", "company"), of("Mercury", "", "city")).stopped_by == "type_conflict"
    assert outcome(of("Mercury", "brand"), of("Mercury", "product")) == "merge"
    assert outcome(of("Mercury", "brand"), of("Mercuri", "product")) == "ask"
    assert outcome(of("Mercury", "product", "brand"), of("Mercuri", "product")) == "ask"
    assert outcome(thing("Iris Okafor", "person"), thing("Iris Okafor", "engineer")) == "ask"


def test_an_acronym_is_merged_with_the_name_that_gives_it_in_brackets():
    full = thing("World Health Organization (WHO)")
    assert outcome(thing("WHO"), full) == outcome(thing("WHO"), thing("世界卫生组织（WHO）")) == "merge"
    assert outcome(thing("WHO"), full, lookalikes=("World Health Organisation",)) == "merge"
    assert outcome(thing("WHO"), full, lookalikes=("World Hockey Organization",)) == "ask"
    assert outcome(thing("The Who"), full) != "merge"
