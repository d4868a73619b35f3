"""What a longer name is to a shorter one that it contains."""

from governance.identity.names.differences import Difference
from governance.identity.names.legal_forms import ORGANIZATION
from governance.identity.names.parsing import Name
from governance.identity.names.vocabulary import (
    CORPORATE_WORDS,
    FUNCTION_WORDS,
    HONORIFICS,
    KIND_MODIFIERS,
    KINDS,
    PARENT_WORDS,
    POSSESSIVE,
    PREPOSITIONS,
    QUALIFIERS,
    REGIONS,
    TIERS,
    TOPICS,
)
from graph.entity_types import PERSON, PLACE

_LONGEST_NAME = 6  # words; longer ones are titles, which contain each other while naming one thing
_LONGEST_UNCASED_NAME = 3
_LONGEST_MEMBER = 4
_CONJUNCTIONS = {"and", "or", "versus", "vs", "v"}
_DESCRIBING = KINDS | KIND_MODIFIERS | {"the", "of"}
_PARTS_OF_PLACES = {"north", "south", "east", "west", "northern", "southern", "eastern", "western", "new"}
_ENDINGS_OF_TRADES = ("ing", "ics", "ters", "ents", "ions", "ices", "ures", "ware", "works")
_ARTICLES = {"a", "an", "the"}
# "University of Oxford" is often just "Oxford".
_SEATED = {"university", "college", "school", "government", "embassy", "office", "port", "diocese", "house"}


def position_in(long: Name, short: Name) -> int | None:
    size = len(short.terms)
    if len(long.terms) > size and short.terms[0] in long.terms:
        for at in range(len(long.terms) - size + 1):
            if long.terms[at : at + size] == short.terms:
                return at
    return None


def contained(short: Name, long: Name, at: int, family: str) -> Difference:
    """The difference, given that the terms of `short` stand in `long` at that position."""
    end = at + len(short.terms)
    before, after = long.terms[:at], long.terms[end:]
    if len(short.stem) > (_LONGEST_NAME if long.is_cased else _LONGEST_UNCASED_NAME):
        return Difference.OVERLAP
    if _lists(long, short, family):
        return Difference.LIST
    # Dropped number labels put the terms out of step with the words, so what follows is counted from the end.
    written_before, written_after = long.written[:at], long.written[len(long.written) - len(after) :]
    gap = long.gaps[-len(after)] if after else ""
    if after and _is_aside(gap, after, long):
        if not before and _is_apposition(gap, after):
            return Difference.DESCRIPTION
        return Difference.GROUP_OR_BRANCH if _names_a_branch(after, written_after, family) else Difference.OVERLAP
    if _describes(before, after, written_after, long, family):
        return Difference.DESCRIPTION
    trusts_case = long.is_cased and _is_proper(short)
    if _is_phrase(before, after, (*written_before, *written_after) if trusts_case else (), family):
        return Difference.PHRASE
    if family == PERSON:
        return Difference.OVERLAP
    if before and after:
        return Difference.NAMED_AFTER if long.is_cased and not QUALIFIERS.isdisjoint(after) else Difference.OVERLAP
    return _extended(after, short, long, family) if after else _prefixed(before, short, long, family)


def _is_proper(name: Name) -> bool:
    """Written as a name is, and not as a common noun or the start of a sentence."""
    return not name.written[0].islower() and (len(name.stem) < 4 or not name.written[-1].islower())


def _lists(long: Name, short: Name, family: str) -> bool:
    members: list[list[str]] = [[]]
    joints = []
    for word, written, gap in zip(long.words, long.written, long.gaps, strict=True):
        if word in _CONJUNCTIONS:
            joints.append(written.lower())
            members.append([])
            continue
        if "(" in gap or ":" in gap:
            return False
        if members[-1] and gap.strip(" .") in (",", ";", "/"):
            joints.append(gap.strip(" ."))
            members.append([])
        members[-1].append(written)
    if not joints or not all(members) or long.legal_form in ("llp", "co") or max(map(len, members)) > _LONGEST_MEMBER:
        return False
    spelled = ["".join(member).casefold() for member in members]
    whole = "".join(short.written).casefold()
    if whole not in spelled or len(set(spelled)) == 1:
        return False
    conjoined = not _CONJUNCTIONS.isdisjoint(joints)
    if not long.is_cased and not "".join(long.written).isupper():
        return conjoined and len(members) > 2 and max(map(len, members)) <= 2
    if any(member[0].islower() and member[0] != "the" for member in members):
        return False
    # Commas alone also write addresses, and "&" joins the partners in one firm's name.
    places = family in (PLACE, PERSON) or not long.is_cased or not REGIONS.isdisjoint(long.words)
    return conjoined or (not places and (len(members) > 2 or joints == ["/"]) and not long.legal_form)


def _is_aside(gap: str, after: tuple[str, ...], long: Name) -> bool:
    """Brackets, a comma or a colon say which one is meant, except in a branch's name: "Acme (UK) Ltd"."""
    if "(" in gap and long.legal_form and REGIONS.issuperset(after):
        return False
    return any(mark in gap for mark in ("(", ",", ":", " - ", "—", "–"))


