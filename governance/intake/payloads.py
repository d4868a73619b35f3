"""What another service sends. Unlike our own inputs, it holds many fields that we do not use."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import BaseModel, ValidationError

from graph.errors import refusal_for


class Payload(BaseModel):
    model_config = {"defer_build": True}


@contextmanager
def refusing_invalid() -> Iterator[None]:
    """For a whole adapter: its payload may be malformed, or hold what no observation can."""
    try:
        yield
    except ValidationError as error:
        raise refusal_for(error.errors()) from None
