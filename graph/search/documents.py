"""What the index lists: each name, each claim's value, and each passage of an observation's text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from graph import rows
from graph.models import IDS_PER_BASE, Claim, Mention, Observation, Record
from graph.models.scoped import id_range
from graph.search.words import name_terms_of, terms_of, words_of

NAME, VALUE, PASSAGE = KINDS = "nvp"
# Every document holds this key, so its count is the size of the index.
ANY = ""
PASSAGE_LENGTH, LONGEST_TEXT, LONGEST_VALUE = 400, 500_000, 2000
RECORDS_PER_STRETCH, CHARACTERS_PER_STRETCH = 1000, 500_000
_COLUMNS: dict[str, tuple[type[Record], str, int]] = {
    NAME: (Mention, "name", LONGEST_VALUE),
    VALUE: (Claim, "value", LONGEST_VALUE),
    PASSAGE: (Observation, "text", LONGEST_TEXT),
}
_BREAKS = re.compile(r"[.!?]\s|[\n。！？]"), re.compile(r"\W")


class Text(NamedTuple):
    id: int
    kind: str
    text: str


class Document(NamedTuple):
    kind: str
    id: int
    part: int = 0

    @classmethod
    def of(cls, base_id: int, holder: str) -> "Document":
        number, _, part = holder[1:].partition(".")
        return cls(holder[0], base_id * IDS_PER_BASE + int(number, 16), int(part or 0))


def holder_of(kind: str, row_id: int, part: int = 0) -> str:
    """A document's short name in the index."""
    return f"{kind}{row_id % IDS_PER_BASE:x}.{part}" if part else f"{kind}{row_id % IDS_PER_BASE:x}"


def span_of(text: str, part: int) -> tuple[int, int]:
    """Where a passage starts and ends, found without reading the text before it."""
    return _break_after(text, part * PASSAGE_LENGTH) if part else 0, _break_after(text, (part + 1) * PASSAGE_LENGTH)


def _break_after(text: str, offset: int) -> int:
    for pattern in _BREAKS if offset < len(text) else ():
        if found := pattern.search(text, offset, offset + PASSAGE_LENGTH // 2):
            return found.end()
    return min(offset, len(text))


def _documents(record: Text) -> Iterator[tuple[str, str]]:
    if record.kind != PASSAGE:
        yield holder_of(record.kind, record.id), record.text
        return
    for part, _ in enumerate(range(0, len(record.text), PASSAGE_LENGTH)):
        yield holder_of(PASSAGE, record.id, part), record.text[slice(*span_of(record.text, part))]


def holders_by_key(records: Iterable[Text]) -> dict[str, list[str]]:
    """A key is a kind and a term, so that passages never crowd out a name. Holders come newest first."""
    holders: dict[str, list[str]] = defaultdict(list)
    known: dict[tuple[str, str], list[list[str]]] = {}
    for record in sorted(records, reverse=True):
        for holder, text in _documents(record):
            if (lists := known.get((record.kind, text))) is None:
                terms = name_terms_of(words_of(text)) if record.kind == NAME else set(terms_of(words_of(text)))
                lists = known[record.kind, text] = [holders[ANY], *(holders[record.kind + term] for term in terms)]
            for held in lists:
                held.append(holder)
    return holders


def texts_of(observation: Observation, claims: Iterable[Claim]) -> list[Text]:
    values = (Text(claim.id, VALUE, claim.value[:LONGEST_VALUE]) for claim in claims)
    return [Text(observation.id, PASSAGE, observation.text[:LONGEST_TEXT]), *values]


def any_after(base_id: int, after: int) -> bool:
    first, last = id_range(base_id)
    return bool(_select("0", max(first, after + 1), last, "ASC", 1))


def stretch(base_id: int, after: int, *, newest: bool = False) -> tuple[list[Text], bool]:
    """The oldest or newest of the records after an id, with no gap between them, and whether there are more."""
    first, last = id_range(base_id)
    most = RECORDS_PER_STRETCH + 1
    sizes = _select("length({column})", max(first, after + 1), last, "DESC" if newest else "ASC", most)
    taken: list[int] = []
    counts, characters = dict.fromkeys(KINDS, 0), 0
    for row_id, kind, size in sorted(sizes, reverse=newest):
        if counts[kind] == RECORDS_PER_STRETCH or characters >= CHARACTERS_PER_STRETCH:
            break
        counts[kind] += 1
        characters += size
        taken.append(row_id)
    found = _select("substr({column}, 1, {longest})", min(taken), max(taken), "ASC", most) if taken else []
    return list(map(Text._make, found)), len(taken) < len(sizes)


def _select(expression: str, first: int, last: int, order: str, most: int) -> list[Any]:
    """One statement, so that it sees the three tables at one moment."""
    selects = (
        f"SELECT * FROM (SELECT id, '{kind}', {expression.format(column=column, longest=longest)}"
        f" FROM {model._meta.db_table} WHERE id BETWEEN %s AND %s"
        f" ORDER BY id {order} LIMIT {most}) {kind}"
        for kind, (model, column, longest) in _COLUMNS.items()
    )
    return rows.query(" UNION ALL ".join(selects), [first, last] * len(_COLUMNS))
