"""A base with one of everything that an address can name."""

from contextlib import contextmanager
from unittest.mock import patch

from django.db import transaction
from django.utils import timezone

from governance.models import Pulse, Retraction
from graph.models import Token
from tests.review.admin_pages import fill
from tests.review.stories import held
from tests.world import World


def stocked():
    """Gives the world, and its ids by the names that routes and `tests.api.expectations` use."""
    world = fill(World())
    held(world)
    ask = world.editor.all
    told = world.say("erp", "status", "held", on=3)
    twice = [world.say("registry", "tag", tag, subject={"name": "PO-8"}) for tag in ("red", "blue")]
    world.say("mail", "budget", 700, subject={"name": "PO-8"})
    rejected = world.say("mail", "city", "Linz", subject={"name": "PO-9"})
    cards = {card["value"]: card["id"] for card in world.cards(kind="claim")}
    answered = world.answer({"id": cards["Linz"]}, "reject")
    spare = world.staff.ok("POST", "/tokens", {"agent": "spare"})["id"]
    [rule] = ask("/rules")
    ids = {
        "base": world.slug,
        "slug": world.slug,
        "email": world.viewer_email,
        "observation_id": told["observation"],
        "claim_id": told["id"],
        "entry_id": told["entry"],
        "entity_id": told["subject_id"],
        "fact_id": world.facts(predicate="status")[0]["id"],
        "second_entity": twice[0]["subject_id"],
        "second_observation": twice[0]["observation"],
        "rejected_claim": rejected["id"],
        "card_id": cards[700],
        "answered_card": cards["Linz"],
        "answer_entry": answered,
        "decision_id": next(one["id"] for one in ask("/decisions") if one["status"] == "proposed"),
        "rule_id": rule["id"],
        "retraction_id": Retraction.objects.of(world.id).get().id,
        "token_id": spare,
        "agents_token": Token.objects.get(base=world.id, agent="scribe").id,
        "webhook_id": world.staff.all("/webhooks")[0]["id"],
        "answer_id": ask("/answers")[0]["id"],
        "export_id": world.agent.ok("POST", "/exports", {"format": "csv"})["id"],
    }
    Pulse.objects.create(kind="web", process=world.slug, at=(now := timezone.now()), task_at=now, marks={})
    world.work()
    return world, {name: str(value) for name, value in ids.items()}


@contextmanager
def taken_back():
    """Leaves the base as it was, for the next request. SQLite cannot empty its log inside a transaction."""
    with patch("governance.retractions.erasing.empty_log"), transaction.atomic():
        yield
        transaction.set_rollback(True)
