"""Ready sets of predicates and sources. Each is a file in this folder, in the shape of `SetupIn`."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any

from governance.inputs import Input, SetupIn
from graph.models import Predicate
from graph.setup import Setup
from graph.text import fold, fold_identifier

Row = dict[str, Any]


def read_preset(name: str) -> SetupIn:
    return SetupIn.model_validate_json(files(__name__).joinpath(f"{name}.json").read_bytes())


def with_preset(wanted: SetupIn, setup: Setup) -> SetupIn:
    """`wanted`, filled out with as much of its preset as the base has no opinion about."""
    if not wanted.preset:
        return wanted
    preset = read_preset(wanted.preset)
    sources = {fold(source.key): _given(source) for source in preset.sources if not setup.source(source.key)}
    predicates = _free_predicates(preset, wanted, setup)
    filled = SetupIn.model_validate(
        {
            "sources": _overlay(sources, wanted.sources, lambda row: fold(row["key"])),
            "predicates": _overlay(predicates, wanted.predicates, lambda row: fold_identifier(row["name"])),
        }
    )
    return wanted.model_copy(update={"sources": filled.sources, "predicates": filled.predicates})


def _given(row: Input) -> Row:
    return row.model_dump(exclude_unset=True)


def _overlay(offered: dict[str, Row], listed: Sequence[Input], key: Callable[[Row], str]) -> list[Row]:
    """The listed rows stay first, so that a refusal names the position that the caller wrote."""
    rows = [offered.pop(key(row), {}) | row for row in map(_given, listed)]
    return [*rows, *offered.values()]


def _is_decided(predicate: Predicate) -> bool:
    """False for one that an agent merely used. An answer to a cardinality card is a decision too."""
    settings = (predicate.value, predicate.aliases, predicate.identifies, predicate.transitive, predicate.inverse)
    return any(settings) or predicate.many is not None


def _free_predicates(preset: SetupIn, wanted: SetupIn, setup: Setup) -> dict[str, Row]:
    """The preset's predicates, less every name to which the base or the request gives a meaning of its own."""
    decided = {fold_identifier(p.name): p for p in setup.predicates.values() if _is_decided(p)}
    own: dict[str, Row] = {key: {"aliases": p.aliases, "inverse": p.inverse} for key, p in decided.items()}
    for listed in wanted.predicates:
        own.setdefault(fold_identifier(listed.name), {}).update(_given(listed))
    other_names = {
        fold_identifier(name) for row in own.values() for name in (*row.get("aliases", ()), row.get("inverse", ""))
    }
    taken = other_names | own.keys()

    free = {}
    for predicate in preset.predicates:
        key, row = fold_identifier(predicate.name), _given(predicate)
        retyped = own.get(key, {}).get("value", predicate.value) != predicate.value
        if key in decided or key in other_names or retyped:
            continue
        row["aliases"] = [alias for alias in predicate.aliases if fold_identifier(alias) not in taken]
        if fold_identifier(predicate.inverse) in taken:
            row.pop("inverse", None)
        free[key] = row
    return free
