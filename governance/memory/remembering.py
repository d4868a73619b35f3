"""Writes a user's words that have no message id, and tells a retry from a change of mind."""

from collections import defaultdict
from collections.abc import Collection

from governance.gate.receipts import Written
from governance.gate.writing import write_observations
from governance.inputs import ObservationIn
from governance.routing.terms import are_rivals
from graph.access import Caller
from graph.errors import Refusal
from graph.models import Claim
from graph.text import digest


def write_one(caller: Caller, said: ObservationIn) -> Written:
    [result] = write_observations(caller, [said])
    if isinstance(result, Refusal):
        raise result
    return result


def write_once(caller: Caller, said: ObservationIn, *, replacing: Collection[int]) -> Written:
    """The same words again are a retry, unless something has overtaken them: "Graz", "Linz", and "Graz" once more.

    `replacing` holds the positions of the claims that replace other values.
    """
    # With the token's digest, a reader of the ref cannot test guesses at words that were erased.
    ref = digest(caller.token and caller.token.digest, said.content())
    while True:
        written = write_one(caller, said.model_copy(update={"ref": ref}))
        if written.new or not (overtaken_by := _overtaken_by(written, len(said.claims), replacing)):
            return written
        ref = digest(ref, overtaken_by)


def _overtaken_by(written: Written, count: int, replacing: Collection[int]) -> int:
    """The id of the latest retraction or rival claim since, or zero."""
    claims = written.claims[:count]
    repeated = {(claim.subject_id, claim.predicate_id, claim.value_key, claim.ends) for claim in claims}
    since = Claim.objects.filter(subject__in={c.subject_id for c in claims}, id__gt=written.claims[-1].id, doubt="")
    later = defaultdict(list)
    for other in since.only("subject_id", "predicate_id", "value_key", "ends"):
        if (other.subject_id, other.predicate_id, other.value_key, other.ends) not in repeated:
            later[other.subject_id, other.predicate_id].append((other.id, (other.value_key, other.ends)))
    latest = 0
    for position, claim in enumerate(claims):
        many = position not in replacing and written.setup.predicates[claim.predicate_id].many
        own, others = (claim.value_key, claim.ends), later[claim.subject_id, claim.predicate_id]
        rivals = (other_id for other_id, stance in others if are_rivals(own, stance, many=many))
        latest = max(latest, claim.retracted_by or 0, *rivals)
    return latest
