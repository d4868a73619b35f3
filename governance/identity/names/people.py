"""People's names: titles, initials, surnames and generations."""

from governance.identity.names.differences import Difference
from governance.identity.names.overlapping import is_typo, resemble
from governance.identity.names.parsing import Name
from governance.identity.names.vocabulary import HONORIFICS, POSSESSIVE, TOPICS, words

_GENERATIONS = words("junior senior")
_PLAIN_TITLES = words("mr mrs ms dr prof professor sen senator gov president ceo")
_SPOUSES_TITLES = words("mrs lady")
# Only those that spelling does not give away.
_NICKNAMES = [
    words(line)
    for line in (
        "william bill billy will liam",
        "robert bob bobby rob bert",
        "richard dick rick rich",
        "james jim jimmy jamie",
        "john jack johnny",
        "joseph joe joey",
        "michael mike mick",
        "thomas tom tommy",
        "edward ed ted ned eddie",
        "theodore ted teddy",
        "anthony tony",
        "charles chuck charlie",
        "henry harry hank",
        "andrew andy drew",
        "david dave",
        "stephen steven steve",
        "nicholas nick",
        "lawrence larry",
        "jacob jake",
        "francis frank",
        "alexander alexandra sasha sandy",
        "elizabeth liz beth betty betsy lisa",
        "margaret maggie peggy meg",
        "katherine catherine kate katie kathy",
        "rebecca becky",
        "susan sue",
    )
]


def bare_words(name: Name) -> tuple[str, ...]:
    """The name without the titles before it, and with each initial on its own."""
    terms = name.terms
    if not HONORIFICS.isdisjoint(terms[:-1]):
        last_title = max(at for at, term in enumerate(terms[:-1]) if term in HONORIFICS)
        terms = terms[last_title + 1 :]
    dotted = {word for word, written in zip(name.words, name.written, strict=True) if "." in written}
    return tuple(part for term in terms for part in (term if term in dotted else (term,))) if dotted else terms


def is_personal(name: Name) -> bool:
    """Its title or its middle initial shows that a name of no known type is a person's."""
    if len(name.terms) == 3 and len(name.written) == 3 and len(name.written[1]) == 1 and "." in name.gaps[2]:
        return name.written[1].isupper()
    return name.is_cased and len(name.terms) > 1 and name.terms[0] in _PLAIN_TITLES


def personal(one: Name, other: Name) -> Difference | None:
    """None where the words around a name must decide: it may be a phrase or a list."""
    short, long = sorted((bare_words(one), bare_words(other)), key=len)
    if short == long:
        is_spouse = _SPOUSES_TITLES.isdisjoint(one.terms) != _SPOUSES_TITLES.isdisjoint(other.terms)
        both_titled = one.terms != short != other.terms
        if len(short) == 1 or is_spouse or both_titled:
            return Difference.SHORT_FORM
        return Difference.DESCRIPTION
    if set(short) ^ set(long) <= _GENERATIONS and long[-1] in _GENERATIONS:
        return Difference.GENERATION
    has_note = any("(" in gap for gap in one.gaps + other.gaps)
    if sorted(short) == sorted(long):
        has_comma = any("," in gap for gap in one.gaps + other.gaps)
        return Difference.SPELLING if has_comma else Difference.OVERLAP
    if len(long) > 5 or has_note or any(name.numbers or _is_more_than_a_name(name) for name in (one, other)):
        return None
    if _shortens(short, long) or (len(short) == len(long) and _shortens(long, short)):
        return Difference.SHORT_FORM
    if is_typo(one.letters, other.letters):
        return Difference.TYPO
    unmatched = [word for word in short if not any(_may_be(word, rival) for rival in long)]
    if not unmatched:
        return Difference.OVERLAP
    if len(unmatched) == len(short):
        return None
    return Difference.RIVAL_WORDS


def _is_more_than_a_name(name: Name) -> bool:
    if not {"and", "versus", POSSESSIVE}.isdisjoint(name.terms) or "v" in name.written or name.terms[-1] in TOPICS:
        return True
    common = (word for word in name.written[1:] if word.islower() and len(word) > 3 and word not in HONORIFICS)
    return (name.is_cased and any(common)) or name.terms[0] in TOPICS - HONORIFICS


def _shortens(short: tuple[str, ...], long: tuple[str, ...]) -> bool:
    """Its words stand in the longer name in order, in full or as initials, and one of them in full."""
    rest = iter(long)
    in_order = all(any(word == full or (len(word) == 1 and word == full[0]) for full in rest) for word in short)
    return in_order and any(len(word) > 1 for word in short)


def _may_be(word: str, other: str) -> bool:
    is_pet_name = word[:2] == other[:2] and any(name.endswith(("ie", "y")) and len(name) <= 6 for name in (word, other))
    return is_pet_name or resemble(word, other) or any(word in names and other in names for names in _NICKNAMES)
