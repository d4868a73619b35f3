"""Reads observations as far as they bear on independence."""

from governance.change import Change
from governance.lineage import parents_above
from governance.routing.terms import Witness
from graph import rows
from graph.models import Observation
from graph.reach import origins
from graph.setup import Setup

_NEEDED = "id source_id author audience said_at text address derived revising replaced"


def witnesses_of(change: Change, observation_ids: set[int]) -> dict[int, Witness]:
    observations = [observation for observation in change.unsaved(Observation) if observation.id in observation_ids]
    stored = observation_ids - {observation.id for observation in observations}
    observations += rows.select(Observation, "id", stored, only=_NEEDED)
    linked = [o.address for o in observations if o.derived or o.revising]
    lineages = origins(parents_above(linked)) if linked else {}
    return {observation.id: _witness(change.setup, observation, lineages) for observation in observations}


def _witness(setup: Setup, observation: Observation, lineages: dict[str, frozenset[str]]) -> Witness:
    source, address = setup.sources[observation.source_id], observation.address
    lineage = lineages.get(address) or frozenset((address,))
    witness = Witness(
        source.id, "", observation.said_at, observation.text, lineage, setup.copies[source.id], observation.replaced
    )
    if observation.author:
        witness.author, witness.people = setup.identity(observation.author), setup.people_at(observation.author)
    elif source.hand_entered:
        witness.people = frozenset(setup.members)
    if observation.audience:
        witness.readers = frozenset().union(*map(setup.people_at, observation.audience))
    if source.shares_errors_with:
        witness.errs_with = frozenset(source.shares_errors_with)
    return witness
