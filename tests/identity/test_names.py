import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from governance.identity.names import Shape, difference, fits_two

ORGANIZATION, PERSON = "organization", "person"
EXAMPLES = {
    Shape.IDENTICAL: "Acme  Corp|ACME corp; 星河（上海）|星河(上海)",
    Shape.SAME_FORM: "Acme|Acme Corp; Acme Corp.|Acme Corporation; Acme Co., Ltd.|Acme Limited; NXP B. V.|NXP BV; "
    "青松物流|青松物流有限公司; The Tallow Trust|Tallow Trust; Harbor Port Authority (HPA)|Harbor Port Authority; "
    "Nestlé S.A.|Nestle; Smith & Lind|Smith and Lind; U.S. Steel|US Steel; PO-1042|PO 1042",
    Shape.NUMBER: "Atlas|Atlas 2; BN-2031-117|BN-2031-118; Atlas 1.2|Atlas 12; Artemis II|Artemis III; "
    "神舟十七号|神舟十八号; 第五届进博会|第六届进博会; Spec Rev A|Spec Rev B; GPT-4|GPT-4o; Expo|Expo 2025; "
    "Boiler Inspection Notice BN-2031-117|Boiler Inspection Notice BN-2031-118; Lot 1-23|Lot 12-3",
    Shape.QUALIFIED: "Acme|Acme Cloud Services; Acme Inc.|Acme GmbH; Acme|Acme (UK) Ltd; iPhone|iPhone SE; C++|C#; "
    "Atlas Pro|Atlas Lite; 青松物流|青松物流上海分公司; Disney|Disney+",
    Shape.PHRASE: "Veltrane|lawsuit filed against Veltrane; veltrane|lawsuit filed against veltrane; "
    "Veltrane|Veltrane's board; Veltrane|former Veltrane employees; 青松物流|针对青松物流的诉讼",
    Shape.LIST: "Orbisk|Orbisk, Tallow and Quenby; Tallow|Orbisk and Tallow; 青松|青松、白鹭和星河",
    Shape.PARTIAL: "IBM|International Business Machines; DOJ|Department of Justice; 北大|北京大学",
    Shape.TRANSLITERATION: "张伟|Zhang Wei; 张伟|Wei Zhang; 曾国藩|Zeng Guofan; 欧阳修|Xiu Ouyang; 上海市|Shanghai",
    Shape.INCOMPARABLE: "苹果|Apple; Москва|Moscow",
    Shape.UNLIKE: "Harbor Trust|Quayside Fund; 青松物流|白鹭科技",
    Shape.OTHER: "Veltrane|Veltrame; World War II|World War 2; PO-007|PO-7; The Who|WHO; 張偉|张伟; "
    "Procter|Procter & Gamble; Austin|Austin, Texas; Grand Hotel|Grand Hotel Spa; "
    "blue door cafe|blue door cafe ( graz ); "
    "orbisk white paper sleeves 500 pack|orbisk 70554 white paper sleeves 500 pack; "
    "joins in column stores|a survey of joins in column stores",
}


def shape(one, other, family=""):
    return difference(one, other, family=family).shape


@pytest.mark.parametrize(
    ("pair", "expected"), [(pair, expected) for expected, pairs in EXAMPLES.items() for pair in pairs.split("; ")]
)
def test_shapes(pair, expected):
    one, other = pair.split("|")
    assert shape(one, other) is shape(other, one) is expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Okafor", "Iris Okafor", Shape.PARTIAL),
        ("I. N. Okafor", "Iris Ngozi Okafor", Shape.PARTIAL),
        ("Iris Okafor", "Iris N. Okafor", Shape.PARTIAL),
        ("Mr. Lind", "Mrs. Lind", Shape.PARTIAL),
        ("Tomas Lind", "Tomas Lind Jr.", Shape.QUALIFIED),
        ("Tomas Lind", "Tomas Lind III", Shape.QUALIFIED),
        ("Charles II", "Charles III", Shape.NUMBER),
        ("Tomas Lind", "Tomas Lind's lawyer", Shape.PHRASE),
        ("Tomas Lind", "Tomas Lind and Iris Okafor", Shape.LIST),
        ("Wei Li", "Wei Xi", Shape.OTHER),
        ("sir hugh lind, 4th baronet", "sir hugh lind, baronet", Shape.OTHER),
    ],
)
def test_shapes_of_people(one, other, expected):
    assert shape(one, other, family=PERSON) is expected


def test_a_doubtful_legal_form_counts_only_for_an_organization():
    assert shape("SAP", "SAP SE", family=ORGANIZATION) is Shape.SAME_FORM
    assert shape("SAP", "SAP SE") is not Shape.SAME_FORM


@pytest.mark.parametrize("pair", ["C|C#", ".NET|NET", "Grade A|Grade A-", "$5 Plan|€5 Plan", "Zone -5|Zone 5", "?|!"])
def test_punctuation_with_a_meaning_is_kept(pair):
    assert shape(*pair.split("|")) not in (Shape.IDENTICAL, Shape.SAME_FORM)


def test_a_bare_name_can_fit_two_legal_entities():
    assert fits_two("Acme", ["Acme Inc.", "Acme GmbH"])
    assert not fits_two("Acme", ["Acme Corp", "Acme Corporation", "Acme", "Acme Cloud GmbH"])
    assert not fits_two("Acme Inc", ["Acme Inc.", "Acme GmbH"])


PIECES = (
    "Acme the The of and & 's , . ( ) - + # / 2 II v x 1.2 Inc GmbH Dr. Jr. Pro lawsuit A U.S. 第 三 号 北京 公司 和 é"
)
NAMES = st.one_of(
    st.text(max_size=12),
    st.builds(str.join, st.sampled_from(["", " "]), st.lists(st.sampled_from(PIECES.split()), max_size=6)),
)


@settings(max_examples=300)
@given(NAMES, NAMES, st.sampled_from(["", PERSON, ORGANIZATION, "place"]))
def test_any_two_names_have_one_shape_in_either_order(one, other, family):
    for rival in (other, f"{one} {other}", f"{other} {one}"):
        assert shape(one, rival, family=family) is shape(rival, one, family=family)


@given(st.lists(st.integers(100, 999), min_size=2, max_size=2, unique=True), st.sampled_from(["PO-", "Atlas ", "订单"]))
def test_two_of_a_series_differ_by_number(numbers, label):
    assert shape(*(f"{label}{number}" for number in numbers)) is Shape.NUMBER
