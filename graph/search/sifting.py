"""What a search may find: records that the reader may see, and that have not been taken back."""

from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.functions import Left

from graph.access import Caller
from graph.models import Claim, Entity, Mention, Observation
from graph.prepared import prepared
from graph.search.documents import LONGEST_TEXT, LONGEST_VALUE, NAME, PASSAGE, VALUE, Document
from graph.visibility import Sight, claims_seen_by, observations_seen_by

UNCONFIRMED = [Claim.Status.PENDING, Claim.Status.CONFLICT]
# What waits or holds, and what once held. Not what was rejected, retracted or revised away.
_ALIVE = Q(status__in=[Claim.Status.COMMITTED, *UNCONFIRMED]) | Q(status=Claim.Status.SUPERSEDED, entry__isnull=False)
_CLAIM = "id observation_id subject_id object_id quote_start quote_end status ends valid_to holds_until alive words"
Rows = QuerySet[Any, Any]


def _live_observations(sight: Sight) -> QuerySet[Observation]:
    return observations_seen_by(sight).filter(replaced=False, retracted_by=None)


def _spoken_of(sight: Sight, entity: OuterRef) -> Q:
    claims = claims_seen_by(sight).filter(_ALIVE)
    return Q(Exists(claims.filter(subject=entity)) | Exists(claims.filter(object=entity)))


def _with_words(claims: QuerySet[Claim]) -> Rows:
    return claims.annotate(alive=_ALIVE, words=Left("value", LONGEST_VALUE)).values_list(*_CLAIM.split())


@prepared
def entities_spoken_of(sight: Sight, ids: RawSQL) -> Rows:
    return Entity.objects.filter(_spoken_of(sight, OuterRef("id")), id__in=ids).values_list("id")


@prepared
def claims_by_id(sight: Sight, ids: RawSQL) -> Rows:
    return _with_words(claims_seen_by(sight).filter(id__in=ids))


@prepared
def claims_by_observation(sight: Sight, ids: RawSQL) -> Rows:
    return _with_words(claims_seen_by(sight).filter(observation__in=ids))


@prepared
def observations_by_id(sight: Sight, ids: RawSQL) -> Rows:
    found = _live_observations(sight).filter(id__in=ids).annotate(words=Left("text", LONGEST_TEXT))
    return found.values_list("id", "source_id", "author", "said_at", "words")


@prepared
def _readable_names(sight: Sight, ids: RawSQL) -> Rows:
    # A merged entity may be spoken of under another member's id.
    known = _spoken_of(sight, OuterRef("entity_id")) | Q(entity__head_id__isnull=False)
    return Mention.objects.filter(known, id__in=ids).values_list("id")


@prepared
def readable_claims(sight: Sight, ids: RawSQL) -> Rows:
    return claims_seen_by(sight).filter(_ALIVE, id__in=ids).values_list("id")


@prepared
def _readable_passages(sight: Sight, ids: RawSQL) -> Rows:
    return _live_observations(sight).filter(id__in=ids).values_list("id")


def readable(caller: Caller, holders: list[str]) -> list[str]:
    """Drops the others without reading any text, so that a flood of them crowds nothing out."""
    documents = {holder: Document.of(caller.setup.id, holder) for holder in holders}
    kept = {
        row.id
        for kind, sift in ((NAME, _readable_names), (VALUE, readable_claims), (PASSAGE, _readable_passages))
        for row in sift(caller, {document.id for document in documents.values() if document.kind == kind})
    }
    return [holder for holder, document in documents.items() if document.id in kept]
