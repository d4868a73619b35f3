"""Reads stored claims again after the set-up changed: a new grant, or a predicate that now has a type."""

from governance.change import Change
from governance.gate.interpreting import INFERRED, UNREADABLE, Interpreter, TypedValue, read_value
from governance.gate.resolving import Resolver
from governance.language.support import Assertion
from governance.routing.terms import SETTLED, WAITING
from graph import rows
from graph.models import NOTE, Claim, Observation
from graph.values import served

_STAMPED = ["kind", "value", "object_id", "value_key", "doubt", "authority"]


def interpreter_for(change: Change, observation: Observation) -> Interpreter:
    return Interpreter(
        change.setup,
        change.setup.sources[observation.source_id],
        author=observation.author,
        said_at=observation.said_at,
        text=observation.text,
        derived=observation.derived,
        unverified=observation.unverified,
    )


def reread_claims(change: Change, slots: list[tuple[int, int]]) -> None:
    claims = sorted(rows.select(Claim, "subject_id predicate_id", slots), key=lambda claim: claim.id)
    change.clusters.load(claim.subject_id for claim in claims)
    observations = {o.id: o for o in rows.select(Observation, "id", (claim.observation_id for claim in claims))}
    claims = [claim for claim in claims if not observations[claim.observation_id].erased_by]
    interpreters = {o.id: interpreter_for(change, o) for o in observations.values()}
    retyped: list[tuple[Claim, TypedValue, int]] = []
    for claim in claims:
        interpreter, predicate = interpreters[claim.observation_id], change.setup.predicates[claim.predicate_id]
        kind = predicate.value or claim.kind
        try:
            # As text, a stored 1.234 would be ambiguous.
            value = read_value(
                served(claim) if kind == claim.kind == "number" else claim.value, kind, interpreter.source
            )
        except ValueError:
            claim.doubt = INFERRED if claim.doubt == INFERRED else UNREADABLE
            continue
        quote = claim.quote_in(observations[claim.observation_id].text)
        subject = change.clusters.entities[claim.subject_id].name
        assertion = Assertion(subject, value.typed, quote, claim.ends, predicate.name == NOTE)
        stamp = interpreter.stamp(assertion, predicate, inferred=claim.doubt == INFERRED)
        # A grant that was taken away leaves its stamp, and so the facts that stand on it.
        if stamp.authority and claim.authority != SETTLED:
            claim.authority = stamp.authority
        if claim.status in WAITING or value.kind != claim.kind:
            claim.doubt = stamp.doubt
        if value.kind != claim.kind:
            retyped.append((claim, value, interpreter.source.id))
    resolver = Resolver(change, [(source, v.mention) for _, v, source in retyped if v.mention], identified=False)
    for claim, value, source_id in retyped:
        object_id = resolver.resolve(source_id, value.mention, {}) if value.mention else None
        claim.__dict__.update(
            kind=value.kind,
            value=value.text,
            object_id=object_id,
            value_key=value.key(object_id and change.clusters.root(object_id)),
        )
    rows.update(Claim, claims, _STAMPED)
