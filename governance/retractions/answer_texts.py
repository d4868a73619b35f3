"""An answer's text may repeat an observation's words, so it goes when the observation is erased."""

from governance.change import Change
from graph import rows
from graph.facts import entities_in
from graph.models import Citation, Claim, Departure, Fact, FormerFact, Observation
from graph.statements import gist_of, saying
from graph.text import fold

# In UTF-8, so that it is some eight English words or thirteen Chinese characters. A shorter text must match whole.
PASSAGE_BYTES, SHORTEST_TEXT, MAX_PASSAGES = 40, 8, 500_000


def blank_answers(change: Change, observation: Observation) -> int:
    """Blanks those that cite a value that it claimed, or share a passage with it. Gives how many.

    Call it while the observation, its claims and their facts still have their words.
    """
    setup, clusters = change.setup, change.clusters
    claims = rows.select(Claim, "observation_id", [observation.id])
    clusters.load(entities_in(claims))
    gists = {gist_of(setup, clusters, claim) for claim in claims}
    said = saying(Fact, setup, clusters, gists), saying(FormerFact, setup, clusters, gists)
    facts = {fact.fact_id for table in said for own in table.values() for fact in own}
    citing = {citation.departure_id for citation in rows.select(Citation, "fact_id", facts)}

    words = _Words([observation.text, *(claim.stray_quote for claim in claims)])
    answers = Departure.objects.of(setup.id).filter(kind=Departure.Kind.ANSWER, erased=False)
    blanked = [
        rows.new(Departure, {"id": answer_id, "text": "", "erased": True})
        for answer_id, text in answers.values_list("id", "text").iterator(100)
        if answer_id in citing or words.are_in(text)
    ]
    rows.update(Departure, blanked, ["text", "erased"])
    return len(blanked)


class _Words:
    def __init__(self, texts: list[str]) -> None:
        folded = [fold(text).encode() for text in texts]
        self._short = [text for text in folded if SHORTEST_TEXT <= len(text) < PASSAGE_BYTES]
        # A very long text is sampled, so that its passages fit in memory.
        stride = 1 + sum(map(len, folded)) // MAX_PASSAGES
        self._passages = {passage for text in folded for passage in _passages(text, stride)}

    def are_in(self, answer: str) -> bool:
        text = fold(answer).encode()
        return any(short in text for short in self._short) or not self._passages.isdisjoint(_passages(text))


def _passages(text: bytes, stride: int = 1) -> list[bytes]:
    return [text[start : start + PASSAGE_BYTES] for start in range(0, len(text) - PASSAGE_BYTES + 1, stride)]
