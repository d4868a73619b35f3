"""What every input shares. Unknown fields are refused: a misspelt `inferred` must not pass as evidence."""

from itertools import islice
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from graph.errors import PROBLEMS_TOLD, refusal_for

_MANY_FIELDS = 16
_NO_NUL = r"^[^\x00]*$"

Text = Annotated[str, StringConstraints(pattern=_NO_NUL)]
OptionalName = Annotated[str, StringConstraints(strip_whitespace=True, max_length=500, pattern=_NO_NUL)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=500, pattern=_NO_NUL)]
Names = Annotated[list[Name], Field(max_length=10_000, fail_fast=True)]
Why = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=_NO_NUL)]
Time = Annotated[OptionalName, Field(description="ISO 8601. Without an offset, it is in the base's time zone.")]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        """Null is the same as absent. A few unknown fields are enough to name: each would cost an error."""
        if type(data) is not dict:
            return data
        if len(data) > _MANY_FIELDS:
            known = {field.alias or name for name, field in cls.model_fields.items()}
            unknown = (name for name, value in data.items() if value is not None and name not in known)
            data = {name: data[name] for name in (*islice(unknown, PROBLEMS_TOLD), *(data.keys() & known))}
        if None in data.values():
            return {name: value for name, value in data.items() if value is not None}
        return data


_I = TypeVar("_I", bound=Input)


def validated(schema: type[_I], data: Any) -> _I:
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        refusal = refusal_for(error.errors(include_url=False))
    raise refusal  # Out here it has no context, so a batch that keeps it does not keep all the errors.
