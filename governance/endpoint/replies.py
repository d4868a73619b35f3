"""Reads a reply as untrusted input. The client library checks nothing of what an endpoint sends."""

import re
from typing import Annotated, TypeVar

from django.utils.text import Truncator
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema

from governance.endpoint.failures import BadReply, Failure
from graph.phrases import phrase

LONGEST_SENTENCE = 300
_Shape = TypeVar("_Shape", bound=BaseModel)
_Tokens = Annotated[int, Field(ge=0, le=10**9)]


def _one_line(text: str) -> str:
    words = "".join(letter if letter.isprintable() else " " for letter in text[: 10 * LONGEST_SENTENCE]).split()
    return Truncator(" ".join(words)).chars(LONGEST_SENTENCE)


def at_most(characters: int) -> WithJsonSchema:
    """Stops a small model from repeating itself until it is cut off. A reply that is longer is still read."""
    return WithJsonSchema({"type": "string", "maxLength": characters})


# A model's own words, fit to be stored and shown.
Sentence = Annotated[str, AfterValidator(_one_line), at_most(LONGEST_SENTENCE)]
# Words that it copies.
Quotation = Annotated[str, at_most(500)]


class _Echoed(BaseModel):
    """Some providers want their own fields back with the next turn."""

    model_config = ConfigDict(extra="allow")


class Function(_Echoed):
    name: str
    arguments: str = ""


class ToolCall(_Echoed):
    id: str
    function: Function


class Message(_Echoed):
    content: str | None = None
    refusal: str | None = None
    tool_calls: list[ToolCall] | None = None


class Choice(BaseModel):
    message: Message
    finish_reason: str | None = None


class Usage(BaseModel):
    prompt_tokens: _Tokens | None = None
    completion_tokens: _Tokens | None = None


class Completion(BaseModel):
    choices: list[Choice] = Field(min_length=1)
    usage: Usage | None = None

    @classmethod
    def read(cls, body: bytes) -> "Completion":
        try:
            return cls.model_validate_json(body)
        except ValidationError:
            raise Failure(phrase("The endpoint's answer is no chat completion. Check OPENAI_BASE_URL.")) from None

    def whole_message(self) -> Message:
        choice = self.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise BadReply(phrase("The model refused to answer."))
        if choice.finish_reason == "length":
            raise BadReply(phrase("The model's reply was cut off at the endpoint's length limit."))
        return choice.message


def parse(content: str | None, shape: type[_Shape]) -> _Shape:
    """The one JSON object of a reply, fenced or not. A draft of it in a thinking block does not count."""
    text = (content or "").strip()
    if not text.startswith("{"):
        text = re.split(r"</think(?:ing)?>", text)[-1].partition("<think")[0]
    try:
        return shape.model_validate_json(text[text.find("{") : text.rfind("}") + 1])
    except ValidationError:
        raise BadReply(phrase("The model's reply is not the JSON that was asked for.")) from None
