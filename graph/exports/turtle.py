"""RDF Turtle: each fact as a plain triple, and again as a statement with its PROV-O provenance."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from urllib.parse import quote

from pydantic_core import to_json

from graph.describing import Named
from graph.evidence import Evidence
from graph.exports.contents import Batch, Exported
from graph.models import Departure, ValueKind
from graph.relations import relations_of
from graph.setup import Setup

_VOCABULARIES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "prov": "http://www.w3.org/ns/prov#",
    "rf": "urn:ratifact:",
}
_PREFIXES_OF_A_BASE = ["entity", "predicate", "fact", "entry", "claim", "observation", "source", "author", "export"]
_PUNCTUATION = str.maketrans({sign: f"%{ord(sign):X}" for sign in "-.~"})
_DATATYPES: dict[str, str] = {ValueKind.DATE: "^^xsd:date", ValueKind.BOOLEAN: "^^xsd:boolean"}


def as_turtle(setup: Setup, export: Departure, batches: Iterable[Batch]) -> Iterator[str]:
    prefixes = _VOCABULARIES | {kind: f"urn:ratifact:{setup.base.slug}:{kind}:" for kind in _PREFIXES_OF_A_BASE}
    yield _lines(f"@prefix {prefix}: <{iri}>" for prefix, iri in prefixes.items())
    yield _lines([f"export:{export.id} a prov:Entity ; prov:generatedAtTime {_time(export.at)}", *_relations(setup)])
    for batch in batches:
        yield _lines(statement for exported in batch for statement in _fact(exported))


def _lines(statements: Iterable[str]) -> str:
    return "".join(f"{statement} .\n" for statement in dict.fromkeys(statements))


def _text(text: str) -> str:
    """Every escape that JSON writes is one of Turtle's."""
    return to_json(text).decode()


def _time(moment: datetime) -> str:
    return f'"{moment.isoformat()}"^^xsd:dateTime'


@lru_cache(maxsize=1000)
def _term(prefix: str, name: str) -> str:
    """`quote` leaves hyphens, dots and tildes, which a prefixed name may hold only escaped in some places."""
    return f"{prefix}:" + quote(name, safe="").translate(_PUNCTUATION)


def _relations(setup: Setup) -> Iterator[str]:
    """So that a reasoner can derive what Ratifact would."""
    for relation in relations_of(setup).values():
        term = _term("predicate", relation.name)
        if relation.transitive:
            yield f"{term} a owl:TransitiveProperty"
        if relation.backward:
            yield f"{term} owl:inverseOf {_term('predicate', setup.predicates[relation.backward].name)}"


def _entity(entity: Named) -> str:
    return f"entity:{entity['id']} rdfs:label {_text(entity['name'])}"


def _fact(exported: Exported) -> Iterator[str]:
    stored, fact, evidence = exported
    subject, predicate = f"entity:{fact['subject']['id']}", _term("predicate", fact["predicate"])
    yield _entity(fact["subject"])
    yield f"{predicate} rdfs:label {_text(fact['predicate'])}"
    if isinstance(fact["value"], dict):
        yield _entity(fact["value"])
        value = f"entity:{fact['value']['id']}"
    elif stored.kind == ValueKind.NUMBER:
        value = stored.value
    else:
        value = _text(stored.value) + _DATATYPES.get(stored.kind, "")
    yield f"{subject} {predicate} {value}"
    yield " ;\n  ".join(
        [
            f"fact:{fact['id']} a rdf:Statement, prov:Entity",
            f"rdf:subject {subject} ; rdf:predicate {predicate} ; rdf:object {value}",
            f"rf:validFrom {_time(stored.valid_from)}",
            *([f"rf:validTo {_time(stored.valid_to)}"] if stored.valid_to else []),
            f"rf:rule {_text(stored.rule)} ; rf:contested {str(stored.contested).lower()}",
            f"prov:wasGeneratedBy entry:{stored.entry_id}",
            *(f"prov:wasDerivedFrom claim:{piece['claim']}" for piece in evidence),
        ]
    )
    yield f"entry:{stored.entry_id} a prov:Activity"
    for piece in evidence:
        yield from _evidence(piece)


def _evidence(piece: Evidence) -> Iterator[str]:
    claim, observation = f"claim:{piece['claim']}", f"observation:{piece['observation']}"
    yield f"{claim} a prov:Entity ; prov:wasDerivedFrom {observation}"
    if piece["quote"]:
        yield f"{claim} prov:value {_text(piece['quote'])} ; prov:wasQuotedFrom {observation}"
    for role, name in (("source", piece["source"]), ("author", piece["author"])):
        if name:
            agent = _term(role, name)
            yield f"{observation} a prov:Entity ; prov:wasAttributedTo {agent} ; rf:{role} {agent}"
            yield f"{agent} a prov:Agent ; rdfs:label {_text(name)}"
