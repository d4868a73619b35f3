"""Legal forms, and which spellings are one form."""

from collections.abc import Sequence

from graph.entity_types import PERSON, PLACE

ORGANIZATION = "organization"
ANY_COMPANY = "co"  # says that it is a company, but not of which kind

# Spellings without spaces or dots. The first one names the form.
_SPELLINGS = """
    co company andco andcompany cie andcie 公司
    inc incorporated coinc andcoinc companyinc andcompanyinc
    corp corporation
    ltd limited coltd colimited companyltd companylimited andcoltd corpltd corporationlimited
    pty ptyltd ptylimited
    pte pteltd ptelimited
    pvt pvtltd pvtlimited privatelimited privateltd
    llc limitedliabilitycompany collc andcollc
    plc publiclimitedcompany
    lp limitedpartnership
    pbc publicbenefitcorporation
    gmbh mbh gesellschaftmitbeschrankterhaftung
    ag aktiengesellschaft
    kg cokg andcokg
    kgaa andcokgaa agandcokgaa
    nv naamlozevennootschap
    bv beslotenvennootschap
    sa societeanonyme sociedadanonima
    sadecv sabdecv
    ab aktiebolag
    kk kabushikikaisha 株式会社
    bhd berhad
    ltda limitada
    有限公司 有限责任公司 有限責任公司
    股份有限公司 股份公司
"""
_SINGLE_SPELLINGS = """
    llp lllp pllc ulc gmbhandcokg ug ohg ev se sas sarl srl spa sl sro spzoo kft zrt bvba oy oyj as asa aps
    sdnbhd tbk jsc pjsc ojsc ooo ооо fze 有限合伙
"""
_FORM_OF = {spelling: line.split()[0] for line in _SPELLINGS.splitlines() for spelling in line.split()}
_FORM_OF |= {spelling: spelling for spelling in _SINGLE_SPELLINGS.split()}
_LAST_LETTERS = {spelling[-2:] for spelling in _FORM_OF} | {spelling[-1] for spelling in _FORM_OF}
_MOST_WORDS = 6
# "iPhone SE", "Niro EV" and "Abbey Road LP" are no companies.
_ALSO_PRODUCTS = {"se", "ev", "lp", "sl", "as", "sas", "ab", "asa", "aps"}


def trailing_form(words: Sequence[str], written: Sequence[str], family: str) -> tuple[str, int]:
    """The legal form that ends a name, and how many words it takes."""
    if family in (PERSON, PLACE) or len(words) < 2 or words[-1][-2:] not in _LAST_LETTERS:
        return "", 0
    for length in range(min(_MOST_WORDS, len(words) - 1), 0, -1):
        form = _FORM_OF.get("".join(words[-length:]))
        if form and not _is_ordinary_word(form, written[-length:], family):
            return form, length
    return "", 0


def _is_ordinary_word(form: str, written: Sequence[str], family: str) -> bool:
    if form in ("spa", "as") and written[0] in ("spa", "Spa", "as", "As"):
        return True
    return form in _ALSO_PRODUCTS and family != ORGANIZATION and len(written) == 1 and "." not in written[0]


def can_be_one(form: str, other: str) -> bool:
    return form == other or not {form, other}.isdisjoint({"", ANY_COMPANY})
