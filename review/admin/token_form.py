from typing import Any

from django import forms
from django.db.models import Model
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from governance.inputs import TokenIn, validated
from governance.setup.tokens import issue_token
from graph.setup import setup_of
from review.admin.filters import MOST_CHOICES
from review.admin.forms import GovernedForm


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
