"""Reads pairs of entities from JSON Lines, to be judged with no base."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field

from governance.identity.terms import Answer, Case, Profile
from governance.inputs import Input, Name, OptionalName, validated
from governance.intake.jsonl import read_lines
from graph.errors import Refusal


def _as_texts(given: Any) -> Any:
    values = given if isinstance(given, list) else [given]
    return [str(value).lower() if isinstance(value, bool) else value for value in values if value not in (None, "")]


class SideIn(Input):
    name: Name
    type: OptionalName = ""
    facts: dict[str, Annotated[tuple[str, ...], BeforeValidator(_as_texts)]] = Field(default_factory=dict)


class PairIn(Input):
    model_config = ConfigDict(extra="ignore")  # a labelled pair often carries notes of its own
    id: int | str | None = None
    left: SideIn
    right: SideIn
    same: Any = None


class AnswerIn(PairIn):
    same: bool | None = None


class Problem(NamedTuple):
    place: str
    refusal: Refusal


class PairFiles:
    """Gathers the distinct profiles, and the rows that could not be read, of all the files that it reads."""

    def __init__(self) -> None:
        self._profiles: dict[object, Profile] = {}
        self.problems: list[Problem] = []

    @property
    def sample(self) -> list[Profile]:
        return list(self._profiles.values())

    def cases(self, path: Path) -> list[tuple[int | str | None, Case]]:
        return [(row.id, Case(self._profile(row.left), self._profile(row.right))) for row in self._rows(path, PairIn)]

    def answers(self, path: Path) -> list[Answer]:
        rows = [row for row in self._rows(path, AnswerIn) if row.same is not None]
        return [Answer(self._profile(row.left), self._profile(row.right), row.same) for row in rows]

    def _rows(self, path: Path, schema: type[PairIn]) -> Iterator[PairIn]:
        for place, _size, data in read_lines(path):
            try:
                if isinstance(data, Refusal):
                    raise data
                yield validated(schema, data)
            except Refusal as refusal:
                self.problems.append(Problem(place, refusal))

    def _profile(self, side: SideIn) -> Profile:
        facts = {predicate: values for predicate, values in sorted(side.facts.items()) if values}
        return self._profiles.setdefault(
            (side.name, side.type, *facts.items()), Profile((side.name,), side.type, facts)
        )
