from typing import Any

from django.utils.translation import gettext as _

from graph.models import Rule
from graph.setup import EVERY_PREDICATE


def describe_rule(rule: Rule) -> str:
    """Load the rule's `source` and `imported` with it."""
    return describe_terms(terms_of(rule))


def terms_of(rule: Rule) -> dict[str, Any]:
    """Names as text, for the ledger."""
    trusted = {"source": str(rule.source)} if rule.source_id else {"import": str(rule.imported)}
    return {"predicates": rule.predicates, "prevails": rule.prevails} | ({} if rule.weighs else trusted)


def describe_terms(terms: dict[str, Any]) -> str:
    names = terms["predicates"]
    words = terms | {"predicates": _("every predicate") if EVERY_PREDICATE in names else ", ".join(names)}
    if "source" in terms and terms["prevails"]:
        return _("Trust “%(source)s” on %(predicates)s, also against third parties") % words
    if "source" in terms:
        return _("Trust “%(source)s” on %(predicates)s") % words
    if "import" in terms and terms["prevails"]:
        return _("Trust the import “%(import)s” on %(predicates)s, also against third parties") % words
    if "import" in terms:
        return _("Trust the import “%(import)s” on %(predicates)s") % words
    return _("Let the weighing of sources settle conflicts on %(predicates)s where it is sure") % words
