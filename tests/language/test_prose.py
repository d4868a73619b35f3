from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from governance.language.prose import repeats_prose

SLIP = "The shipment has slipped and it will reach your warehouse on October 6, 2026."
NAME = "International Brotherhood of Electrical Workers Pension Fund"


def test_a_copy_is_found_through_case_spacing_and_punctuation():
    assert repeats_prose(SLIP, "FYI - the SHIPMENT has slipped,\nand it will reach your warehouse soon")
    assert not repeats_prose(SLIP, "The carrier has booked the delivery to the warehouse on October 6, 2026.")


def test_a_chinese_character_counts_twice():
    text = "由于港口拥堵这批货物将推迟到下个月才能送达贵司仓库"
    assert repeats_prose(text, f"转：{text}")
    assert not repeats_prose(text, f"{text[:15]}，详情请看附件里的说明")


def test_names_and_digits_are_no_prose():
    assert repeats_prose(f"Owner: {NAME}", f"It went to {NAME}")
    assert not repeats_prose(f"Owner: {NAME}", f"It went to {NAME}", apart_from=[NAME])
    assert not repeats_prose("ref " + "1234567890" * 9, "ref " + "1234567890" * 9)


def test_long_texts_are_compared_whole():
    one, other = (" ".join(map("".join, product(letters, repeat=5))) for letters in ("abcdefgh", "stuvwxyz"))
    assert not repeats_prose(one, other)
    assert repeats_prose(f"{one} {SLIP}", f"{other} {SLIP}")
    assert repeats_prose("a" * 200_000, "b" + "a" * 200_000)


@settings(max_examples=150)
@given(st.text("abcdefgh", min_size=30, max_size=50), st.integers(0, 45), st.integers(0, 45))
def test_forty_letters_count_wherever_they_stand(shared, before, after):
    one, other = "x" * before + shared + "x" * after, "y" * after + shared + "y" * before
    assert repeats_prose(one, other) == repeats_prose(other, one) == (len(shared) >= 40)
