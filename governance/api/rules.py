from collections.abc import Iterator, Sequence

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from governance.api.replies import Sampled, describe_sample
from governance.attention import spot_checks
from governance.inputs import ReasonIn, RuleIn
from governance.rules import standing
from governance.rules.preview import preview_rule
from governance.rules.wording import describe_rule
from graph.api.common import caller_of, parse_id, reply
from graph.api.paging import Page, Paging, paged
from graph.models import Role, Rule

router = Router(tags=["Standing rules"])


class RuleMade(TypedDict):
    entry: str | None
    claims: int
    cards: int
    exact: bool
    sample: list[Sampled]


class RuleOut(TypedDict):
    id: str
    description: str
    state: str
    entry: str
    decided: int
    checked: int
    wrong: int


class RuleSwitchIn(ReasonIn):
    active: bool


@router.post("/{base}/rules", response=RuleMade)
def make_rule(request: HttpRequest, base: str, body: RuleIn) -> HttpResponse:
    """`claims` counts the waiting claims that it commits. Past 2,000 slots it is an estimate, and `exact` is false."""
    caller = caller_of(request, base)
    rule = standing.draft_rule(caller, body)
    preview = preview_rule(caller.setup, rule)
    entry = None if body.preview else str(standing.make_rule(caller, rule, why=body.why))
    counts = {"claims": preview.claims, "cards": preview.cards, "exact": preview.exact}
    return reply({"entry": entry, **counts, "sample": describe_sample(caller.setup, preview.sample)})


@router.get("/{base}/rules", response=Page[RuleOut])
def list_rules(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    """The rules that people have made, newest first, each with its record."""
    caller = caller_of(request, base)
    caller.require(Role.VIEWER)

    def describe(rules: Sequence[Rule]) -> Iterator[RuleOut]:
        for rule, record in spot_checks.with_records(caller.setup.id, rules):
            yield {
                "id": str(rule.id),
                "description": describe_rule(rule),
                "state": rule.state,
                "entry": str(rule.entry_id),
                "decided": record.decided,
                "checked": record.checked,
                "wrong": record.wrong,
            }

    return paged(standing.made_rules(caller.setup.id), paging, describe, ["-id"])


@router.patch("/{base}/rules/{rule_id}", response={204: None})
def switch_rule(request: HttpRequest, base: str, rule_id: str, body: RuleSwitchIn) -> HttpResponse:
    """Suspends or resumes a rule. To take back its facts too, undo its ledger entry."""
    standing.switch_rule(caller_of(request, base), parse_id(rule_id), on=body.active, why=body.why)
    return HttpResponse(status=204)
