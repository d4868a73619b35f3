"""Describes a pair by numbers that mean the same in any base."""

from typing import NamedTuple

from rapidfuzz.distance import Indel

from governance.identity.names import Shape
from governance.identity.scorer.facts import NEAR, Comparison, compare_facts
from governance.identity.scorer.likeness import Overlap, overlap, weight
from governance.identity.scorer.rarity import Rarity
from governance.identity.scorer.reading import Reading, Text, read_profile
from governance.identity.shapes import MAY_STAND_FOR, NEVER_MERGED, ONE_NAME, naming_of
from governance.identity.terms import Profile, Schema
from graph.entity_types import PERSON

# Each feature, and the only way in which more of it may move the odds of a merge (0: either way).
DIRECTIONS = {
    "is_person": 0,
    "scripts_differ": 0,
    "no_facts": 0,
    "one_name": 1,
    "may_stand_for": 1,
    "never_merged": -1,
    "name_spelling": 1,
    "name_shared": 1,
    "name_of_shorter": 1,
    "name_of_longer": 1,
    "name_fewer_alone": -1,
    "name_more_alone": -1,
    "name_unexplained": -1,
    "name_numbers_clash": -1,
    "name_numbers_alone": -1,
    "name_numbers_shared": 1,
    "name_is_common": -1,
    "name_and_fact": 1,
    "code_shared": 1,
    "stated_code_shared": 1,
    "stated_code_alone": -1,
    "codes_clash": -1,
    "code_alone": -1,
    "rarest_shared": 1,
    "second_rarest_shared": 1,
    "all_shared": 1,
    "near_values": 1,
    "agreement": 1,
    "differing": -1,
    "most_varied_differing": -1,
    "whole_numbers_differing": -1,
    "lists_shared": 1,
    "lists_apart": -1,
    "fact_words_shared": 1,
    "rare_fact_words": 1,
    "named_by_the_other": -1,
}
_PLACES = {name: place for place, name in enumerate(DIRECTIONS)}
_RARE_WORD = 0.6


class Evidence(NamedTuple):
    general: list[float]  # in the order of DIRECTIONS
    local: dict[tuple[str, str], float]  # by predicate, type and shape: only a base's own answers can weigh these
    comparisons: list[Comparison]
    shared_code: str

    def amount(self, feature: str) -> float:
        return self.general[_PLACES[feature]]


def gather(left: Profile, right: Profile, rarity: Rarity, schema: Schema) -> Evidence:
    one, other = read_profile(left, schema.identifying), read_profile(right, schema.identifying)
    naming = naming_of(left, right)
    comparisons, shape = compare_facts(one, other, rarity, schema), naming.closest.shape
    shared_code, code_features = _codes(one, other, rarity)
    general = {
        "is_person": float(naming.family == PERSON),
        "scripts_differ": float(shape is Shape.INCOMPARABLE),
        "one_name": float(shape in ONE_NAME),
        "may_stand_for": float(shape in MAY_STAND_FOR),
        "never_merged": float(shape in NEVER_MERGED),
        "no_facts": float(not comparisons),
        **({} if shape is Shape.INCOMPARABLE else _names(one, other, rarity)),
        **code_features,
        **_facts(comparisons, naming.family),
        **_across_predicates(one, other, rarity),
    }
    # A rare value is shared by neighbours too, and a name by namesakes, but seldom both.
    general["name_and_fact"] = general.get("name_of_shorter", 0.0) * max(
        general["rarest_shared"], general["stated_code_shared"]
    )
    local = _by_predicate(comparisons, one, other) | {
        ("", f"type {naming.family or left.type}"): 1.0,
        ("", shape.name): 1.0,
    }
    return Evidence([general.get(name, 0.0) for name in DIRECTIONS], local, comparisons, shared_code)


def _names(left: Reading, right: Reading, rarity: Rarity) -> dict[str, float]:
    def closeness(pair: tuple[Overlap, Text, Text]) -> float:
        return pair[0].of_shorter + pair[0].of_longer

    pairs = ((overlap(one, other, rarity), one, other) for one in left.names for other in right.names)
    words, one, other = max(pairs, key=closeness)
    unexplained = (_missing(one.words, right), _missing(other.words, left))
    numbers_alone = sorted((len(one.digits - other.digits), len(other.digits - one.digits)))
    return {
        "name_spelling": Indel.normalized_similarity(one.bare, other.bare),
        "name_is_common": _damped(max(rarity.bearers(one) - 2, 0), 2) if one.bare == other.bare else 0.0,
        "name_shared": _damped(words.shared, 2),
        "name_of_shorter": words.of_shorter,
        "name_of_longer": words.of_longer,
        "name_fewer_alone": _damped(words.fewer_alone, 1),
        "name_more_alone": _damped(words.more_alone, 2),
        "name_unexplained": _damped(min(weight(missing, rarity) for missing in unexplained), 1),
        "name_numbers_clash": _damped(numbers_alone[0], 1),
        "name_numbers_alone": _damped(numbers_alone[1], 2),
        "name_numbers_shared": float(bool(one.digits and other.digits) and not numbers_alone[0]),
    }


