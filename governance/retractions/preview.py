"""What a retraction would do to the facts that are served."""

import random
from dataclasses import dataclass

from django.utils import timezone

from governance.gate.lineage import revisions_without
from governance.models import Retraction
from governance.rehearsal import SAMPLE, Rehearsal, keys_of
from governance.routing.terms import NEVER
from governance.slots.loading import GONE, key_of
from graph import rows
from graph.clusters import show_heads
from graph.models import Claim, Fact
from graph.setup import Setup


@dataclass(frozen=True, slots=True)
class Preview:
    observations: int
    facts: int  # those that fall, of the ones that hold now or will
    returning: int  # values that it had displaced or held up
    sample: list[Fact]
    exact: bool


def preview_retraction(setup: Setup, retraction: Retraction) -> Preview:
    observations, claims = retraction.marked(None)
    keys = keys_of(setup, claims)
    restored = revisions_without(setup, observations.filter(revising=True), retracting=True)
    revived = [
        claim for claim in rows.select(Claim, "observation_id", (o.id for o in restored)) if claim.id not in keys
    ]

    rehearsal = Rehearsal(setup, [*keys.values(), *(key_of(setup, claim) for claim in revived)])
    rehearsal.suppose([*restored, *(claim for claim in revived if claim.tier == GONE)])
    falling: list[Fact] = []
    now, returning = timezone.now(), 0
    for slot, outcome in rehearsal.outcomes(without=keys):
        before = {
            (fact.value_key, max(fact.valid_from, now)): fact for fact in slot.facts if (fact.valid_to or NEVER) > now
        }
        after = [ratified for ratified in outcome.ratifications if ratified.end > now and not ratified.stance[1]]
        for (value, since), fact in before.items():
            if not any(one.stance[0] == value and one.start <= since < one.end for one in after):
                falling.append(fact)
        returning += len({one.stance[0] for one in after} - {value for value, _ in before})
    sample = random.sample(falling, min(len(falling), SAMPLE))
    show_heads(sample)
    counts = observations.count(), rehearsal.in_all(len(falling)), rehearsal.in_all(returning)
    return Preview(*counts, sample, rehearsal.exact)
