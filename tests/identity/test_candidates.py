import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.identity.candidates import HOLDERS_PER_KEY, MOST_KEYS, keys_of, looks_alike, shortlist
from governance.identity.terms import Profile, Schema

SCHEMA = Schema(identifying=frozenset({"tax_id"}))


def entity(name, kind="", key=None, **facts):
    keys = {1: frozenset({key})} if key else {}
    return Profile((name,), kind, {predicate: (value,) for predicate, value in facts.items()}, keys)


class Index:
    """The table of keys, in memory."""

    def __init__(self, profiles=()):
        self.profiles, self.holders, self.pairs, self.loaded = [], defaultdict(list), [], 0
        for profile in profiles:
            self.add(profile)

    def add(self, profile):
        keys = keys_of(profile, SCHEMA)
        listed = shortlist(keys, {key: self.holders[key][-HOLDERS_PER_KEY:] for key in keys.sought})
        found = [self.profiles[id_] for id_ in listed if looks_alike(profile, self.profiles[id_], SCHEMA)]
        self.loaded += len(listed)
        self.pairs += [(profile, other) for other in found]
        for key in keys.stored:
            self.holders[key].append(len(self.profiles))
        self.profiles.append(profile)
        return found


def invented_names(count):
    draw = random.Random(1)

    def word():
        return "".join(draw.choice("bdfgklmnprstvz") + draw.choice("aeiou") for _ in range(3)).title()

    return [f"{word()} {draw.choice(['Mills', 'Logistics', 'Machines', word()])}" for _ in range(count)]


ALIKE = [
    (entity("Okafor", "person"), entity("Iris Okafor", "person")),
    (entity("Ms. Okafor", "person"), entity("Iris Okafor", "person")),
    (entity("I. Okafor", "person"), entity("Iris Ngozi Okafor", "person")),
    (entity("Iris Okafor", "person"), entity("Iris Okafur", "person")),
    (entity("IBM"), entity("International Business Machines")),
    (entity("北大"), entity("北京大学")),
    (entity("发改委"), entity("国家发展和改革委员会")),
    (entity("张伟", "person"), entity("Zhang Wei", "person")),
    (entity("张伟"), entity("Wei Zhang")),
    (entity("张伟", "person", key="E-104"), entity("张伟", "person")),
    (entity("青松物流"), entity("青松物流有限公司")),
    (entity("青松物流"), entity("Qingsong Logistics")),
    (entity("上海白鹭科技有限公司", "company"), entity("Shanghai Bailu Technology Co., Ltd.", "company")),
    (entity("WHO"), entity("World Health Organization (WHO)")),
    (entity("Veltrane"), entity("Veltrame")),
    (entity("Veltrane Optics"), entity("Veltrame Optics")),
    (entity("Tallow Mills"), entity("Tallow Mills GmbH")),
    (entity("Tallow Mills", key="1"), entity("Tallow Mills GmbH", key="2")),
    (entity("iPhone 15 Pro"), entity("Apple iPhone 15 Pro")),
    (entity("PO-1042"), entity("PO 1042")),
    (entity("PO-1", tax_id="91-555"), entity("PO-2", tax_id="91 555")),
    (entity("Mercury", "person", tax_id="7"), entity("Quenby", "company", tax_id="7")),
    (entity("Blue Door", phone="212/627 -8273"), entity("La Porte", tel="+1 (212) 627-8273")),
    (entity("Ann Lee", key="1", mail="ann@example.org"), entity("Ann Lee", key="2", mail="Ann@example.org")),
]


@pytest.mark.parametrize("pair", ALIKE, ids=lambda pair: "/".join(side.names[0] for side in pair))
def test_lookalikes_are_found_in_either_order(pair):
    for first, second in (pair, pair[::-1]):
        assert Index([first]).add(second) == [first]


def test_lookalikes_are_found_in_a_crowd():
    index = Index([first for first, _ in ALIKE] + [entity(name) for name in invented_names(3000)])
    assert len(index.pairs) < 300
    for first, second in ALIKE:
        assert first in index.add(second), second.names


