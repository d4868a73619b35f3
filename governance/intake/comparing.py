"""What a row means, in a form that is equal for the row and for the observation that it was stored as."""

from django.utils import timezone

from governance.gate.interpreting import INFERRED, Interpreter, entity_key, read_said_at
from governance.inputs import ObservationIn
from governance.intake.versions import Version
from graph.models import Mention, Observation, Source
from graph.setup import Setup
from graph.text import fold

Gist = tuple[object, ...]


def _interpreter(setup: Setup, written: ObservationIn) -> Interpreter:
    source = setup.source(written.source) or Source(key=written.source)
    said_at = read_said_at(written.said_at, setup, source, now=timezone.now())
    return Interpreter(
        setup, source, author=written.author, said_at=said_at, text=written.text, derived=False, unverified=False
    )


def gist_of_row(setup: Setup, written: ObservationIn, *, signed: bool) -> Gist:
    """Raises the refusal that the write gate would. Who said it, and when, counts only if it is `signed`."""
    interpreter = _interpreter(setup, written)
    claims = tuple(
        (
            reading.predicate.id or reading.predicate.name,
            fold(reading.value.text),
            reading.valid_from,
            reading.valid_to,
            reading.claim.ends,
            reading.claim.inferred,
            reading.stamp.span[0] if reading.stamp.span else None,
        )
        for reading in interpreter.read_all(written.claims)
    )
    if not signed:
        return written.text, claims
    parents = frozenset(Observation.address_of(setup.id, link.source, link.ref) for link in written.derived_from)
    signature = setup.identity(written.author), frozenset(written.audience), parents
    return written.text, claims, *signature, interpreter.said_at if written.said_at else None


def gist_of_version(setup: Setup, version: Version, *, signed: bool, dated: bool, claimed: bool) -> Gist:
    """A row that is not `dated` was said when it was loaded. One that is not `claimed` may have had claims added."""
    stored = version.observation
    claims = tuple(
        (
            (setup.predicate(setup.predicates[claim.predicate_id].name) or claim.predicate).id,
            fold(claim.value),
            claim.valid_from,
            claim.valid_to,
            claim.ends,
            claim.doubt == INFERRED,
            claim.quote_start,
        )
        # Its own claim is the first. Others can only have been added later.
        for claim in version.claims[: int(claimed)]
    )
    if not signed:
        return stored.text, claims
    signature = setup.identity(stored.author), frozenset(stored.audience), frozenset(version.derived_from)
    return stored.text, claims, *signature, stored.said_at if dated else None


def may_repeat_erased(setup: Setup, written: ObservationIn, erased: Version) -> bool:
    """Only the key of a value outlasts erasing. A document leaves nothing to compare."""
    readings = _interpreter(setup, written).read_all(written.claims)
    names = [Mention.index_name(setup.id, reading.value.text) for reading in readings if reading.value.mention]
    entities = Mention.objects.filter(name_index__in=names).values_list("entity_id", "entity__head_id")
    keys = {reading.value.key(None) for reading in readings} | {entity_key(head or own) for own, head in entities}
    return not readings or any(claim.value_key in keys for claim in erased.claims[:1])
