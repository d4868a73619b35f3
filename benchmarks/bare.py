"""The yardsticks: Django doing the least that could be called storing a claim."""

from itertools import count

from django.db import connection, models, transaction
from django.urls import path
from ninja import NinjaAPI, Schema

from graph.models import Claim

_ids = count(1)


class BareClaim(models.Model):
    source = models.TextField()
    ref = models.TextField(db_index=True)
    subject = models.TextField()
    predicate = models.TextField()
    value = models.TextField()

    class Meta:
        app_label = "benchmarks"

    def __str__(self):
        return self.ref


def create_table():
    with connection.schema_editor() as editor:
        editor.create_model(BareClaim)


def store_narrow_rows(batch):
    BareClaim.objects.bulk_create(map(bare_claim, batch))


def store_claim_rows(batch):
    """Rows of the product's own claim table, in a base that nothing reads."""
    claims = ((next(_ids), observation["claims"][0]) for observation in batch)
    Claim.objects.bulk_create(
        Claim(id=n, base_id=0, observation_id=n, subject_id=n, predicate_id=1, kind="text", value=claim["value"])
        for n, claim in claims
    )


def bare_claim(observation):
    claim = observation["claims"][0]
    words = {"subject": claim["subject"]["name"], "predicate": claim["predicate"], "value": str(claim["value"])}
    return BareClaim(source=observation["source"], ref=observation["ref"], **words)


class Body(Schema):
    source: str
    ref: str
    claims: list[dict]


api = NinjaAPI(urls_namespace="bare")


@api.post("/observations")
def write(request, body: Body):
    """Six queries: five indexed reads and one insert, in one durable transaction."""
    with transaction.atomic():
        for attempt in range(5):
            BareClaim.objects.filter(ref=f"{body.ref}-{attempt}").first()
        row = bare_claim(body.dict())
        row.save()
    return {"id": row.id}


urlpatterns = [path("api/v1/bases/bare/", api.urls)]
