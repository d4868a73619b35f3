"""The forms of a base, and of its members, sources and predicates. Each hands its fields to `configure`."""

from typing import Any, ClassVar

from django import forms
from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from unfold.widgets import UnfoldAdminEmailInputWidget, UnfoldAdminRadioSelectWidget

from governance.inputs import MemberIn, PredicateIn, SetupIn, SourceIn, validated
from governance.setup.configuring import configure, ensure_base
from graph.access import enter
from graph.errors import Clash, Invalid
from graph.models import Base, Member, Predicate, Source
from graph.setup import Setup
from ledger.models import Actor, ActorKind
from review.admin.forms import GovernedForm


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
