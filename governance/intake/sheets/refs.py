"""The refs of a sheet's values, which do not depend on where their rows and columns stand."""

from graph.text import digest, fold, fold_identifier

REF_PREFIX = "row:"


def entity_ref(kind: str, name: str, key: str = "") -> str:
    return f"{REF_PREFIX}{fold(kind)}/{f'key={key}' if key else fold(name)}"


def value_ref(entity: str, predicate: str) -> str:
    ref = f"{entity}/{fold_identifier(predicate)}"
    return ref if len(ref) <= 200 else ref[:168] + digest(ref)
