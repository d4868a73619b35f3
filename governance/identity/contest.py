"""One entity can match two that exclude each other, such as two records of one source. Then at most one is right."""

from collections.abc import Iterable
from dataclasses import replace

from governance.identity.specific_values import plain_identifier
from governance.identity.terms import MERGE, Opinion, Profile, Schema
from governance.identity.verdict import however
from graph.phrases import phrase

# How many times better its odds must be than its rival's for a merge to apply.
LEAD = 4


def exclude_each_other(one: Profile, other: Profile, schema: Schema) -> bool:
    if one.is_keyed_apart_from(other):
        return True
    shared = schema.identifying & one.facts.keys() & other.facts.keys()
    return any(
        {*map(plain_identifier, one.facts[name])}.isdisjoint(map(plain_identifier, other.facts[name]))
        for name in shared
    )


def _odds(opinion: Opinion) -> float:
    return opinion.confidence / max(1 - opinion.confidence, 1e-6)


def against_rivals(opinion: Opinion, rivals: Iterable[tuple[Profile, Opinion]]) -> Opinion:
    """Each rival excludes one side of the merge, and comes with the opinion on it and the other side."""
    for rival, its in rivals:
        if its.action == MERGE and _odds(opinion) < LEAD * _odds(its):
            reason = however(opinion.reason, phrase("another “%(name)s” fits too", name=rival.names[0]))
            return replace(opinion, applies=False, stopped_by="rival", reason=reason)
    return opinion
