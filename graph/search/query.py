"""What a query asks for, how much each of its terms counts, and how well a text answers it."""

from collections import defaultdict
from collections.abc import Mapping
from math import log

from graph.search.documents import ANY, KINDS, NAME, PASSAGE, VALUE
from graph.search.index import Held
from graph.search.spellings import as_stored
from graph.search.words import PIECE, is_unspaced, name_stems, pieces_sought, stem, telling, terms_of, words_of

LONGEST_QUERY, MOST_WORDS, LONGEST_NAME_IN_WORDS = 1000, 48, 4
WEIGHT_OF_KIND = {NAME: 1.0, VALUE: 0.6, PASSAGE: 0.6}
PAIR, WORD_START, WORD_MIDDLE = 0.5, 0.8, 0.5
# Each term of the query that a text holds, and how surely, up to 1.
Match = dict[str, float]


class Query:
    def __init__(self, text: str) -> None:
        self.text = " ".join("".join(c if c.isprintable() else " " for c in text[:LONGEST_QUERY]).split())
        spellings = [words_of(one)[:MOST_WORDS] for one in (self.text, as_stored(self.text))]
        self.phrases = {" ".join(["", *written]) for written in spellings if len(written) > 1}
        words = telling(spellings[0])
        terms = [term for written in spellings for term in terms_of(written)]
        self.stems = {term for term in terms if " " not in term}
        # One Chinese character says little, so it counts only where it is in no pair.
        paired = {one for term in terms if " " in term and is_unspaced(term) for one in term.split()}
        self.weights = {t: PAIR if " " in t and not is_unspaced(t) else 1.0 for t in terms if t not in paired}
        self.parts = {stem(word): word for word in words if len(word) > 1}

    def keys(self) -> list[set[str]]:
        """Those of its terms, and those of the pieces of names."""
        pieces = {NAME + piece for part in self.parts.values() for piece in pieces_sought(part)}
        return [{kind + term for kind in KINDS for term in self.weights}, pieces]

    def possible_names(self) -> set[str]:
        """The query, and each short run of its words."""
        words = [word.strip(",.;:!?\"'“”‘’()") for word in self.text.split()[:MOST_WORDS]]
        runs = range(1, LONGEST_NAME_IN_WORDS + 1)
        return {self.text, *(" ".join(words[start : start + n]) for start in range(len(words)) for n in runs)} - {""}

    def weigh(self, held: Mapping[str, Held]) -> dict[str, float]:
        """Makes rare terms count most, as BM25 does. Gives each holder's promise: its score as the index sees it."""
        size = held[ANY].total
        promise: dict[str, float] = defaultdict(float)
        for term in self.weights:
            pieces = pieces_sought(self.parts[term]) if term in self.parts else []
            partly = _holding_all([held[NAME + piece] for piece in pieces])
            count = min(size, max(partly.total, sum(held[kind + term].total for kind in KINDS)))
            self.weights[term] *= log((size + 1) / (count + 0.5))
            for kind in KINDS:
                weight = self.weights[term] * WEIGHT_OF_KIND[kind]
                for holder in held[kind + term].newest:
                    promise[holder] += weight
            for holder in sorted(set(partly.newest).difference(held[NAME + term].newest)):
                promise[holder] += self.weights[term] * WORD_START
        return promise

    def match(self, words: list[str]) -> Match:
        return dict.fromkeys(self.weights.keys() & terms_of(words), 1.0)

    def match_name(self, words: list[str]) -> Match:
        match = {}
        for term, part in self.parts.items():
            if any(word.startswith(part) for word in words):
                match[term] = WORD_START
            elif len(part) >= PIECE and not part.isdigit() and any(part in word for word in words):
                match[term] = WORD_MIDDLE
        return match | self.match(words) | dict.fromkeys(self.weights.keys() & name_stems(words), 1.0)

    def share_of(self, words: list[str]) -> float:
        """How much of a name or value the query spells out."""
        words = telling(words)
        return sum(stem(word) in self.stems for word in words) / len(words)

    def is_in(self, words: list[str]) -> bool:
        """Whether it has several words, and they stand here in a row. The last may be unfinished."""
        return any(phrase in " ".join(["", *words]) for phrase in self.phrases)

    def score(self, match: Match) -> float:
        # In the query's own order, so that equal matches add up to exactly equal scores.
        return sum(weight * match[term] for term, weight in self.weights.items() if term in match)


def _holding_all(pieces: list[Held]) -> Held:
    """A list that has dropped its older holders rules nobody out."""
    rarest = min(pieces, key=lambda piece: piece.total, default=Held(0, []))
    whole = [piece.newest for piece in pieces if piece.total == len(piece.newest)]
    common = set(rarest.newest).intersection(*whole)
    return Held(len(common), list(common)) if whole else rarest
