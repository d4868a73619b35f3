"""Forms that save nothing themselves. Each hands its fields to a function of `governance`."""

import re
from dataclasses import replace
from typing import Any, ClassVar

from django import forms
from django.db import transaction
from django.db.models import Model
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from unfold.widgets import UnfoldAdminEmailInputWidget, UnfoldAdminRadioSelectWidget, UnfoldAdminTextareaWidget

from governance.change import changing
from governance.inputs import Input, MemberIn, PredicateIn, SetupIn, SourceIn, TokenIn, validated
from governance.setup.configuring import configure, ensure_base
from governance.setup.tokens import issue_token
from graph.access import Caller, enter
from graph.errors import Clash, Invalid, Refusal
from graph.models import Base, Member, Predicate, Source, User
from graph.setup import Setup, setup_of
from ledger.models import Actor, ActorKind
from review.admin.filters import MOST_CHOICES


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


class BaseForm(GovernedForm):
    schema = SetupIn
    renamed = {"base": "slug"}
    preset = forms.TypedChoiceField(
        label=gettext_lazy("Preset"),
        help_text=gettext_lazy("Adds the predicates and sources that the base lacks. What it already has stays."),
        choices={
            "": gettext_lazy("No preset"),
            "software": gettext_lazy("Software: pull requests, issues, owners and dependencies"),
            "purchasing": gettext_lazy("Purchasing: orders, suppliers, prices and delivery dates"),
            "crm": gettext_lazy("CRM: customers, contacts, deals and renewals"),
        },
        initial="",
        required=False,
        empty_value=None,
        widget=UnfoldAdminRadioSelectWidget,
    )

    def submit(self) -> Base:
        wanted = self.wanted()
        if self.adding:
            ensure_base(self.instance.slug, Actor(ActorKind.PERSON, self.user.email), user=self.user)
            # Staff need no membership, but only members get the editors' mail.
            wanted["members"] = [{"email": self.user.email, "role": "admin"}]
        setup = configure(enter(self.instance.slug, user=self.user), validated(SetupIn, wanted))
        return Base.objects.get(pk=setup.id)


class _ListedForm(GovernedForm):
    """One row of a list in the set-up."""

    listed_in: ClassVar[str]
    named_by: ClassVar[str]

    def find(self, setup: Setup, name: str) -> Model | None:
        raise NotImplementedError

    def submit(self) -> Model:
        caller = self.caller()
        name = self.cleaned_data[self.named_by] if self.adding else str(self.instance)
        if self.adding and (existing := self.find(caller.setup, name)):
            raise Clash(_("This base already has “%s”. Open it from the list to change it.") % existing, self.named_by)
        setup = configure(caller, validated(SetupIn, {self.listed_in: [self.wanted() | {self.named_by: name}]}))
        saved = (self.find(setup, name) if self.adding else None) or self.instance
        # Read again, because the set-up's own rows are shared between threads.
        row: Model = type(saved)._default_manager.get(pk=saved.pk)
        return row


class MemberForm(_ListedForm):
    schema, listed_in, named_by = MemberIn, "members", "email"
    email = forms.EmailField(
        label=gettext_lazy("Email"),
        help_text=gettext_lazy("Nothing is sent until you invite them."),
        widget=UnfoldAdminEmailInputWidget,
    )

    def find(self, setup: Setup, name: str) -> Member | None:
        return setup.members.get(name.lower())

    class Meta:
        help_texts = {"role": gettext_lazy("Viewers read, editors also answer cards, and admins also set the base up.")}


class SourceForm(_ListedForm):
    schema, listed_in, named_by = SourceIn, "sources", "key"

    def find(self, setup: Setup, name: str) -> Source | None:
        return setup.source(name)


class PredicateForm(_ListedForm):
    schema, listed_in, named_by = PredicateIn, "predicates", "name"
    renamed = {"predicates": "aliases"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if "value" in self.fields and (self.adding or self.instance.value):
            self.fields["value"].required = True
            self.fields["value"].help_text = _("It cannot change once there are claims.")

    def find(self, setup: Setup, name: str) -> Predicate | None:
        return setup.predicate(name)

    def submit(self) -> Model:
        # To `configure`, null means "leave it alone", so this would pass and change nothing.
        if "many" in self.changed_data and self.cleaned_data["many"] is None:
            raise Invalid(_("Once this is known, it can only be yes or no."), "many")
        return super().submit()

    class Meta:
        help_texts = {
            "aliases": gettext_lazy("Other names that agents may use for it."),
            "transitive": gettext_lazy("For entities: from A to B and from B to C, A to C follows."),
            "inverse": gettext_lazy("For entities: its name when read backwards, as has_part is for part_of."),
        }


class TokenForm(GovernedForm):
    schema = TokenIn

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.fields.keys() & {"base", "agent"}:
            self.fields[name].required = True
        if "sources" in self.fields and (keys := self._source_keys()):
            offer = _("This base has: %(keys)s.") % {"keys": ", ".join(keys)}
            self.fields["sources"].help_text = format_html("{} {}", self.fields["sources"].help_text, offer)

    def _source_keys(self) -> list[str]:
        """Of the base that the form shows as chosen, if the user may choose it."""
        try:
            base = self.fields["base"].clean(self["base"].value())
        except forms.ValidationError:
            return []
        return [source.key for source in setup_of(base).sources.values()][:MOST_CHOICES]

    def submit(self) -> Model:
        given = {name: value for name, value in self.wanted().items() if value}
        token, secret = issue_token(self.caller(), validated(TokenIn, given))
        vars(token)["secret"] = secret  # For the response page alone. It is not a column.
        return token

    class Meta:
        help_texts = {
            "agent": gettext_lazy("The name that the ledger gives it."),
            "sources": gettext_lazy("Keys of the sources that it may write for. With none, it only reads."),
            "speaks_for": gettext_lazy("A member's email. The agent can then name no other author."),
            "reads_pending": gettext_lazy("It sees unratified claims, so what it writes never corroborates."),
        }
