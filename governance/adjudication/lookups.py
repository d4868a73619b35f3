"""The five tools of a second look. They only read, within one base, and each gives a bounded result.

A tool's docstring and fields are what the model is told of it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from django.db.models import Q
from pydantic import BaseModel, Field

from governance.adjudication.dossiers import describe_side, fact_line
from governance.endpoint.replies import Sentence
from governance.governor.impact import Impact
from governance.governor.knowledge import precedents_in
from governance.governor.profiles import CLAIMS_EACH, MEMBERS_EACH, SAYS_SO, cluster_profiles
from governance.governor.queue import pairs_touching
from governance.models import Pair
from graph import rows
from graph.clusters import Clusters
from graph.models import Claim, Mention, Observation
from graph.phrases import phrase, wording_of
from graph.setup import Setup, current_setup

MOST_FACTS, MOST_PASSAGES, MOST_RESULTS = 60, 5, 8
# In characters: what a passage gives before the quote, and its whole length.
CONTEXT, LONGEST_PASSAGE = 250, 1000
Side = Literal["left", "right"]
_STILL_STANDS = f"t.tier <> {Claim.Tier.GONE} AND t.status NOT IN ('rejected', 'retracted')"


@dataclass(frozen=True, slots=True)
class Found:
    # What the trace keeps: where an observation's words are, never the words.
    reference: dict[str, Any]
    text: str
    about: Mapping[str, Any] = field(default_factory=dict)


def _told(sentence: str, **reference: str) -> Found:
    return Found(reference | {"wording": wording_of(sentence)}, sentence)


class Subject:
    """The pair that is looked at."""

    def __init__(self, setup: Setup, pair: Pair) -> None:
        self.setup, self.clusters = setup, Clusters([pair.left_id, pair.right_id])
        self.heads = {"left": self.clusters.root(pair.left_id), "right": self.clusters.root(pair.right_id)}

    def members(self, side: Side) -> list[int]:
        return self.clusters.members(self.heads[side])[:MEMBERS_EACH]

    def claims(self, side: Side, role: str, condition: str) -> list[Claim]:
        """Newest first."""
        found = rows.select(Claim, role, self.members(side), condition=condition, first=f"LIMIT {CLAIMS_EACH}")
        return sorted(found, key=lambda claim: -claim.id)

    def facts(self, side: Side) -> list[Found]:
        claims, setup = self.claims(side, "subject_id", SAYS_SO), current_setup(self.setup.id)
        return [
            Found(
                {"claim": str(claim.id)},
                fact_line(setup.predicates[claim.predicate_id].name, claim.value),
                {"ratified": claim.status == Claim.Status.COMMITTED}
                | {name: f"{at:%Y-%m-%d}" for name, at in (("from", claim.valid_from), ("to", claim.valid_to)) if at},
            )
            for claim in claims
        ]

    def facts_in(self, dossier: Mapping[str, Any]) -> list[Found]:
        lines = {
            line for side in self.heads for kind in ("facts", "unconfirmed") for line in dossier[side].get(kind, ())
        }
        return [fact for fact in (*self.facts("left"), *self.facts("right")) if fact.text in lines]


class Lookup(BaseModel):
    name: ClassVar[str]
    # Whether a verdict may cite what it finds.
    can_settle: ClassVar[bool] = True

    def run(self, subject: Subject) -> list[Found]:
        raise NotImplementedError


class Facts(Lookup):
    """More of one side's facts, with when they held and whether they are ratified."""

    name = "facts"
    side: Side

    def run(self, subject: Subject) -> list[Found]:
        return list({fact.text: fact for fact in subject.facts(self.side)}.values())[:MOST_FACTS]


class Passages(Lookup):
    """The passages behind one side's facts, as their sources wrote them."""

    name = "passages"
    side: Side

    def run(self, subject: Subject) -> list[Found]:
        claims = {
            claim.observation_id: claim
            for role in ("object_id", "subject_id")
            for claim in subject.claims(self.side, role, _STILL_STANDS)
        }
        written = Observation.objects.filter(id__in=list(claims)[: 2 * CLAIMS_EACH]).exclude(text="")
        name, found = subject.clusters.entities[subject.heads[self.side]].name, []
        for one in written.select_related("source").order_by("-id")[:MOST_PASSAGES]:
            claim = claims[one.id]
            middle = one.text.find(name) if claim.quote_start is None else claim.quote_start
            start = max(middle - CONTEXT, 0)
            text = one.text[start : start + LONGEST_PASSAGE]
            reference = {"observation": str(one.id), "start": start, "end": start + len(text)}
            found.append(Found(reference, text, {"source": one.source.key, "said": f"{one.said_at:%Y-%m-%d}"}))
        return found


class Decisions(Lookup):
    """Searches what people decided on other pairs, by a part of either name or of their reason."""

    name = "decisions"
    text: Sentence = Field(description="A substring, such as one word of a name.")

    def run(self, subject: Subject) -> list[Found]:
        matching = Q.create(
            [(f"{one}__icontains", self.text) for one in ("left__name", "right__name", "entry__why")], Q.OR
        )
        judgments = (
            precedents_in(subject.setup.id).filter(matching).select_related("left", "right", "entry", "undone_by")
        )
        found = []
        for one in judgments.order_by("-id")[:MOST_RESULTS]:
            entry = one.undone_by or one.entry
            words = {"left": one.left.name, "right": one.right.name, "why": entry.why[:CONTEXT]}
            if one.joins:
                sentence = phrase("A person merged “%(left)s” and “%(right)s”. %(why)s", **words)
            else:
                sentence = phrase("A person kept “%(left)s” and “%(right)s” apart. %(why)s", **words)
            found.append(_told(sentence, entry=str(entry.id)))
        return found


class Namesakes(Lookup):
    """Other entities that bear one side's name, or look like it."""

    name, can_settle = "namesakes", False
    side: Side

    def run(self, subject: Subject) -> list[Found]:
        members, clusters = subject.members(self.side), subject.clusters
        names = (one.name_index for one in rows.select(Mention, "entity_id", members, first=f"LIMIT {MOST_RESULTS}"))
        bearers = [one.entity_id for one in rows.select(Mention, "name_index", names, first=f"LIMIT {MEMBERS_EACH}")]
        others = [*bearers, *(side for pair in pairs_touching(members) for side in (pair.left_id, pair.right_id))]
        clusters.load(others)
        heads = [head for head in dict.fromkeys(map(clusters.root, others)) if head not in subject.heads.values()]
        return [
            Found({"entity": str(head), "wording": one.names[0]}, one.names[0], describe_side(one, one, MOST_RESULTS))
            for head, one in sorted(cluster_profiles(subject.setup, clusters, heads[:MOST_RESULTS]).items())
        ]


class Consequences(Lookup):
    """What merging the two would do that an undo could not take back."""

    name, can_settle = "consequences", False

    def run(self, subject: Subject) -> list[Found]:
        hold = Impact(subject.setup, subject.clusters, subject.heads.values()).of_merging(*subject.heads.values())
        return [_told(hold.consequence if hold else phrase("An undo could take back all that this merge would do."))]


TOOLS: dict[str, type[Lookup]] = {tool.name: tool for tool in (Facts, Passages, Decisions, Namesakes, Consequences)}
