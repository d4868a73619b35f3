"""A closer look at one pair: a few lookups, then a verdict with the sentence that settled it, or one question."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from governance.adjudication.dossiers import ACTIONS, RULES, Confidence, Word
from governance.adjudication.lookups import TOOLS, Consequences, Found, Lookup, Passages, Subject
from governance.endpoint.client import TOOL_CALLS, Client, prompt
from governance.endpoint.failures import BadReply, Rejected
from governance.endpoint.replies import Quotation, Sentence, ToolCall, parse
from governance.identity.referee import Advice
from governance.language.letters import flatten
from governance.language.quotes import Finder

LOOKUPS = 6
# A word or two can be found anywhere. In bytes, so that fewer Chinese characters make a sentence.
SHORTEST_SENTENCE = 15
INSTRUCTIONS = f"""{RULES}

A first look did not settle this pair. If you are offered tools, look up what could settle it, at most {LOOKUPS} \
times. Then conclude. "same" and "different" need the sentence that settled it: one fact, one sentence of a passage \
or one decision, copied word for word from what you were given. If there is none, say "unsure" and ask one short \
question that an editor can answer at a glance, and to which "yes" means that the two are the same."""
# For a model that looks nothing up itself.
_USUAL = (Passages(side="left"), Passages(side="right"), Consequences())


class Conclusion(BaseModel):
    reason: Sentence = Field(description="One short sentence for an editor, in your own words. Quote nothing here.")
    sentence: Quotation = Field("", description="The sentence that settled it. Empty if you are unsure.")
    verdict: Word
    confidence: Confidence
    question: Sentence = Field("", description="Empty unless you are unsure.")


def ask_conclusion(client: Client, dossier: Mapping[str, Any], lookups: list[dict[str, Any]]) -> Conclusion:
    """With the lookups as plain data, so that it needs no tool calls."""
    return client.ask(prompt(INSTRUCTIONS, Conclusion, {"pair": dossier, "lookups": lookups}), Conclusion)


class SecondLook:
    def __init__(self, client: Client, subject: Subject, dossier: Mapping[str, Any]) -> None:
        self._client, self._subject, self._dossier = client, subject, dossier
        self._shown = subject.facts_in(dossier)
        self._lookups: list[dict[str, Any]] = []
        self._steps: list[dict[str, Any]] = []

    def advice(self, *, calls: int, passed_exam: bool) -> Advice:
        """It concludes early if it has few `calls` to spend."""
        conclusion = self._conclude(turns=min(calls - 1, LOOKUPS))
        settles = conclusion.verdict != "unsure"
        cited = self._find(conclusion.sentence.strip(' \n"“”')) if settles else None
        return Advice(
            ACTIONS[conclusion.verdict],
            conclusion.confidence,
            conclusion.reason,
            self._client.endpoint.model,
            passed_exam,
            flaw="no_sentence" if settles and not cited else "",
            cites_passage=bool(cited and "observation" in cited),
            is_second_look=True,
            question="" if settles else conclusion.question,
            steps=(*self._steps, *([{"step": "settling_sentence", "results": [cited]}] if cited else [])),
        )

    def _conclude(self, turns: int) -> Conclusion:
        endpoint, rejected = self._client.endpoint, False
        try:
            conclusion = self._converse(0 if TOOL_CALLS in endpoint.lacks else turns)
        except Rejected:
            conclusion, rejected = None, not self._steps
        if conclusion and (self._steps or conclusion.verdict != "unsure"):
            return conclusion
        for lookup in () if self._steps else _USUAL:
            self._look_up(lookup)
        conclusion = ask_conclusion(self._client, self._dossier, self._lookups)
        if rejected:
            endpoint.lacks.add(TOOL_CALLS)
        return conclusion

    def _converse(self, turns: int) -> Conclusion | None:
        messages = prompt(INSTRUCTIONS, Conclusion, {"pair": self._dossier})
        for _ in range(turns):
            message = self._client.offer_tools(messages, TOOLS)
            if not message.tool_calls:
                with suppress(BadReply):
                    return parse(message.content, Conclusion)
                break
            answers = [self._answer(call) for call in message.tool_calls[: LOOKUPS - len(self._steps)]]
            if len(self._steps) == LOOKUPS:
                break
            messages += [message.model_dump(exclude_none=True) | {"role": "assistant"}, *answers]
        return None

    def _answer(self, call: ToolCall) -> dict[str, Any]:
        result: object
        try:
            lookup = TOOLS[call.function.name].model_validate_json(call.function.arguments or "{}")
        except (KeyError, ValidationError):
            self._steps.append({"step": "invalid_lookup"})
            result = {"error": "There is no such tool, or these are not its arguments."}
        else:
            result = self._look_up(lookup)
        return {"role": "tool", "tool_call_id": call.id, "content": json.dumps(result, ensure_ascii=False)}

    def _look_up(self, lookup: Lookup) -> list[dict[str, Any]]:
        found, asked = lookup.run(self._subject), {"tool": lookup.name, "arguments": lookup.model_dump()}
        results = [{"text": one.text, **one.about} for one in found]
        self._shown += found if lookup.can_settle else []
        self._lookups.append(asked | {"results": results})
        self._steps.append({"step": "lookup", **asked, "results": [one.reference for one in found]})
        return results

    def _find(self, sentence: str) -> dict[str, Any] | None:
        """Where the model was shown this sentence, as a reference for the trace."""
        return next(filter(None, (_place_in(one, sentence) for one in self._shown)), None)


def _place_in(shown: Found, sentence: str) -> dict[str, Any] | None:
    for start, end in Finder(shown.text, flatten(shown.text)).loosely(sentence):
        if end - start == len(shown.text) or len(shown.text[start:end].encode()) >= SHORTEST_SENTENCE:
            offset = shown.reference.get("start")
            return shown.reference | ({} if offset is None else {"start": offset + start, "end": offset + end})
    return None
