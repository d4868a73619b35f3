"""Compares what two profiles say, predicate by predicate."""

from typing import NamedTuple

from governance.identity.scorer.likeness import value_likeness
from governance.identity.scorer.rarity import Rarity
from governance.identity.scorer.reading import Reading, Text
from governance.identity.terms import INCOMING, Schema

NEAR, UNLIKE = 0.7, 0.4
_MAX_LOOSE_VALUES = 4


class Comparison(NamedTuple):
    predicate: str
    one: Text  # the rarest shared value, or else the closest two
    other: Text
    likeness: float  # 1 only when a value is shared
    rarities: tuple[float, ...]  # of each shared value
    share: float  # of the values of the side with fewer, how many are shared
    variety: float
    is_many: bool  # further values add to it, so different ones do not disagree

    @property
    def differs(self) -> bool:
        return self.likeness < UNLIKE and not self.is_many

    @property
    def figures_differ(self) -> bool:
        """A year, a date or a serial number is not reworded from source to source, as text is."""
        return self.differs and self.one.bare.isdigit() and self.other.bare.isdigit()


def compare_facts(left: Reading, right: Reading, rarity: Rarity, schema: Schema) -> list[Comparison]:
    found = []
    for predicate in sorted(left.facts.keys() & right.facts.keys()):
        ones, others = left.facts[predicate], right.facts[predicate]
        is_many = predicate not in schema.single and (
            predicate in schema.many
            or predicate in rarity.often_many
            or predicate.startswith(INCOMING)
            or len(ones) + len(others) > 2
        )
        variety, theirs = rarity.variety(predicate), {other.bare for other in others}
        if shared := {one: rarity.of_value(predicate, one) for one in ones if one.bare in theirs}:
            rarest, share = max(shared, key=shared.__getitem__), len(shared) / min(len(ones), len(others))
            found.append(Comparison(predicate, rarest, rarest, 1.0, tuple(shared.values()), share, variety, is_many))
        elif closest := _closest(ones, others, rarity):
            likeness, one, other = closest
            if likeness < NEAR and predicate in schema.many:
                continue  # the base says that other values are no disagreement
            found.append(Comparison(predicate, one, other, min(likeness, 0.95), (), 0.0, variety, is_many))
    return found


def _closest(ones: tuple[Text, ...], others: tuple[Text, ...], rarity: Rarity) -> tuple[float, Text, Text] | None:
    """None when the values are in scripts that cannot be compared."""
    is_one_each = len(ones) + len(others) == 2
    pairs = [
        (value_likeness(one, other, rarity) if is_one_each or not one.words.isdisjoint(other.words) else 0, one, other)
        for one in ones[:_MAX_LOOSE_VALUES]
        for other in others[:_MAX_LOOSE_VALUES]
        if one.is_unspaced == other.is_unspaced
    ]
    return max(pairs, key=lambda pair: pair[0], default=None)
