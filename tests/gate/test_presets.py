import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.setup.presets import read_preset
from governance.setup.tokens import issue_staff_token
from tests.world import Api, World

PRESETS = ["software", "purchasing", "crm"]


def by(key, rows):
    return {row[key]: row for row in rows}


@pytest.fixture
def empty(world):
    """Staff, at the address of a base that does not exist yet."""
    return Api(f"{world.slug}-new", issue_staff_token(world.staff_email))


@pytest.mark.parametrize("name", PRESETS)
def test_a_new_base_gets_the_whole_preset_and_a_second_time_changes_nothing(empty, name):
    made, preset = empty.ok("PUT", "", {"preset": name}), read_preset(name)
    predicates, sources = by("name", made["predicates"]), by("key", made["sources"])
    for predicate in preset.predicates:
        assert predicate.model_dump(exclude_unset=True).items() <= predicates[predicate.name].items()
    assert list(sources.values()) == [source.model_dump() for source in preset.sources]
    assert {name for source in preset.sources for name in source.settles} <= predicates.keys()
    assert not sources["mail"]["vouches"] and not sources["mail"]["settles"]

    ledger = empty.all("/ledger")
    assert empty.ok("PUT", "", {"preset": name}) == made == empty.ok("PUT", "", made)
    assert empty.all("/ledger") == ledger


def test_github_settles_a_merge_and_nothing_else(empty):
    empty.ok("PUT", "", {"preset": "software"})
    agent = Api(
        empty.root.rpartition("/")[2], empty.ok("POST", "/tokens", {"agent": "a", "sources": ["github"]})["token"]
    )
    said = {"合并请求状态": "merged", "merged_by": {"name": "ana"}, "merged_on": "2025-03-01", "priority": "high"}
    claims = [{"subject": {"name": "app#7"}, "predicate": name, "value": value} for name, value in said.items()]
    receipt = agent.ok("POST", "/observations", {"source": "github", "ref": "7", "claims": claims})
    assert [claim["rule"] for claim in receipt["claims"]] == ["settled", "settled", "settled", None]


def test_the_body_wins_field_by_field(empty):
    body = {
        "preset": "purchasing",
        "predicates": [
            {"name": "Delivery Date", "aliases": ["due"]},
            {"name": "qty", "value": "text"},
            {"name": "part_of", "value": "text"},
        ],
        "sources": [{"key": "ERP", "date_order": "DMY"}, {"key": "conversation", "vouches": False}],
    }
    made = empty.ok("PUT", "", body)
    predicates, sources = by("name", made["predicates"]), by("key", made["sources"])
    assert (predicates["Delivery Date"]["value"], predicates["Delivery Date"]["aliases"]) == ("date", ["due"])
    assert predicates["quantity"]["aliases"] == ["数量"] and not predicates["part_of"]["transitive"]
    assert (sources["ERP"]["settles"], sources["ERP"]["date_order"]) == (["order_status"], "DMY")
    assert not sources["conversation"]["vouches"]
    assert empty.ok("PUT", "", body) == made


def test_it_declares_what_agents_used_but_keeps_a_persons_answer(world):
    world.say("mail", "order_date", "March 3, 2025")
    world.say("mail", "currency", "EUR")
    world.say("carrier", "currency", "USD")
    world.answer(world.card("cardinality"), "many")
    predicates = by("name", world.set_up(preset="purchasing")["predicates"])
    assert predicates["order_date"]["value"] == "date" and predicates["currency"]["many"]
    assert world.say("carrier", "下单日期", "2025-03-03")["rule"] == "corroborated"


def test_an_unknown_preset_is_refused_by_name(world):
    refusal = world.staff.refusal("PUT", "", {"preset": "../inputs"})
    assert refusal["field"] == "preset" and "purchasing" in refusal["message"]


NAMES = sorted(
    {name for preset in PRESETS for p in read_preset(preset).predicates for name in (p.name, *p.aliases, p.inverse)}
    - {"", "eta", "tax_id"}  # The world has these already.
)


@settings(max_examples=8)
@given(st.lists(st.sampled_from(NAMES), min_size=2, max_size=30, unique=True), st.permutations(PRESETS))
def test_no_preset_fails_on_or_changes_what_a_base_declared(database, names, order):
    world = World()
    own = [
        {"name": n.upper(), "value": "boolean", "aliases": [a]} for n, a in zip(names[::2], names[1::2], strict=False)
    ]
    before = world.set_up(predicates=own)
    for name in order:
        after = world.set_up(preset=name)
        for kind in ("predicates", "sources"):
            assert after[kind][: len(before[kind])] == before[kind]
        assert world.set_up(preset=name) == after
        before = after
