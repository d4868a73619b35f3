"""What a row means, in a form that is equal for the row and for the observation that it was stored as."""

from django.utils import timezone

from governance.inputs import ObservationIn
from governance.intake.versions import Version
from governance.interpreting import INFERRED, Interpreter, read_said_at
from graph.models import Observation, Source
from graph.setup import Setup
from graph.text import fold

Gist = tuple[object, ...]


def gist_of_row(setup: Setup, written: ObservationIn, *, signed: bool) -> Gist:
    """Raises the refusal that the write gate would. Who said it, and when, counts only if it is `signed`."""
    source = setup.source(written.source) or Source(key=written.source)
    said_at = read_said_at(written.said_at, setup, source, now=timezone.now())
    interpreter = Interpreter(
        setup, source, author=written.author, said_at=said_at, text=written.text, derived=False, unverified=False
    )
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
    return written.text, claims, *signature, said_at if written.said_at else None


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
