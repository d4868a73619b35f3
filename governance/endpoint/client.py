"""Calls any endpoint that speaks OpenAI's chat completions. `openai` is slow to import, so that waits for a call."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from django.conf import settings
from pydantic import BaseModel, HttpUrl, ValidationError

from governance.endpoint.failures import BadReply, Failure, Rejected, failure_for
from governance.endpoint.replies import Completion, Message, parse
from graph.phrases import phrase

if TYPE_CHECKING:
    from openai import OpenAI

STRUCTURED_OUTPUT, TOOL_CALLS = "structured output", "tool calls"
Messages = Sequence[Mapping[str, Any]]
_Shape = TypeVar("_Shape", bound=BaseModel)


@dataclass
class Endpoint:
    model: str
    url: str = field(repr=False)
    key: str = field(repr=False)
    timeout: float
    # What this process has found it to reject.
    lacks: set[str] = field(default_factory=set)

    @property
    def address(self) -> str:
        """The URL without the parts that may hold a secret."""
        return re.sub(r"[^/]*@|[?#].*", "", self.url).rstrip("/")

    @cached_property
    def api(self) -> "OpenAI":
        from openai import OpenAI

        try:
            HttpUrl(self.url)
        except ValidationError:
            raise Failure(phrase("OPENAI_BASE_URL is not an address such as http://127.0.0.1:8080/v1.")) from None
        # The library insists on a key, which a local server ignores. Its own retries would pass the budget uncounted.
        return OpenAI(base_url=self.url, api_key=self.key or "none", timeout=self.timeout, max_retries=0)


_endpoint = cache(Endpoint)


def configured_endpoint() -> Endpoint | None:
    if not settings.MODEL:
        return None
    return _endpoint(settings.MODEL, settings.MODEL_URL, settings.MODEL_KEY, settings.MODEL_TIMEOUT)


def prompt(instructions: str, shape: type[BaseModel], data: object) -> list[dict[str, Any]]:
    """The fixed part comes first, for providers to cache. Whatever users wrote goes in `data`, as JSON strings."""
    fixed = f"{instructions}\n\nAnswer with one JSON object of this schema:\n{json.dumps(shape.model_json_schema())}"
    return [{"role": "system", "content": fixed}, {"role": "user", "content": json.dumps(data, ensure_ascii=False)}]


class Meter:
    """Counts what a client spends, and sets no limit."""

    def __init__(self) -> None:
        self.calls = self.input_tokens = self.output_tokens = 0

    def __str__(self) -> str:
        return f"Model calls: {self.calls}. Tokens: {self.input_tokens:,} in, {self.output_tokens:,} out."

    def reserve_call(self) -> None:
        self.calls += 1

    def count_tokens(self, sent: int, received: int) -> None:
        self.input_tokens += sent
        self.output_tokens += received


class Client:
    """Each method raises `Failure`, or whatever its meter raises. Never call one inside a transaction."""

    def __init__(self, endpoint: Endpoint, meter: Meter) -> None:
        self.endpoint, self.meter = endpoint, meter

    def ask(self, messages: Messages, shape: type[_Shape]) -> _Shape:
        """The prompt holds the schema too, so an endpoint without structured output can do without."""
        from openai import pydantic_function_tool

        if STRUCTURED_OUTPUT not in self.endpoint.lacks:
            schema = pydantic_function_tool(shape)["function"]["parameters"]
            form = {"type": "json_schema", "json_schema": {"name": shape.__name__, "schema": schema, "strict": True}}
            try:
                return parse(self._call(messages, response_format=form).content, shape)
            except Rejected:
                pass
        message = self._call(messages)
        self.endpoint.lacks.add(STRUCTURED_OUTPUT)
        return parse(message.content, shape)

    def offer_tools(self, messages: Messages, tools: Mapping[str, type[BaseModel]]) -> Message:
        from openai import pydantic_function_tool

        return self._call(messages, tools=[pydantic_function_tool(shape, name=name) for name, shape in tools.items()])

    def _call(self, messages: Any, **options: Any) -> Message:
        import openai

        endpoint = self.endpoint
        create = endpoint.api.chat.completions.with_raw_response.create
        self.meter.reserve_call()
        # The library's errors are not chained, so that no traceback can show the key.
        try:
            completion = Completion.read(create(model=endpoint.model, messages=messages, **options).content)
        except openai.APIStatusError as error:
            raise failure_for(error, endpoint.key) from None
        except openai.APITimeoutError:
            late = phrase("The model did not answer within %(seconds)s seconds.", seconds=f"{endpoint.timeout:g}")
            raise BadReply(late) from None
        except openai.APIConnectionError:
            raise Failure(phrase("The endpoint cannot be reached. Check OPENAI_BASE_URL.")) from None
        if usage := completion.usage:
            self.meter.count_tokens(usage.prompt_tokens or 0, usage.completion_tokens or 0)
        return completion.whole_message()
