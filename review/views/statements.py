"""An editor's own word on an entity. Each address shows the entity's page with one form open, and takes that form."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from governance.attention.overtaking import same_matter
from governance.attention.stating import correct_fact, end_fact, state_fact
from governance.inputs import StatementIn, validated
from graph.access import Caller
from graph.errors import Clash, Invalid
from graph.models import Fact, Role, ValueKind
from review.statement_forms import ChangedForm, EndedForm, NewFactForm, WrongForm
from review.views.common import in_base
from review.views.entities import after_change, cluster_of, show_entity_page
from review.views.rows import as_seen, reason


@in_base
@require_http_methods(["GET", "HEAD", "POST"])
def add(request: HttpRequest, caller: Caller, entity_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    form = NewFactForm(request.POST or None, caller.setup)
    return _submit(request, caller, entity_id, form, lambda typed: _state(request, caller, entity_id, typed), how="new")


@in_base
@require_http_methods(["GET", "HEAD", "POST"])
def amend(request: HttpRequest, caller: Caller, entity_id: int, fact_id: int, how: str) -> HttpResponse:
    caller.require(Role.EDITOR)
    members = cluster_of(caller, entity_id).members(entity_id)
    fact = Fact.objects.filter(subject__in=members, id=fact_id).select_related("predicate").first()
    if fact is None:
        gone = Clash(_("Nothing was changed, because that fact no longer stands. This is what is known now."))
        return show_entity_page(request, caller, entity_id, gone)

    def end(typed: dict[str, Any]) -> int:
        with _slot_as_seen(request, caller, entity_id, fact.predicate_id):
            return end_fact(caller, fact.id, typed["valid_from"], why=reason(request))

    if how == "ended":
        return _submit(request, caller, entity_id, EndedForm(request.POST or None), end, how=how, edited_id=fact.id)

    def save(typed: dict[str, Any]) -> int:
        # On an undeclared predicate, a bare name would be read as text.
        value = {"name": typed["value"]} if fact.kind == ValueKind.ENTITY else typed["value"]
        typed = typed | {"predicate": fact.predicate.name, "value": value}
        return _state(request, caller, entity_id, typed, wrong=fact if how == "wrong" else None)

    form = (WrongForm if how == "wrong" else ChangedForm)(request.POST or None, fact.predicate.value)
    return _submit(request, caller, entity_id, form, save, how=how, edited_id=fact.id)


def _submit(
    request: HttpRequest,
    caller: Caller,
    entity_id: int,
    form: Form,
    save: Callable[[dict[str, Any]], int],
    **shown: object,
) -> HttpResponse:
    refusal = None
    try:
        if form.is_valid():
            return after_change(caller, entity_id, save(form.cleaned_data))
    except (Clash, Invalid) as refused:
        if (field := (refused.field or "").partition(".")[0]) in form.fields:
            form.add_error(field, refused.message)
        else:
            refusal = refused
    # A refusal stands at the top of the page, and the focus would scroll away from it.
    form.fields[next(iter(form.errors or form.fields))].widget.attrs["autofocus"] = not refusal
    page = show_entity_page(request, caller, entity_id, refusal, form=form, **shown)
    page.status_code = Invalid.status if form.errors else page.status_code
    return page


def _state(
    request: HttpRequest, caller: Caller, entity_id: int, typed: dict[str, Any], wrong: Fact | None = None
) -> int:
    stated = validated(StatementIn, typed | {"entity": entity_id, "why": reason(request)})
    if (predicate := caller.setup.predicate(stated.predicate)) is None:
        raise Invalid(_("This base has no such predicate."), "predicate")
    with _slot_as_seen(request, caller, entity_id, predicate.id):
        return correct_fact(caller, wrong.id, stated.value, why=stated.why) if wrong else state_fact(caller, stated)


def _slot_as_seen(
    request: HttpRequest, caller: Caller, entity_id: int, predicate_id: int
) -> AbstractContextManager[None]:
    slot = {"subject_id": cluster_of(caller, entity_id).root(entity_id), "predicate_id": predicate_id}
    return as_seen(request, caller, same_matter(slot))
