"""What a search may find: records that the reader may see, and that have not been taken back."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from graph.access import Caller
from graph.facts import among
from graph.models import Claim, Mention, Observation
from graph.search.documents import NAME, PASSAGE, VALUE, Document
from graph.visibility import claims_seen_by, observations_seen_by

UNCONFIRMED = [Claim.Status.PENDING, Claim.Status.CONFLICT]
# What waits or holds, and what once held. Not what was rejected, retracted or revised away.
ALIVE = Q(status__in=[Claim.Status.COMMITTED, *UNCONFIRMED]) | Q(status=Claim.Status.SUPERSEDED, entry__isnull=False)


def live_observations(caller: Caller) -> QuerySet[Observation]:
    return observations_seen_by(caller).filter(replaced=False, retracted_by=None)


def spoken_of(caller: Caller, entity: OuterRef) -> Q:
    claims = claims_seen_by(caller).filter(ALIVE)
    return Q(Exists(claims.filter(subject=entity)) | Exists(claims.filter(object=entity)))


def readable(caller: Caller, holders: list[str]) -> list[str]:
    """Drops the others without reading any text, so that a flood of them crowds nothing out."""
    documents = {holder: Document.of(caller.setup.id, holder) for holder in holders}
    tables = {
        # A merged entity may be spoken of under another member's id.
        NAME: Mention.objects.filter(spoken_of(caller, OuterRef("entity_id")) | Q(entity__head_id__isnull=False)),
        VALUE: claims_seen_by(caller).filter(ALIVE),
        PASSAGE: live_observations(caller),
    }
    kept: set[int] = set()
    for kind, table in tables.items():
        ids = {document.id for document in documents.values() if document.kind == kind}
        kept.update(table.filter(id__in=among(ids)).values_list("id", flat=True))
    return [holder for holder, document in documents.items() if document.id in kept]
