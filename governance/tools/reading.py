"""The tools for a fact's evidence, the past, neighbours, answers and their recalls."""

import re
from datetime import datetime

from django.utils.translation import gettext as _
from pydantic import Field

from governance.inputs import Input, Name, OptionalName
from governance.outside import departing
from governance.tools.sizes import brief, clipped
from governance.tools.tool import Reply, Tool, data_notice
from graph import rows
from graph.access import Caller
from graph.api.common import parse_moment
from graph.api.paging import Paging
from graph.asking import fact_in_full, number_in, page_of_facts
from graph.clusters import Clusters
from graph.describing import describe_facts
from graph.errors import Invalid, NotFound
from graph.models import Mention
from graph.neighbourhood import MAX_DEPTH, neighbourhood
from graph.recalls import page_of_recalls

FACTS_A_PAGE, RECALLS_A_PAGE, MOST_EVIDENCE, MOST_NAMESAKES = 50, 10, 20, 20


class AsOf(Input):
    valid_at: OptionalName = Field("", description="When it held: a date (its end) or an ISO 8601 time. Default: now.")
    known_at: OptionalName = Field("", description="As it was believed at this date or time. Default: now.")


class History(AsOf):
    entity: OptionalName = Field("", description="A name or an id. Default: all entities.")
    predicate: OptionalName = ""
    cursor: OptionalName = Field("", description="The `next` of the page before.")


class Neighbours(AsOf):
    entity: Name = Field(description="A name or an id.")
    depth: int = Field(1, ge=1, le=MAX_DEPTH)


class Evidence(Input):
    fact: str = Field(max_length=1000, description="A fact's id.")
    known_at: OptionalName = Field("", description="For a withdrawn fact: a time at which it was believed.")


class Recalls(Input):
    cursor: OptionalName = Field("", description="The `cursor` of your last call, to get only newer ones.")


def _moment(caller: Caller, written: str, field: str) -> datetime | None:
    """What was said during a day counts "as of" that day."""
    is_date = re.fullmatch(r"\d{4}-\d\d-\d\d", written)
    return parse_moment(caller, f"{written}T23:59:59.999999" if is_date else written, field)


def _when(caller: Caller, given: AsOf) -> dict[str, datetime | None]:
    return {field: _moment(caller, getattr(given, field), field) for field in AsOf.model_fields}


def _entity_id(caller: Caller, name_or_id: str) -> int:
    name = Mention.index_name(caller.setup.id, name_or_id)
    bearers = [m.entity_id for m in rows.select(Mention, "name_index", [name], first=f"LIMIT {MOST_NAMESAKES}")]
    heads = sorted(set(map(Clusters(bearers).root, bearers)))
    if len(heads) > 1:
        message = _("Several entities bear this name. Give one of their ids: %(ids)s.")
        raise Invalid(message % {"ids": ", ".join(map(str, heads))}, "entity")
    if not (heads or number_in(name_or_id)):
        raise NotFound(_("No entity bears this name. Look for it with recall."), "entity")
    return heads[0] if heads else number_in(name_or_id)


def fact_evidence(caller: Caller, given: Evidence) -> Reply:
    """Why a fact is believed: the rule that ratified it, and who said which words."""
    fact = fact_in_full(caller, given.fact, _moment(caller, given.known_at, "known_at"))
    evidence = [{**piece, "quote": clipped(piece["quote"])} for piece in fact["evidence"][:MOST_EVIDENCE]]
    truncated = len(evidence) < len(fact["evidence"])
    return Reply({"notice": data_notice(), **fact, "evidence": evidence, "truncated": truncated})


def history(caller: Caller, given: History) -> Reply:
    """The facts as of a date: those that held then (`valid_at`), or were believed then (`known_at`). With no
    arguments, it lists all that hold now.
    """
    entity_id = _entity_id(caller, given.entity) if given.entity else None
    paging = Paging(limit=FACTS_A_PAGE, cursor=given.cursor)
    page = page_of_facts(caller, paging, entity_id=entity_id, predicate=given.predicate, **_when(caller, given))
    facts = [*map(brief, page["items"])]
    return Reply({"notice": data_notice(), "facts": facts, "next": page["next"], "truncated": page["truncated"]})


def neighbours(caller: Caller, given: Neighbours) -> Reply:
    """The facts that link an entity to others, in both directions."""
    entity_id = _entity_id(caller, given.entity)
    found = neighbourhood(
        caller, entity_id, depth=given.depth, limit=FACTS_A_PAGE, predicate=None, **_when(caller, given)
    )
    facts = [*map(brief, describe_facts(found.facts))]
    return Reply({"notice": data_notice(), "facts": facts, "truncated": found.truncated})


def record_answer(caller: Caller, given: departing.AnswerIn) -> Reply:
    """Record an answer that you gave, with the ids of the facts behind it. If one of them is later withdrawn,
    list_recalls tells you.
    """
    return Reply({"id": str(departing.record_answer(caller, given).id)})


def list_recalls(caller: Caller, given: Recalls) -> Reply:
    """Your recorded answers that rested on a fact or a merge which has since been withdrawn. Tell the user."""
    page = page_of_recalls(caller, Paging(limit=RECALLS_A_PAGE, cursor=given.cursor))
    recalls = [
        {"id": one["id"], "at": one["at"], "answer": one["answer"], "explanation": one["explanation"]}
        for one in page["items"]
    ]
    return Reply({"notice": data_notice(), "recalls": recalls, "cursor": page["cursor"], "more": bool(page["next"])})


TOOLS = [
    *(Tool(run, "reads") for run in (fact_evidence, history, neighbours, list_recalls)),
    Tool(record_answer, "adds"),
]
