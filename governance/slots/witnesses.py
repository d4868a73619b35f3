"""Turns claims, and their observations as far as they bear on independence, into the terms of routing."""

from governance.change import Stored
from governance.gate.lineage import parents_above
from governance.routing.terms import NEVER, Said, Witness
from governance.rules.coverage import licence_of
from graph import rows
from graph.models import NOTE, Claim, Observation
from graph.reach import origins
from graph.setup import Setup, current_setup

_NEEDED = "id source_id author audience said_at text address derived revising replaced imported_id"


def witnesses_of(base: Stored, observation_ids: set[int]) -> dict[int, Witness]:
    observations = [observation for observation in base.unsaved(Observation) if observation.id in observation_ids]
    stored = observation_ids - {observation.id for observation in observations}
    observations += rows.select(Observation, "id", stored, only=_NEEDED)
    if any(observation.source_id not in base.setup.sources for observation in observations):
        base.setup = current_setup(base.setup.id)  # With no lock, an import may have just brought the source in.
    linked = [o.address for o in observations if o.derived or o.revising]
    lineages = origins(parents_above(linked)) if linked else {}
    return {observation.id: _witness(base.setup, observation, lineages) for observation in observations}


def _witness(setup: Setup, observation: Observation, lineages: dict[str, frozenset[str]]) -> Witness:
    source, address = setup.sources[observation.source_id], observation.address
    lineage = lineages.get(address) or frozenset((address,))
    witness = Witness(
        source.id, "", observation.said_at, observation.text, lineage, setup.copies[source.id], observation.replaced
    )
    witness.imported = observation.imported_id
    if observation.author:
        witness.author, witness.people = setup.identity(observation.author), setup.people_at(observation.author)
    elif source.hand_entered:
        # The empty name ties two such rows in a base that has no members yet.
        witness.people = frozenset(("", *setup.members))
    if observation.audience:
        witness.readers = frozenset().union(*map(setup.people_at, observation.audience))
    if source.shares_errors_with:
        witness.errs_with = frozenset(source.shares_errors_with)
    return witness


def said_of(setup: Setup, claim: Claim, witness: Witness, subject: str) -> Said:
    said = Said(
        claim.id,
        (claim.value_key, claim.ends),
        witness,
        claim.valid_from or witness.said_at,
        claim.valid_to or NEVER,
        claim.doubt,
        claim.authority,
        claim.may_echo,
        # A note is prose itself, so two that match word for word are one repeating the other.
        (subject,) if setup.predicates[claim.predicate_id].name == NOTE else (subject, claim.value),
    )
    if setup.rules:
        said.trust = licence_of(setup.rules.get(claim.trusted_by or 0))
        said.weighing = licence_of(setup.rules.get(claim.weighed_by or 0))
        said.contests = claim.contests
    return said


def said_by_id(base: Stored, claims: list[Claim]) -> dict[int, Said]:
    """For claims that are weighed outside routing."""
    witnesses = witnesses_of(base, {claim.observation_id for claim in claims})
    base.clusters.load(claim.subject_id for claim in claims)
    return {
        claim.id: said_of(base.setup, claim, witnesses[claim.observation_id], base.clusters.head(claim.subject_id).name)
        for claim in claims
    }