def _missing(words: frozenset[str], other: Reading) -> frozenset[str]:
    return frozenset(word for word in words - other.words if len(word) < 4 or word not in other.bare)


def _codes(left: Reading, right: Reading, rarity: Rarity) -> tuple[str, dict[str, float]]:
    """A model or phone number counts wherever it stands: one side's fact is often part of the other's name."""
    ones, others = _rare_codes(left, rarity), _rare_codes(right, rarity)
    shared = {code: rare for code, rare in ones.items() if _holds(right, code)}
    shared |= {code: rare for code, rare in others.items() if _holds(left, code)}
    alone = sorted(
        max((rare for code, rare in side.items() if code not in shared), default=0) for side in (ones, others)
    )
    best = max(sorted(shared), key=shared.__getitem__, default="")
    strength = shared.get(best, 0.0)
    stated = {
        code: rare for code, rare in (ones | others).items() if code in left.stated_codes or code in right.stated_codes
    }
    stated_shared = max((rare for code, rare in stated.items() if code in shared), default=0.0)
    stated_alone = max((rare for code, rare in stated.items() if code not in shared), default=0.0)
    return best, {
        "stated_code_shared": stated_shared,
        "stated_code_alone": stated_alone * (1 - stated_shared),
        "code_shared": strength,
        "codes_clash": alone[0] * (1 - strength),
        "code_alone": alone[1] * (1 - strength),
    }


def _rare_codes(reading: Reading, rarity: Rarity) -> dict[str, float]:
    # Short ones are often sizes or years, and meet by chance.
    return {code: rarity.of_code(code) * min(1, (len(code) - 2) / 4) for code in reading.codes}


def _holds(reading: Reading, code: str) -> bool:
    return code in reading.codes or code in reading.words or (len(code) > 4 and code in reading.bare)


def _facts(comparisons: list[Comparison], family: str) -> dict[str, float]:
    rarest = [*sorted((max(each.rarities) for each in comparisons if each.rarities), reverse=True), 0.0, 0.0]
    differing = [each for each in comparisons if each.differs]
    lists = [each for each in comparisons if each.is_many]
    numbers_differ = any(each.figures_differ and each.one.number is not None for each in differing)
    balance = sum(each.variety * (2 * each.likeness - 1) for each in comparisons if each.rarities or not each.is_many)
    return {
        "rarest_shared": rarest[0],
        "second_rarest_shared": rarest[1],
        "all_shared": _damped(sum(sum(each.rarities) for each in comparisons), 2),
        "near_values": _damped(sum(each.variety for each in comparisons if NEAR <= each.likeness < 1), 1),
        "agreement": balance / (0.5 + sum(each.variety for each in comparisons)),
        "differing": _damped(len(differing), 2),
        "most_varied_differing": max((each.variety for each in differing), default=0.0),
        "whole_numbers_differing": float(family != PERSON and numbers_differ),
        "lists_shared": max((each.share * max(each.rarities) for each in lists if each.rarities), default=0.0),
        "lists_apart": max((each.variety for each in lists if each.likeness < NEAR), default=0.0),
    }


def _across_predicates(left: Reading, right: Reading, rarity: Rarity) -> dict[str, float]:
    """Two sources seldom name their predicates alike."""
    shared = left.fact_words & right.fact_words
    fewer = min(weight(left.fact_words, rarity), weight(right.fact_words, rarity))
    is_named = any(
        value.bare == theirs.names[0].bare != own.names[0].bare
        for own, theirs in ((left, right), (right, left))
        for values in own.facts.values()
        for value in values
    )
    return {
        "fact_words_shared": weight(shared, rarity) / (1 + fewer),
        "rare_fact_words": _damped(sum(rare for rare in map(rarity.of_word, shared) if rare >= _RARE_WORD), 2),
        "named_by_the_other": float(is_named),
    }


def _by_predicate(comparisons: list[Comparison], left: Reading, right: Reading) -> dict[tuple[str, str], float]:
    features = {}
    for each in comparisons:
        features[each.predicate, "likeness"] = 2 * each.likeness - 1
        features[each.predicate, "shared" if each.rarities else "not shared"] = 1.0
        if each.rarities:
            features[each.predicate, "rarity"] = max(each.rarities)
    for own, theirs in ((left, right), (right, left)):
        for predicate in own.facts.keys() - theirs.facts.keys():
            bare = own.facts[predicate][0].bare
            features[predicate, "elsewhere" if len(bare) > 3 and bare in theirs.bare else "alone"] = 1.0
    return features


def _damped(amount: float, half: float) -> float:
    """From 0 to 1, so that a long profile cannot outweigh everything else."""
    return amount / (amount + half)
