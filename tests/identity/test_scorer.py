"""The local scorer, on a made-up base."""

import random
from dataclasses import replace

import pytest

from governance.identity.judge import Judge
from governance.identity.terms import Answer, Case, Profile, Schema


def word(chance):
    return "".join(chance.choice("bdfgklmnprstv") + chance.choice("aeiou") for _ in range(4)).title()


def person(chance):
    facts = {
        "city": chance.choice(["Graz", "Linz", "Wels"]),
        "phone": f"+43 {chance.randrange(10**8, 10**9)}",
        "employer": word(chance),
        "desk": f"{chance.choice('ABC')} wing",
    }
    return Profile((f"{word(chance)} {word(chance)}",), "person", {name: (value,) for name, value in facts.items()})


@pytest.fixture(scope="module")
def people():
    chance = random.Random(0)
    return [person(chance) for _ in range(300)]


def only(profile, *predicates, **more):
    facts = {name: profile.facts[name] for name in predicates} | {name: (value,) for name, value in more.items()}
    return replace(profile, facts=facts)


def opinion(sample, left, right, answers=()):
    return Judge(sample, Schema(), answers).judge([Case(left, right)])[0]


def test_rare_shared_values_merge_and_are_named(people):
    found = opinion(people, people[0], only(people[0], "phone", "employer"))
    assert (found.action, found.applies, found.by) == ("merge", True, "scorer")
    assert people[0].facts["phone"][0] in found.reason


def test_a_common_shared_value_decides_nothing(people):
    assert not opinion(people, people[0], only(people[0], "city")).applies


def test_the_same_value_counts_for_less_where_it_is_common(people):
    left, right = people[0], only(people[0], "employer", "phone")
    colleagues = [replace(each, facts=left.facts) for each in people]
    assert not opinion(colleagues, left, right).applies


def test_neighbours_count(people):
    left = replace(people[0], facts={"^author": ("Tidal Mills of Styria", "On Weirs"), "^owner": ("Kestrel Yard",)})
    found = opinion(people, left, replace(left))
    assert (found.action, found.applies) == ("merge", True)
    assert "a link from" in found.reason


def test_strangers_are_kept_apart_in_either_order(people):
    judge = Judge(people, Schema(), [])
    forth = judge.judge([Case(*pair) for pair in zip(people[:50], people[50:100], strict=True)])
    back = judge.judge([Case(*pair) for pair in zip(people[50:100], people[:50], strict=True)])
    assert {(each.action, each.applies) for each in forth} == {("keep", True)}
    assert [each.confidence for each in forth] == pytest.approx([each.confidence for each in back])


def test_an_edition_of_another_year_is_not_merged(people):
    facts = {"author": ("Iris Okafor", "Tomas Lind", "Ana Varga"), "publisher": ("Kestrel Press",)}
    first, second = (Profile(("Tidal Mills of Styria",), "book", facts | {"year": (y,)}) for y in ("1997", "2002"))
    assert not opinion([*people, first, second], first, second).applies


def by_desk(profile, same):
    """In this base, namesakes are one person exactly when they sit in the same wing."""
    other = only(profile, "employer", "desk") if same else only(profile, "employer", desk="annex")
    return Answer(profile, other, same)


def test_it_learns_which_predicate_matters(people):
    answers = [by_desk(each, number % 2 == 0) for number, each in enumerate(people[:80])]
    pair = by_desk(people[100], False)
    assert not opinion(people, pair.left, pair.right).applies
    assert not opinion(people, pair.left, pair.right, [replace(each, teaches=False) for each in answers]).applies
    taught = opinion(people, pair.left, pair.right, answers)
    assert (taught.action, taught.applies) == ("keep", True)
    assert "desk" in taught.reason


@pytest.mark.parametrize("count", [1, 5, 20])
def test_one_sided_answers_do_not_drag_other_pairs(people, count):
    merged = [Answer(each, only(each, "city"), True) for each in people[:count]]
    assert opinion(people, people[100], people[101], merged).action == "keep"
    assert not opinion(people, people[100], only(people[100], "city"), merged).applies
    kept = [replace(each, same=False) for each in merged]
    assert opinion(people, people[100], only(people[100], "phone", "employer", "city"), kept).action == "merge"


@pytest.mark.parametrize("same", [True, False])
@pytest.mark.parametrize("contrary", [0, 2, 9])
def test_one_sided_answers_decide_nothing_new(people, same, contrary):
    kinds = [("city",), ("employer",), ("city", "desk"), ("employer", "desk"), ("phone",)]
    pairs = [
        (each, only(each, *kinds[at % 5], **({"desk": "annex"} if at % 2 else {}))) for at, each in enumerate(people)
    ]
    answers = [Answer(*pair, same != (at < contrary)) for at, pair in enumerate(pairs[:40])]
    cases = [Case(*pair) for pair in pairs[40:]]
    untaught, taught = (Judge(people, Schema(), given).judge(cases) for given in ([], answers))
    for before, after in zip(untaught, taught, strict=True):
        assert not after.applies or (before.applies and before.action == after.action)