@pytest.mark.parametrize(
    "pair",
    [
        (entity("Alder", tag="known", city="Graz"), entity("Birch", tag="known", city="Graz")),
        (entity("Alder", due="2026-10-06", cost="1250000"), entity("Birch", due="2026-10-06", cost="1250000")),
        (entity("Alder", size="1024gb", at="7:10aDec1"), entity("Birch", size="1024gb", at="7:10aDec1")),
        (entity("张伟", "person", key="E-104", city="北京"), entity("张伟", "person", key="E-877", city="北京")),
        (entity("Iris Okafor", "person"), entity("Tomas Okafor", "person")),
        (entity("Acme Freight"), entity("Acme Textiles")),
        (entity("Acme Annual Report 2024"), entity("Quenby Annual Report 2024")),
        (entity("PO-1042", phone="212-627-8273"), entity("PO-1043", phone="212-627-8273")),
        (entity("PO-1042"), entity("SO-1042")),
        (entity("白鹭科技", tax_id="unknown"), entity("Acme Freight", tax_id="unknown")),
        (entity("Alder", tax_id="0", phone="000-000-0000"), entity("Birch", tax_id="0", phone="000-000-0000")),
        (entity("上海青松物流"), entity("Shanghai Bailu Technology")),
        (entity("青松物流"), entity("Qingsong Li", "person")),
        (entity("Jordan", "place"), entity("Iris Jordan", "person")),
    ],
    ids=lambda pair: "/".join(side.names[0] for side in pair),
)
def test_others_make_no_pair(pair):
    assert not Index(pair).pairs
    assert not Index(pair[::-1]).pairs


@pytest.mark.parametrize(
    "pattern",
    ["PO-{}", "Order {}", "订单{}", "AA-{}-DFW-MCO 2011-12-01", "Boiler Inspection Notice BN-2031-{}"],
)
def test_a_series_loads_nothing(pattern):
    facts = {"status": "delivered", "city": "Graz", "departs": "12/01/2011 7:10 a.m."}
    assert Index(entity(pattern.format(n), **facts) for n in range(500)).loaded == 0


def test_a_brand_that_many_names_start_with_finds_none():
    trades = ["物流", "食品", "纺织", "建材", "药业", "家具"]
    assert not Index(entity(f"青松{trade}") for trade in trades).add(entity("Qingsong Optics"))


def test_two_legs_of_a_flight_make_no_pair():
    assert not Index([entity("AA-1434-DFW-MCO 2011-12-01"), entity("AA-1434-MCO-DFW 2011-12-01")]).pairs


def test_a_crowd_of_namesakes_stays_linear_and_a_shared_value_still_finds_the_oldest():
    oldest = entity("Wei Zhang", "person", born="1971-03-09")
    index = Index([oldest] + [entity("Wei Zhang", "person") for _ in range(1000)])
    assert index.loaded < 6 * 1000
    assert index.add(entity("Wei Zhang", "person", born="1971-03-09"))[0] is oldest


def test_keys_are_few_and_hide_values():
    assert len(keys_of(entity("PO-1042", status="delivered"), SCHEMA).stored) <= 3
    facts = {f"p{n}": (f"secret{n}@example.org",) for n in range(500)} | {"tax_id": ("secret-1",)}
    keys = keys_of(Profile(tuple(invented_names(50)), "", facts), SCHEMA)
    assert max(len(keys.stored), len(keys.sought)) <= MOST_KEYS
    assert not any("secret" in key for key in keys.stored | keys.sought)


TEXTS = st.text(max_size=90) | st.text("ab 1-北京大学(.\0", max_size=90)


@settings(max_examples=200)
@given(TEXTS, TEXTS, st.sampled_from(["", "person", "company"]))
def test_any_entity_has_keys_that_fit_and_finds_its_twin(name, value, kind):
    one, twin = (entity(name, kind, note=value) for _ in range(2))
    keys = keys_of(one, SCHEMA)
    assert all(len(key) <= 60 and "\0" not in key for key in keys.stored | keys.sought)
    assert Index([one]).add(twin) == [one]
