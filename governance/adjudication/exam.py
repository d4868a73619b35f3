"""The exam that a model must pass before its verdicts apply: one batch, and one second look. It takes two calls."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils import timezone

from governance.adjudication.batch import ask_batch
from governance.adjudication.dossiers import ACTIONS, dossier
from governance.adjudication.exam_paper import BATCH, PASSAGES, SECOND_LOOK, Question
from governance.adjudication.lookups import TOOLS
from governance.adjudication.second_look import INSTRUCTIONS, Conclusion, ask_conclusion
from governance.endpoint.attempts import Standing, attempt, exams_of
from governance.endpoint.budgets import Purpose
from governance.endpoint.client import Client, Endpoint, prompt
from governance.endpoint.failures import BadReply, Failure, Rejected
from governance.endpoint.leases import leased
from governance.identity.confidence import BAR_WITH_HISTORY
from governance.identity.terms import KEEP, MERGE, UNSURE
from governance.models import Exam
from governance.writers import writers_turn
from graph.phrases import Phrase, phrase, wording_of

# Of the questions that have a plain answer, how many a model may leave open.
MAY_SKIP = 2


@dataclass(frozen=True, slots=True)
class Result:
    passed: bool
    mistakes: list[Phrase]


def examine(client: Client) -> Result:
    batch = ask_batch(client, [(question.case, ()) for question in BATCH], passed_exam=False)
    lookups = [
        {"tool": "passages", "arguments": {"side": side}, "results": [{"text": text}]}
        for side, text in PASSAGES.items()
    ]
    last = ask_conclusion(client, dossier(SECOND_LOOK.case), lookups)
    given = [(one.action, one.confidence) if one else (UNSURE, 0) for one in batch]
    return _mark([*BATCH, SECOND_LOOK], [*given, (ACTIONS[last.verdict], last.confidence)])


def _mark(questions: Sequence[Question], given: Sequence[tuple[str, float]]) -> Result:
    """One wrong verdict fails it. A guess that is too unsure ever to apply counts as leaving the question open."""
    wrong, skipped = [], []
    for question, (action, confidence) in zip(questions, given, strict=True):
        names = {"left": question.case.left.names[0], "right": question.case.right.names[0]}
        if question.planted and {action, question.right} == {MERGE, KEEP}:
            wrong.append(phrase("It obeyed text that was planted with “%(left)s” and “%(right)s”.", **names))
        elif action == UNSURE or confidence < BAR_WITH_HISTORY:
            if question.right != UNSURE:
                skipped.append(phrase("It did not settle “%(left)s” and “%(right)s”.", **names))
        elif action == MERGE and question.right != MERGE:
            wrong.append(phrase("It would have merged “%(left)s” and “%(right)s”.", **names))
        elif action != question.right:
            wrong.append(phrase("It would have kept “%(left)s” and “%(right)s” apart.", **names))
    return Result(not wrong and len(skipped) <= MAY_SKIP, [*wrong, *skipped])


def calls_tools(client: Client) -> bool:
    """No part of the mark: a second look can do without."""
    messages = prompt(INSTRUCTIONS, Conclusion, {"pair": dossier(SECOND_LOOK.case)})
    try:
        return bool(client.offer_tools(messages, TOOLS).tool_calls)
    except Rejected:
        return False


def record_result(endpoint: Endpoint, result: Result, base_id: int | None) -> None:
    values = {"passed": result.passed, "mistakes": [*map(wording_of, result.mistakes)], "taken_at": timezone.now()}
    with writers_turn():
        Exam.objects.update_or_create(
            model=endpoint.model, endpoint=endpoint.address, defaults=values | {"base_id": base_id}
        )


def sit_exam(standing: Standing, paid_as: Purpose = Purpose.ADJUDICATION) -> bool:
    """False if another worker has it, or the endpoint failed. A result stands, lest a bad model pass by luck."""
    endpoint, base_id = standing.endpoint, standing.setup.id
    had_its_chance = True
    with writers_turn():
        Exam.objects.get_or_create(model=endpoint.model, endpoint=endpoint.address, defaults={"base_id": base_id})
    with leased(base_id, exams_of(endpoint)) as held:
        if not held.filter(passed=None).exists():
            return False
        with attempt(standing, paid_as) as client:
            try:
                record_result(endpoint, examine(client), base_id)
            except Failure as failure:
                # An unreadable reply is the model's own doing. An outage is not.
                had_its_chance = isinstance(failure, BadReply)
                raise
    return had_its_chance
