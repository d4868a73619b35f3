"""What the pages say of the model."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from governance.adjudication.waiting import state_of
from governance.endpoint.attempts import Standing, standing_of
from governance.extraction.queue import Progress, progress_of
from governance.models import AgentDecision
from governance.status import ModelStatus, model_status, problem_of
from graph.models import Base, Observation

register = template.Library()


def _standing(context: template.Context) -> Standing | None:
    """Read once for a page, however many rows ask."""
    shared: Any = context.render_context.dicts[0]
    if Standing not in shared:
        shared[Standing] = standing_of(context["base"].pk)
    standing: Standing | None = shared[Standing]
    return standing


@register.simple_tag(takes_context=True)
def model_problem(context: template.Context) -> str | None:
    standing = _standing(context)
    return problem_of(standing) if standing else None


@register.simple_tag(takes_context=True)
def waits_for(context: template.Context, decision: AgentDecision) -> str:
    return tell_state(state_of(decision, _standing(context)) or "")


@register.filter
def tell_state(state: str) -> str:
    return {
        "queue": _("Waiting for its turn with the model"),
        "reply": _("Waiting for the model’s reply"),
        "retry": _("Waiting to try the model again"),
        "budget": _("Waiting for tomorrow’s budget"),
        "person": _("Waiting for a person"),
        "no_model": _("Waiting for an agent to add its claims"),
        "skipped": _("No model will read it"),
        "read": _("Read for claims"),
    }.get(state, "")


@register.filter
def judged_by(decision: AgentDecision) -> str:
    return {
        "precedent": _("Judged by precedent"),
        "rule": _("Judged by the identity rules"),
        "scorer": _("Judged by the local scorer"),
    }.get(decision.judged_by) or _("Judged by the model %(model)s") % {"model": decision.judged_by}


@register.simple_tag
def spending_of(base: Base) -> ModelStatus | None:
    return model_status(base.pk)


@register.simple_tag
def extraction_of(observation: Observation) -> Progress | None:
    return progress_of([observation]).get(observation.id)
