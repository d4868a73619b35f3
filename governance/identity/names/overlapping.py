"""Names of which neither contains the other."""

from rapidfuzz.distance import OSA, Indel

from governance.identity.names.differences import Difference
from governance.identity.names.numbering import rival_numbers
from governance.identity.names.parsing import Name
from governance.identity.names.vocabulary import CORPORATE_WORDS, FUNCTION_WORDS, KINDS, MONTHS, QUALIFIERS

_LONGEST_NAME = 8  # words
_KNOWN = (QUALIFIERS | MONTHS) - KINDS
_GENERIC = CORPORATE_WORDS | KINDS


def is_typo(one: str, other: str) -> bool:
    allowed = 1 if min(len(one), len(other)) < 9 else 2
    return min(len(one), len(other)) > 3 and OSA.distance(one, other, score_cutoff=allowed) <= allowed


def resemble(one: str, other: str, *, at_least: float = 0.65) -> bool:
    """One word could be the other, misspelled, inflected or cut short."""
    return one.startswith(other) or other.startswith(one) or Indel.normalized_similarity(one, other) >= at_least


def overlap(one: Name, other: Name) -> Difference:
    terms, other_terms = set(one.terms) - FUNCTION_WORDS, set(other.terms) - FUNCTION_WORDS
    own, others = terms - other_terms, other_terms - terms
    if not own and not others:
        return Difference.SPELLING if terms and _is_rewording(one, other) else Difference.OVERLAP
    if len(own) == len(terms) and not _look_related(one, other, own, others):
        return Difference.EVERYTHING
    if rival_numbers(one, other):
        return Difference.RIVAL_NUMBERS
    if _are_siblings(one, other, own, others):
        return Difference.QUALIFIER
    if len(own) == len(others) == 1 and (own | others) <= _KNOWN and not _is_plural(own, others):
        return Difference.RIVAL_WORDS  # both are words in their own right: North and South
    # A long word in common must not excuse more slips in a short one.
    if is_typo(one.letters, other.letters) and (len(own) != 1 or len(others) != 1 or _is_slip(*own, *others)):
        return Difference.TYPO
    if max(len(terms), len(other_terms)) > _LONGEST_NAME or _differ_in_brackets(one, other):
        return Difference.OVERLAP
    own, others = _unmatched(own, other), _unmatched(others, one)
    if not own or not others or own | others <= _GENERIC:
        return Difference.OVERLAP
    # "Tata Motors" is not Tata Steel, but a longer name can trade one kind of word for another and stay the same.
    if len(terms) + len(other_terms) > 4 and (own <= _GENERIC or others <= _GENERIC):
        return Difference.OVERLAP
    return Difference.RIVAL_WORDS


def _is_slip(word: str, other: str) -> bool:
    return is_typo(word, other) or OSA.distance(word, other, score_cutoff=1) <= 1


def _differ_in_brackets(one: Name, other: Name) -> bool:
    """Two notes on one name may both fit: "Ann Lee (MP)" and "Ann Lee (politician)"."""
    start = next((at for at, gap in enumerate(one.gaps) if "(" in gap), 0)
    return 0 < start < len(other.gaps) and "(" in other.gaps[start] and one.words[:start] == other.words[:start]


def _is_rewording(one: Name, other: Name) -> bool:
    """Order can carry the meaning ("Graz to Linz"), but not around "of" or where a number moves."""
    if one.stem == other.stem or one.terms == other.terms:
        return one.numbers == other.numbers
    return ("of" in one.terms) != ("of" in other.terms) and one.numbers == other.numbers


def _look_related(one: Name, other: Name, own: set[str], others: set[str]) -> bool:
    if max(len(one.letters), len(other.letters)) <= 3:
        return False  # FTC and FCC
    if Indel.normalized_similarity(one.letters, other.letters) >= 0.6:
        return True
    short, long = sorted((one.letters, other.letters), key=len)
    if len(short) > 2 and short in long:
        return True
    if len(own) * len(others) > 16:
        return False
    return any(min(len(a), len(b)) > 2 and resemble(a, b) for a in own for b in others)


def _are_siblings(one: Name, other: Name, own: set[str], others: set[str]) -> bool:
    """Two tiers or divisions of one thing: MacBook Air and MacBook Pro."""
    if not own or not others or one.terms[0] != other.terms[0] or max(len(one.stem), len(other.stem)) > 4:
        return False
    if len(own) == len(others) == 1 and resemble(*own, *others) and len(min(*own, *others, key=len)) > 5:
        return False
    return all(word in QUALIFIERS or len(word) == 1 for word in own | others) and not _is_plural(own, others)


def _is_plural(own: set[str], others: set[str]) -> bool:
    return {word.removesuffix("s") for word in own} == {word.removesuffix("s") for word in others}


def _unmatched(words: set[str], other: Name) -> set[str]:
    return {
        word
        for word in words
        if word not in other.letters
        and not _abbreviates_part(word, other)
        and not any(resemble(word, term, at_least=0.72) for term in other.terms)
    }


def _abbreviates_part(word: str, name: Name) -> bool:
    """The UN of "UN Security Council", or the PS of "PS5"."""
    if len(word) > 5:
        return False
    capitals = "".join([letter for letter in "".join(name.written) if letter.isupper()]).lower()
    return word in capitals or word in "".join([term[0] for term in name.terms if term not in FUNCTION_WORDS])
