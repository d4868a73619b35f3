"""The few places to which an observation's words, or its claims' values, may have been copied."""

from governance import search_index
from governance.change import Change
from governance.governor.queue import pairs_touching
from governance.models import AgentDecision, Mail
from governance.retractions.answer_texts import blank_answers
from graph import rows
from graph.models import Claim, Observation
from graph.phrases import phrase, wording_of

ERASED = "[erased]"
_SHOWN_IN_MAIL = 100


def blank_copies(change: Change, observation: Observation, claims: list[Claim]) -> None:
    """Call while the observation still has its words."""
    search_index.forget(change, observation)
    blank_answers(change, observation)
    _blank_mail(change, observation, claims)
    _blank_reasons(change, observation, claims)


def _blank_mail(change: Change, observation: Observation, claims: list[Claim]) -> None:
    values = {"“" + " ".join(claim.value.split())[:_SHOWN_IN_MAIL] for claim in claims if not claim.object_id}
    later = Mail.objects.of(change.setup.id).filter(id__gt=observation.id)
    quoting = [mail for mail in later.iterator() if any(value in mail.body for value in values)]
    for mail in quoting:
        lines = mail.body.splitlines(keepends=True)
        mail.body = "".join(f"{ERASED}\n" if any(value in line for value in values) else line for line in lines)
    rows.update(Mail, quoting, ["body"])


def _blank_reasons(change: Change, observation: Observation, claims: list[Claim]) -> None:
    """A reason can paraphrase what it rests on, so all that may rest on this goes: on its entities, or on a lookup."""
    change.clusters.load(claim.subject_id for claim in claims)
    pairs = pairs_touching({member for claim in claims for member in change.clusters.members(claim.subject_id)})
    on_entities = rows.select(AgentDecision, "pair_id", (pair.id for pair in pairs))
    by_models = AgentDecision.objects.of(change.setup.id).filter(id__gt=observation.id, calls__gt=0)
    read = {str(row.id) for row in (observation, *claims)}
    decisions = {decision for decision in on_entities if decision.id > observation.id} | {
        decision
        for decision in by_models.iterator()
        for step in decision.trace
        if any(read & {result.get("observation"), result.get("claim")} for result in step.get("results", ()))
    }
    gone = wording_of(phrase("The reason was erased with an observation that it may have quoted."))
    for decision in decisions:
        steps = (step for step in decision.trace if step["step"] != "question")
        decision.wording, decision.question = gone, decision.question and gone
        decision.trace = [
            step
            | ({"reason": gone} if "reason" in step else {})
            | ({"arguments": {}} if "arguments" in step else {})
            | ({"results": [one for one in step["results"] if "wording" not in one]} if "results" in step else {})
            for step in steps
        ]
    rows.update(AgentDecision, decisions, ["wording", "question", "trace"])
