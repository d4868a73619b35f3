"""Addresses, forms and rows for the tests of the admin."""

from django.apps import apps
from django.urls import reverse
from django.utils import timezone

from governance.change import GATE, locked
from governance.models import Exam, Mail, ModelDay, ModelOutage, Pulse, RateWindow, StaleSlot, Webhook
from graph.models import Base, Claim, Fall, Import, Member, Predicate, Recall, Source, Token, User
from ledger.models import Chain, Entry

MODELS = [
    model
    for app in ("ledger", "graph", "governance")
    for model in apps.get_app_config(app).get_models()
    if not hasattr(model, "instance_type")  # A historical model.
]
SETTINGS = [Base, Member, Source, Predicate]
SCOPED = [model for model in MODELS if model not in (User, Pulse, RateWindow)]
READ_ONLY = [model for model in SCOPED if model not in (*SETTINGS, Token, Webhook)]


def url(model, view="changelist", *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def rows_of(model, world):
    return model.objects.filter(**{{Base: "pk", Chain: "pk", Entry: "chain"}.get(model, "base"): world.id})


def listed(browser, model, **query):
    response = browser.get(url(model), query)
    assert response.status_code == 200, model
    return list(response.context["cl"].result_list)


def submit(browser, address, **changes):
    """Posts the form as it is shown, with these changes."""
    shown = {field.name: field.value() for field in browser.get(address).context["adminform"].form}
    return browser.post(address, {name: value for name, value in (shown | changes).items() if value is not None})


def errors(response):
    assert response.status_code == 200
    return {name: " ".join(found) for name, found in response.context["adminform"].form.errors.items()}


def act(browser, action, *rows):
    data = {"action": action, "_selected_action": [row.pk for row in rows]}
    return browser.post(url(type(rows[0])), data, follow=True)


def fill(world, name="PO-7"):
    """Puts a row in every table."""
    subject = {"name": name, "type": "order"}
    world.say("erp", "status", "open", subject=subject)
    world.say("erp", "status", f"shipped {name}", subject=subject, on=2)
    world.say("mail", "city", name, subject=subject, text=name, derived_from=[{"source": "chat", "ref": name}])
    world.answer(world.card("claim"), "accept")
    for firm in (name, f"{name} Ltd"):
        world.say("registry", "tax_id", name, subject={"name": f"Norvik {firm}", "type": "organization"})
    checked = world.owner_says("budget", 900, subject=subject)
    world.editor.ok("POST", f"/spot-checks/{checked['entry']}", {"right": True})
    world.editor.ok("POST", "/retractions", {"observation": checked["observation"]})
    world.editor.ok("POST", "/rules", {"source": "sheet", "predicates": [name]})
    world.staff.ok("POST", "/webhooks", {"service": "slack", "source": name})
    fact = world.facts(predicate="status")[-1]
    answer = world.agent.ok("POST", "/answers", {"text": name, "facts": [fact["id"]]})
    world.work()
    claim = Claim.objects.of(world.id).latest("id")
    with locked(world.id, GATE) as change:
        change.new(Import, name=name, started_at=timezone.now())
        change.new(StaleSlot, subject_id=claim.subject_id, predicate_id=claim.predicate_id)
        change.new(Fall, fact_id=fact["id"], at=change.now, start=change.now, end=change.now, withdrawn=False)
        change.new(Recall, departure_id=answer["id"], number=change.issue_id(), at=change.now)
        change.new(Mail, to=world.editor_email, subject=name, body=name, next_try=change.now, sent_at=change.now)
        Exam.objects.create(base_id=world.id, model=name, endpoint=world.slug, passed=False, mistakes=[name])
        ModelDay.objects.get_or_create(base_id=world.id, day=change.now.date())
        ModelOutage.objects.get_or_create(base_id=world.id, defaults={"problem": name})
    return world
