"""A trace says where the words that a model read are. This fetches them, as they are now, for a person to read."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext

from governance.adjudication.dossiers import fact_line
from governance.models import AgentDecision
from graph import rows
from graph.models import Claim, Observation, Predicate
from graph.phrases import spoken

Step = dict[str, Any]


def traces_with_words(decisions: Sequence[AgentDecision]) -> dict[int, list[Step]]:
    """By the decision's id. Each of a step's `results` gains its `text`, which is empty once that is erased."""
    results = [result for decision in decisions for step in decision.trace for result in step.get("results", ())]

    def ids(kind: str) -> list[int]:
        return [int(result[kind]) for result in results if kind in result]

    texts = {str(one.id): one.text for one in rows.select(Observation, "id", ids("observation"), only="id text")}
    claims = rows.select(Claim, "id", ids("claim"), only="id predicate_id value")
    names = {one.id: one.name for one in rows.select(Predicate, "id", (claim.predicate_id for claim in claims))}
    facts = {str(claim.id): fact_line(names[claim.predicate_id], claim.value) for claim in claims if claim.value}

    def worded(result: dict[str, Any]) -> dict[str, Any]:
        if "observation" in result:
            return result | {"text": texts.get(result["observation"], "")[result["start"] : result["end"]]}
        if "claim" in result:
            return result | {"text": facts.get(result["claim"], "")}
        reference = {name: value for name, value in result.items() if name != "wording"}
        return reference | {"text": spoken(result["wording"], gettext)}

    return {
        decision.id: [
            step | {"results": [*map(worded, step["results"])]} if "results" in step else step
            for step in decision.steps
        ]
        for decision in decisions
    }
