"""One call that judges up to 12 pairs."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from governance.adjudication.dossiers import ACTIONS, RULES, Confidence, Word, dossier
from governance.endpoint.client import Client, prompt
from governance.endpoint.failures import BadReply
from governance.endpoint.replies import Sentence, at_most
from governance.governor.judging import PAIRS_PER_GROUP
from governance.identity.consistency import inconsistent
from governance.identity.referee import Advice
from governance.identity.terms import UNSURE, Answer, Case
from graph.phrases import phrase
from graph.text import digest

NO_VERDICT = phrase("The model gave no verdict on the pair, or more than one.")
INSTRUCTIONS = f"""{RULES}

Give exactly one verdict for each pair, under that pair's id. Pairs may share a record, so keep your verdicts \
consistent with each other."""


class PairVerdict(BaseModel):
    id: Annotated[str, at_most(8)]
    reason: Sentence = Field(description="One short sentence for an editor, in your own words.")
    verdict: Word
    confidence: Confidence


class Verdicts(BaseModel):
    verdicts: list[PairVerdict] = Field(json_schema_extra={"maxItems": PAIRS_PER_GROUP})


def ask_batch(
    client: Client, pairs: Sequence[tuple[Case, Sequence[Answer]]], *, passed_exam: bool
) -> list[Advice | None]:
    """Takes cases with their precedents. Gives advice in that order, and None where there is no single verdict."""
    # With counted ids, a model that counts from another start would give each verdict to the wrong pair.
    asked = {digest(place, case.left.names)[:8]: dossier(case, cited) for place, (case, cited) in enumerate(pairs)}
    data = {"pairs": [{"id": pair_id, **one} for pair_id, one in asked.items()]}
    verdicts = client.ask(prompt(INSTRUCTIONS, Verdicts, data), Verdicts).verdicts
    count = Counter(one.id for one in verdicts)
    single = {one.id: one for one in verdicts if count[one.id] == 1}
    given = [single.get(pair_id) for pair_id in asked]
    if not any(given):
        raise BadReply(NO_VERDICT)
    actions = [ACTIONS[one.verdict] if one else UNSURE for one in given]
    flaws = ["inconsistent" if torn else "" for torn in inconsistent([case for case, _ in pairs], actions)]
    return [
        Advice(action, one.confidence, one.reason, client.endpoint.model, passed_exam, flaw) if one else None
        for one, action, flaw in zip(given, actions, flaws, strict=True)
    ]
