"""The terms of a new standing rule."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from governance.inputs import RuleIn, validated
from graph.models import Import
from graph.setup import EVERY_PREDICATE, Setup
from review.labels import predicate_choices

IMPORTS_OFFERED = 50


class RuleForm(forms.Form):
    def __init__(self, setup: Setup, data: QueryDict | None) -> None:
        super().__init__(data)
        sources = sorted(source.key for source in setup.sources.values() if not source.by_editors)
        imports = Import.objects.of(setup.id).order_by("-id")[:IMPORTS_OFFERED]
        trusted: list[Any] = [
            ("", _("Choose…")),
            (_("A source"), [(f"source:{key}", key) for key in sources]),
            (_("An import"), [(f"import:{one.id}", one.name) for one in imports]),
            ("weighing:", _("The weighing of sources, on conflicts where it is sure")),
        ]
        self.fields = {
            "trust": forms.ChoiceField(choices=[choice for choice in trusted if choice[1]]),
            "predicates": forms.MultipleChoiceField(
                choices=predicate_choices(setup), required=False, widget=forms.CheckboxSelectMultiple
            ),
            "prevails": forms.BooleanField(required=False),
        }

    def wanted(self) -> RuleIn:
        given = self.cleaned_data
        what, which = given["trust"].split(":", 1)
        terms = {"predicates": given["predicates"] or [EVERY_PREDICATE], "prevails": given["prevails"]}
        return validated(RuleIn, terms | {what: True if what == "weighing" else which})
