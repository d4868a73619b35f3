"""A form that saves nothing itself, and hands its fields to a function of `governance`."""

import re
from dataclasses import replace
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.db.models import Model
from unfold.widgets import UnfoldAdminTextareaWidget

from governance.change import changing
from governance.inputs import Input
from graph.access import Caller, enter
from graph.errors import Refusal
from graph.models import User


class LinesField(forms.CharField):
    """A list of names, typed one a line."""

    widget = UnfoldAdminTextareaWidget(attrs={"rows": 3})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return self._lines(super().clean(value))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return self._lines(self.prepare_value(initial)) != self._lines(data)

    @staticmethod
    def _lines(text: str | None) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, (text or "").split("\n")))))


class GovernedForm(forms.ModelForm[Any]):
    schema: ClassVar[type[Input]]
    # Where to show a refusal that names a field which the form calls otherwise.
    renamed: ClassVar[dict[str, str]] = {}
    user: User

    def submit(self) -> Model:
        """Makes the change, and gives the row as it then stands."""
        raise NotImplementedError

    def is_valid(self) -> bool:
        """Only governance can say, under the base's lock, whether a change is valid. So asking makes the change."""
        if not super().is_valid():
            return False
        try:
            with transaction.atomic():
                self.instance = self.submit()
        except Refusal as refusal:
            path = refusal.field or ""
            named = re.findall(r"[a-z_]+", self.renamed.get(path, path))
            self.add_error(next((name for name in reversed(named) if name in self.fields), None), refusal.message)
        return not self.errors

    @property
    def adding(self) -> bool:
        return bool(self.instance._state.adding)

    def wanted(self) -> dict[str, Any]:
        names = self.fields if self.adding else self.changed_data
        return {name: self.cleaned_data[name] for name in names if name in self.schema.model_fields}

    def caller(self) -> Caller:
        """Takes the base's lock, which lasts until the transaction ends: what is checked now stays true."""
        caller = enter(self.instance.base.slug, user=self.user)
        with changing(caller) as change:
            return replace(caller, setup=change.setup)