def _names_a_branch(aside: tuple[str, ...], written: tuple[str, ...], family: str) -> bool:
    """As in "Acme (UK)" and "Acme - Cloud Services", but not "Acme (company)" or "Paris, France"."""
    if family == ORGANIZATION and written[0][0].isupper():
        return True
    return family not in (PERSON, PLACE) and REGIONS.issuperset(aside)


def _is_apposition(gap: str, after: tuple[str, ...]) -> bool:
    return "," in gap and (after[0] in _ARTICLES or after[0] in HONORIFICS)


def _describes(
    before: tuple[str, ...], after: tuple[str, ...], written_after: tuple[str, ...], long: Name, family: str
) -> bool:
    """Whether the other words only say what it is: "chipmaker Intel", "Falcon 9 rocket", "City of Graz"."""
    if family == PERSON or not long.is_cased or not (_DESCRIBING.issuperset(before) and _DESCRIBING.issuperset(after)):
        return False
    if after:
        # A company's "app" or "chatbot" is not the company.
        fits = family != PLACE and (family != ORGANIZATION or after[-1] in ("company", "firm", "startup", "club", "fc"))
        plain = written_after[-1].islower() or after[-1] in ("gpu", "cpu", "llm", "suv", "fc")
        return fits and plain and after[-1] in KINDS
    if before[-1] == "of":
        return len(before) > 1 and before[-2] in ("city", "town", "village", "municipality", "kingdom", "state")
    return before[-1] in KINDS and long.written[len(before) - 1].islower()


def _is_phrase(before: tuple[str, ...], after: tuple[str, ...], written: tuple[str, ...], family: str) -> bool:
    """`written` holds the surrounding words, if their case can be trusted."""
    around = before + after
    if after[:1] == (POSSESSIVE,) and len(after) > 1 and written:
        return True
    leads_up = bool(before) and (before[-1] in PREPOSITIONS or (before[-1] == "the" and len(before) > 1))
    if not after and not leads_up:
        return False  # the phrase ends in the name, which is then its head: "OpenAI CEO Sam Altman"
    if not TOPICS.isdisjoint(around) and (written or len(around) <= 4):
        return True
    common = [word for word in written if word.islower() and word.isalpha() and word not in FUNCTION_WORDS]
    if not leads_up and not family and (after[-1] in KINDS or len(common) == 1):
        return False  # one noun after a product's name mostly says what it is: "Type 99 tank"
    return bool(common) and (leads_up or written[-1].islower()) and not CORPORATE_WORDS.issuperset(common)


def _extended(after: tuple[str, ...], short: Name, long: Name, family: str) -> Difference:
    if CORPORATE_WORDS.issuperset(after):
        return Difference.CORPORATE_WORD if PARENT_WORDS.isdisjoint(after) else Difference.GROUP_OR_BRANCH
    if after[0] in ("and", POSSESSIVE) or (not long.is_cased and len(after) > 2):
        return Difference.OVERLAP
    if family == PLACE and (REGIONS.issuperset(after) or KINDS.issuperset(after)):
        return Difference.OVERLAP
    if after == ("ai",):
        return Difference.SECOND_WORD  # Mistral AI is Mistral, but Meta AI is a part of Meta
    if after[0] in PREPOSITIONS and after[0] != "for":
        return Difference.OVERLAP  # "Sunrise Party of Japan" is its full name
    if len(after) <= 4 and (not QUALIFIERS.isdisjoint(after) or (len(after[0]) == 1 and long.is_cased)):
        return Difference.QUALIFIER
    if not long.is_cased or KINDS.issuperset(after) or long.written[-1].islower() or long.legal_form:
        return Difference.OVERLAP
    # "Goldman" is Goldman Sachs, while "Microsoft" is not Microsoft Azure. A brand's capitals give it away.
    is_plain_word = len(long.terms) == 2 and long.written[-1].istitle() and short.written[0].istitle()
    may_be_surname = is_plain_word and family != PLACE and not after[0].endswith(_ENDINGS_OF_TRADES)
    return Difference.SECOND_WORD if may_be_surname else Difference.WORDS_AFTER


def _prefixed(before: tuple[str, ...], short: Name, long: Name, family: str) -> Difference:
    if not long.is_cased:
        return Difference.OVERLAP
    if before[-1] == POSSESSIVE and len(before) <= 3 and _is_proper(short):
        return Difference.MAKER if not family and (short.numbers or len(short.terms) > 1) else Difference.OVERLAP
    if before[-1] in PREPOSITIONS:
        return Difference.OVERLAP if before[0] in _SEATED or not KINDS.isdisjoint(before) else Difference.NAMED_AFTER
    if (family == PLACE and REGIONS.issuperset(before)) or (len(before) == 1 and before[0] in _PARTS_OF_PLACES):
        return Difference.QUALIFIER
    is_model = len(short.terms) > 1 and (short.terms[-1] in TIERS or short.numbers[-1:] == short.terms[-1:])
    if len(before) == 1 and not family and is_model and before[0] not in QUALIFIERS and not long.written[0].islower():
        return Difference.MAKER
    return Difference.WORDS_BEFORE
