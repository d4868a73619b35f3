"""What an editor types to correct a value or add a fact. Governance reads the values and the times."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from graph.models import ValueKind
from graph.setup import Setup
from review.labels import predicate_choices

_EXAMPLES = {
    ValueKind.NUMBER.value: _("A number, such as 1200.50."),
    ValueKind.DATE.value: _("A date, such as 2026-09-01."),
    ValueKind.BOOLEAN.value: _("Yes or no."),
    ValueKind.ENTITY.value: _("The name of an entity."),
}
_DATE = forms.DateInput({"type": "date", "max": "9999-12-30"})


class _ValueForm(forms.Form):
    def __init__(self, typed: Any, kind: str = "") -> None:
        super().__init__(typed, label_suffix="")
        self.fields["value"].help_text = _EXAMPLES.get(kind, "")
        self.fields["value"].widget.attrs |= {"autocomplete": "off", "dir": "auto"}


class WrongForm(_ValueForm):
    value = forms.CharField(label=_("The right value"))


class ChangedForm(_ValueForm):
    value = forms.CharField(label=_("The new value"))
    valid_from = forms.CharField(label=_("Since"), required=False, widget=_DATE, help_text=_("Empty is now."))


class EndedForm(forms.Form):
    valid_from = forms.CharField(
        label=_("Ended on"), max_length=100, label_suffix="", required=False, widget=_DATE, help_text=_("Empty is now.")
    )


class NewFactForm(_ValueForm):
    predicate = forms.CharField(label=_("Predicate"), widget=forms.Select)
    value = forms.CharField(label=_("Value"))
    valid_from = forms.CharField(label=_("Since"), required=False, widget=_DATE, help_text=_("Empty is now."))
    valid_to = forms.CharField(label=_("Until"), required=False, widget=_DATE, help_text=_("Empty is no end."))

    def __init__(self, typed: Any, setup: Setup) -> None:
        super().__init__(typed)
        self.fields["predicate"].widget.choices = [("", _("Choose…")), *predicate_choices(setup)]
